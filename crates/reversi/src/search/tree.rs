//! The tree of the common search, which answers near the end when a limit keeps the solver from it.

use plyforge_core::search::{Candidate, Coverage, Tree};
use plyforge_core::{Game, Player, Score};

use crate::bitboard::Squares;
use crate::eval::Knowledge;
use crate::rules::{Move, Reversi};
use crate::training::glance;

/// The position alone: these searches are too small to gain by updating the patterns.
pub struct Plain(Reversi);

impl Tree for Plain {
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
