//! The position as the general search walks it.

use std::sync::Arc;

use plyforge_game::{Game, Player};
use plyforge_search::tree::{Candidate, Coverage, Pvs, Tree};
use plyforge_search::{EvalWeights, Score};

use crate::engine::eval::EvalParams;
use crate::engine::search::leaf::static_eval;
use crate::rules::bitboard::Squares;
use crate::rules::{Move, Reversi};

/// The tree of the general search, which answers near the end when a limit keeps the solver from it.
/// These searches are too small to gain by updating the patterns, so it is the position alone.
pub struct ReversiTree {
    position: Reversi,
    params: Arc<EvalParams>,
}

impl Tree for ReversiTree {
    type Game = Reversi;
    type Undo = Reversi;
    type Search = Pvs<Move>;

    fn new(root: &Reversi, weights: &EvalWeights) -> Self {
        Self { position: *root, params: EvalParams::of(weights) }
    }

    #[inline]
    fn mover(&self) -> Player {
        self.position.mover()
    }

    #[inline]
    fn key(&self) -> u64 {
        self.position.key()
    }

    #[inline]
    fn make(&mut self, mv: Move) -> Reversi {
        self.position.make(mv)
    }

    #[inline]
    fn undo(&mut self, mv: Move, before: Reversi) {
        self.position.undo(mv, before);
    }

    #[inline]
    fn terminal_score(&mut self) -> Option<Score> {
        self.position.is_over().then(|| Score::margin(self.position.discs.final_margin()))
    }

    #[inline]
    fn is_quiet(&mut self) -> bool {
        self.position.playable != 0
    }

    #[inline]
    fn evaluate(&mut self) -> Score {
        Score::estimate(static_eval(&self.params.network, self.position.discs))
    }

    fn candidates(&mut self, candidates: &mut Vec<Candidate<Move>>) -> Coverage {
        if self.position.playable == 0 {
            candidates.push(Candidate { mv: Move::PASS, priority: 0, quiet: false });
        }
        for mv in Squares(self.position.playable).map(Move::to) {
            let priority = -static_eval(&self.params.network, self.position.after(mv).discs);
            candidates.push(Candidate { mv, priority, quiet: true });
        }
        Coverage::Complete
    }

    #[inline]
    fn move_code(&self, mv: Move) -> u16 {
        mv.code().into()
    }
}
