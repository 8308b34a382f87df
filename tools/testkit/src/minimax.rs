//! Plain minimax over the rules alone, as the oracle for solvers and searches.

use std::collections::HashMap;

use plyforge_game::{Game, GameResult, Player};
use plyforge_search::{Unit, Valued};

/// Exact values by full-width minimax. Remembers positions by their keys, and prunes nothing.
#[derive(Default)]
pub struct Minimax {
    values: HashMap<u64, i32>,
}

impl Minimax {
    /// The mover's value; under [`Unit::Engine`] only its sign means anything.
    pub fn value<G: Valued>(&mut self, position: &G) -> i32 {
        if let Some(result) = position.result() {
            let sign = result.outcome_for(position.mover()) as i32 - 1;
            return if G::UNIT == Unit::Engine { sign } else { position.final_value() };
        }
        if let Some(&value) = self.values.get(&position.key()) {
            return value;
        }
        let values = position.moves().into_iter().map(|mv| self.move_value(position, mv));
        let value = values.max().expect("an unfinished game has a move");
        self.values.insert(position.key(), value);
        value
    }

    /// The value of `mv` to the side that plays it.
    pub fn move_value<G: Valued>(&mut self, position: &G, mv: G::Move) -> i32 {
        let child = position.after(mv);
        let value = self.value(&child);
        if child.mover() == position.mover() { value } else { -value }
    }
}

/// Whether `winner` can force a win within `plies`, trying every legal move of both sides.
pub(crate) fn forced_win<G: Game>(position: &mut G, winner: Player, plies: u32) -> bool {
    if let Some(result) = position.result() {
        return result == GameResult::Win(winner);
    }
    if plies == 0 {
        return false;
    }
    let attacks = position.mover() == winner;
    let mut moves = position.moves().into_iter();
    let wins = |mv| {
        let undo = position.make(mv);
        let won = forced_win(position, winner, plies - 1);
        position.undo(mv, undo);
        won
    };
    if attacks { moves.any(wins) } else { moves.all(wins) }
}
