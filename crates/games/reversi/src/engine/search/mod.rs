//! The search for estimates: ever deeper through the midgame, and then to the end of the game
//! with ever less left out. The solver takes over from there.

mod children;
mod entry;
pub mod lookahead;
mod midgame;
mod probcut;
mod root;

use plyforge_game::{Game, Player};
use plyforge_search::Score;
use plyforge_search::search::{Candidate, Coverage, Tree};

use crate::engine::eval::Knowledge;
use crate::rules::bitboard::Squares;
use crate::rules::{Move, Reversi};
pub use children::{Child, Children, MAX_MOVES};
use lookahead::glance;
pub use midgame::{Midgame, Window};
pub use probcut::{Calibration, Level, Margins, endgame_probe};
pub use root::forecast;

/// The tree of the general search, which answers near the end when a limit keeps the solver from it.
/// These searches are too small to gain by updating the patterns, so it is the position alone.
pub struct ReversiTree(Reversi);

impl Tree for ReversiTree {
    type Game = Reversi;
    type Undo = Reversi;

    fn new(root: &Reversi) -> Self {
        Self(*root)
    }

    #[inline]
    fn mover(&self) -> Player {
        self.0.mover()
    }

    #[inline]
    fn key(&self) -> u64 {
        self.0.key()
    }

    #[inline]
    fn make(&mut self, mv: Move) -> Reversi {
        self.0.make(mv)
    }

    #[inline]
    fn undo(&mut self, mv: Move, before: Reversi) {
        self.0.undo(mv, before);
    }

    #[inline]
    fn decided(&mut self) -> Option<Score> {
        self.0.is_over().then(|| Score::margin(self.0.discs.final_margin()))
    }

    #[inline]
    fn is_quiet(&mut self) -> bool {
        self.0.playable != 0
    }

    #[inline]
    fn evaluate(&mut self) -> Score {
        Score::estimate(glance(&Knowledge::embedded().network, self.0.discs))
    }

    fn candidates(&mut self, candidates: &mut Vec<Candidate<Move>>) -> Coverage {
        if self.0.playable == 0 {
            candidates.push(Candidate { mv: Move::PASS, priority: 0, quiet: false });
        }
        for mv in Squares(self.0.playable).map(Move::to) {
            let priority = -Self(self.0.after(mv)).evaluate().get();
            candidates.push(Candidate { mv, priority, quiet: true });
        }
        Coverage::Complete
    }

    #[inline]
    fn move_code(&self, mv: Move) -> u16 {
        mv.code().into()
    }
}
