//! The trait that a programmer implements.

use std::fmt::Debug;
use std::hash::Hash;

use plyforge_game::{GameResult, Player};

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
