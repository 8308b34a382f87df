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

use std::fmt::Debug;
use std::hash::Hash;

use plyforge_search::tree::PlainTree;

use crate::{Analysis, Engine, GameResult, Player, Request};
use adapter::Adapter;

/// A position of a two-player game with no chance and nothing hidden.
///
/// Turns need not alternate, and a pass is a move like any other. No position may repeat, so a game
/// in which it could must count its moves. [`Hash`] must take in all that decides the rest of the
/// game, the turn included. The position is cloned for each move that is tried, so keep it small.
pub trait Game: Clone + Hash + Send + Sync + 'static {
    /// One ply.
    type Move: Copy + Eq + Hash + Debug + Send + Sync + 'static;

    /// Who moves next; in a finished game, who would have.
    fn mover(&self) -> Player;

    /// How the game ended, or `None` while it goes on.
    fn result(&self) -> Option<GameResult>;

    /// The legal moves of an unfinished game: at least one. The search is fastest with the best first.
    fn legal_moves(&self) -> impl Iterator<Item = Self::Move>;

    /// Plays a legal move.
    fn play(&mut self, mv: Self::Move);

    /// A guess at how well the mover stands in an unfinished game, held within ±29,000. Zero is
    /// level, and 100 an expected score of 73%. Without it the search still finds forced wins.
    fn evaluate(&self) -> i32 {
        0
    }
}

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
