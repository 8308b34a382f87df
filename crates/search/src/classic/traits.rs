//! What a game supplies to the classic search.

use plyforge_game::Game;

use crate::Valued;

/// What a win is worth, less the plies to it.
pub const WIN: i32 = 1_000_000;
/// Beyond every value.
pub(super) const INFINITY: i32 = WIN + 1;

/// A move of the game that a classic engine plays.
pub type MoveOf<C> = <<C as Classic>::Game as Game>::Move;

/// What one game's classic engine knows. One is made for each search.
///
/// A line of play is worth what the searcher's moves score, less what the opponent's score, plus
/// the evaluation of the position at its end.
pub trait Classic {
    /// The rules.
    type Game: Valued;
    /// The evaluations on offer, if there is a choice. The first is the default.
    const EVALS: &'static [&'static str] = &[];
    /// Whether a finished game is worth [`WIN`] to the winner, whatever the evaluation says.
    const WINS_OUTRIGHT: bool = true;
    /// Whether every root move gets a full window, and so a true value.
    const VALUES_EVERY_MOVE: bool = false;

    /// The engine for `root`, which `last_move` led to. `eval` is an index into [`Self::EVALS`].
    fn new(root: &Self::Game, last_move: Option<MoveOf<Self>>, eval: usize) -> Self;

    /// How far it looks unless told. A move that earns another costs no depth.
    fn depth(&self) -> u32;

    /// The value at which the odds of winning are taken to be e to 1.
    fn odds_scale(&self) -> f64;

    /// The moves that it chooses among: at least one.
    fn root_moves(&self, root: &Self::Game) -> Vec<MoveOf<Self>> {
        self.moves(root)
    }

    /// The moves that it tries, in order.
    fn moves(&self, position: &Self::Game) -> Vec<MoveOf<Self>> {
        position.moves()
    }

    /// Notes a move that is about to be made, and returns what it scores for its mover.
    fn enter(&mut self, _position: &Self::Game, _mv: MoveOf<Self>) -> i32 {
        0
    }

    /// Notes a move that has just been taken back.
    fn leave(&mut self, _position: &Self::Game, _mv: MoveOf<Self>) {}

    /// What a position at the end of a line is worth to the root's mover.
    fn evaluate(&self, _position: &Self::Game) -> i32 {
        0
    }
}
