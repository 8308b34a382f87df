//! `Game` and `Position`, whose methods refer to each other, and the arguments that name them.

use std::hash::{Hash, Hasher};

use plyforge::{Game, GameResult, Player, Position};
use plyforge_registry::replay;
use pyo3::prelude::*;

use crate::errors::{Error, GameError, MoveError, PositionError, raised};

/// A position, with the moves that led to it. As text it is what `Game.position` reads.
///
/// Equal positions have the same rules, origin and moves. To ignore the way, compare their keys.
#[pyclass(name = "Position", module = "plyforge", eq)]
#[derive(PartialEq)]
pub struct PyPosition(pub Position);

/// A game with its rules chosen, from `NAME` or `NAME:key=value,key=value`.
#[pyclass(name = "Game", module = "plyforge", frozen, eq, hash)]
#[derive(PartialEq)]
pub struct PyGame(pub Game);

impl Hash for PyGame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_string().hash(state);
    }
}

/// Reads a `Game`, or its name.
pub fn read_game(game: &Bound<'_, PyAny>) -> PyResult<Game> {
    match game.cast::<PyGame>() {
        Ok(game) => Ok(game.get().0.clone()),
        Err(_) => game.extract::<&str>()?.parse().map_err(raised::<GameError>),
    }
}

pub fn read_position(game: &Game, text: &str) -> PyResult<Position> {
    game.position(text).map_err(|error| match error {
        plyforge::PositionError::Move(_) => raised::<MoveError>(error),
        _ => raised::<PositionError>(error),
    })
}

pub fn read_player(number: i64) -> PyResult<Player> {
    let player = Player::BOTH.into_iter().find(|it| i64::from(it.number()) == number);
    player.ok_or_else(|| Error::new_err(format!("a player is 1 or 2, not {number}")))
}

pub fn require_actions(position: &Position) -> PyResult<()> {
    if replay(position).has_countless_moves() {
        let fault = "has countless moves, so it has no actions or observations";
        return Err(GameError::new_err(format!("{} {fault}", position.game())));
    }
    Ok(())
}

pub fn result_name(result: GameResult) -> &'static str {
    match result {
        GameResult::Win(Player::First) => "p1",
        GameResult::Win(Player::Second) => "p2",
        GameResult::Draw => "draw",
    }
}
