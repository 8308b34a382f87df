//! The rules of a game, as search and perft need them.

use std::fmt::Debug;
use std::hash::Hash;

use crate::{GameResult, Player};

/// A position of a two-player game of perfect information, together with its rule set.
///
/// Turns need not alternate, so ask [`Game::mover`] after every move. No position may repeat.
pub trait Game: Clone + Send + Sync + 'static {
    /// One ply. A pass, a swap of colours or an offer is a move like any other.
    type Move: Copy + Eq + Hash + Debug + Send + Sync + 'static;
    /// What [`Game::undo`] needs besides the move.
    type Undo: Clone + Send + Sync + 'static;

    /// Who moves next; in a finished game, who would have.
    fn mover(&self) -> Player;

    /// How the game ended, or `None` while it goes on.
    fn result(&self) -> Option<GameResult>;

    /// Appends the legal moves: none in a finished game, else at least one.
    ///
    /// Where they are countless, appends those near the stones.
    fn legal_moves(&self, moves: &mut Vec<Self::Move>);

    /// Whether the rules allow more moves than can be listed.
    fn has_countless_moves(&self) -> bool {
        false
    }

    /// The number of legal moves. Override it where counting is cheaper than listing.
    /// `scratch` is left as it was found.
    fn count_moves(&self, scratch: &mut Vec<Self::Move>) -> usize {
        let before = scratch.len();
        self.legal_moves(scratch);
        let count = scratch.len() - before;
        scratch.truncate(before);
        count
    }

    /// The number of move sequences of exactly two plies, where that is cheaper than making moves.
    fn count_move_pairs(&self) -> Option<u64> {
        None
    }

    /// Plays a move, which must be legal.
    fn make(&mut self, mv: Self::Move) -> Self::Undo;

    /// Takes back the last move made.
    fn undo(&mut self, mv: Self::Move, undo: Self::Undo);

    /// A well-mixed hash of all that decides the rest of the game and its result, however the
    /// position was reached. Keys are comparable only within one rule set. Users may store them,
    /// so a released game's keys never change.
    fn key(&self) -> u64;

    /// The legal moves in a new list, for code that is not hot.
    fn moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.legal_moves(&mut moves);
        moves
    }

    /// The position after a legal move, for code that is not hot.
    #[must_use]
    fn after(&self, mv: Self::Move) -> Self {
        let mut child = self.clone();
        child.make(mv);
        child
    }
}
