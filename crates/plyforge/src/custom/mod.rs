//! Search and perft for a game of your own.
//!
//! Implement [`Game`] on its position. [`search`] then plays it with the general search (iterative
//! deepening, a hash table, threads, limits and proofs), and [`perft`] checks its rules against
//! published counts. Names, records and reviews are for the built-in games alone.
//!
//! ```
#![doc = include_str!("../../examples/tic_tac_toe.rs")]
//! ```

mod adapter;
mod game;

use plyforge_search::tree::PlainTree;

use crate::{Analysis, Engine, Request};
use adapter::Adapter;
pub use game::Game;

/// The number of move sequences of exactly `depth` plies.
pub fn perft<G: Game>(position: &G, depth: u32) -> u64 {
    plyforge_game::perft(&Adapter(position.clone()), depth).expect("its moves are listed")
}

/// Answers a request as [`Engine::run_with_progress`] does, with the engine's threads and its hash
/// table, which it may empty. The engine's kind and level play no part, nor do the
/// request's excluded moves, which are text.
///
/// Values are in [`Game::evaluate`]'s units, and only outcomes are proven, whatever the goal. The
/// search goes no deeper than 240 plies.
///
/// # Panics
///
/// If an unfinished game has no legal move.
pub fn search<G: Game>(
    engine: &mut Engine,
    position: &G,
    request: &Request,
    progress: impl FnMut(Analysis<G::Move>),
) -> Analysis<G::Move> {
    engine.emptied().search::<PlainTree<Adapter<G>>>(&Adapter(position.clone()), request, progress)
}
