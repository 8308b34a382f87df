//! What the unit tests share.

use plyforge::{Game, Position};

pub fn position(game: &str, text: &str) -> Position {
    game.parse::<Game>().unwrap().position(text).unwrap()
}
