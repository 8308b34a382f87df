//! What several of the test files need.

use plyforge_game::text::Notation;
use plyforge_reversi::Reversi;
use plyforge_testkit::{position, random_positions};

/// `count` positions from random games, each with `wanted` empty squares.
pub fn with_empties(wanted: usize, count: usize) -> Vec<Reversi> {
    let has_size = |game: &Reversi| game.setup().matches('-').count() == wanted;
    random_positions(&position("", "start"), count, wanted as u64, has_size)
}
