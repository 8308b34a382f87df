//! The position as the general search walks it.

use plyforge_game::{Game, Player};
use plyforge_search::Score;
use plyforge_search::tree::{Candidate, Coverage, Pvs, Tree};

use crate::engine::eval::EvalParams;
use crate::engine::search::leaf::static_eval;
use crate::rules::bitboard::Squares;
use crate::rules::{Move, Reversi};

/// The tree of the general search, which answers near the end when a limit keeps the solver from it.
/// These searches are too small to gain by updating the patterns, so it is the position alone.
pub struct ReversiTree(Reversi);

impl Tree for ReversiTree {
    type Game = Reversi;
    type Undo = Reversi;
    type Search = Pvs<Move>;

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
    fn terminal_score(&mut self) -> Option<Score> {
        self.0.is_over().then(|| Score::margin(self.0.discs.final_margin()))
    }

    #[inline]
    fn is_quiet(&mut self) -> bool {
        self.0.playable != 0
    }

    #[inline]
    fn evaluate(&mut self) -> Score {
        Score::estimate(static_eval(&EvalParams::embedded().network, self.0.discs))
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
