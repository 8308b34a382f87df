//! The tree of the heuristic search.

use plyforge_core::search::{Candidate, Coverage, Tree};
use plyforge_core::simd::Isa;
use plyforge_core::{Game, Player, Score, dispatch};

use crate::bitboard::{Kernels, Squares};
use crate::eval::evaluate;
use crate::rules::{Move, Reversi};

/// A position as the search walks it. The evaluation keeps no state, so this is the position alone.
pub struct Midgame(Reversi);

impl Midgame {
    /// Lists the squares, each ranked by the evaluation of the position that it leads to.
    #[inline(always)]
    fn rank(&self, isa: impl Kernels, candidates: &mut Vec<Candidate<Move>>) {
        let discs = self.0.discs;
        for square in Squares(self.0.playable) {
            let child = discs.played(square, isa.flips(discs, square));
            let priority = -evaluate(isa, child, isa.moves(child));
            candidates.push(Candidate { mv: Move::to(square), priority, quiet: true });
        }
    }
}

impl Tree for Midgame {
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
        let Reversi { discs, playable, .. } = self.0;
        let value =
            dispatch!(isa => isa.enter(#[inline(always)] || evaluate(isa, discs, playable)));
        Score::estimate(value)
    }

    fn candidates(&mut self, candidates: &mut Vec<Candidate<Move>>) -> Coverage {
        if self.0.playable == 0 {
            candidates.push(Candidate { mv: Move::PASS, priority: 0, quiet: false });
        } else {
            dispatch!(isa => isa.enter(#[inline(always)] || self.rank(isa, candidates)));
        }
        Coverage::Complete
    }

    #[inline]
    fn move_code(&self, mv: Move) -> u16 {
        mv.code().into()
    }
}
