//! The tree that the heuristic search walks.

use std::sync::Arc;

use plyforge_game::{Game, Player};
use plyforge_search::tree::{Candidate, Coverage, MAX_BONUS, Pvs, Tree};
use plyforge_search::{EvalWeights, Score};

use crate::engine::eval::Evaluator;
use crate::rules::Kalah;

/// Extra moves come before all others, whatever the history heuristic says.
const EXTRA_MOVE: i32 = 1 << 20;
/// An extra move leaves those further from the store as they were, so the nearest goes first.
const EXTRA_MOVE_PER_PIT: i32 = 4 * MAX_BONUS;
const PER_STONE_STORED: i32 = MAX_BONUS / 2;
/// How many sizes of a pit the history heuristic tells apart.
const PIT_SIZES: u16 = 32;

/// A position is small enough to be its own tree.
pub struct KalahTree {
    position: Kalah,
    evaluator: Arc<Evaluator>,
}

impl Tree for KalahTree {
    type Game = Kalah;
    type Undo = Kalah;
    type Search = Pvs<u8>;

    fn new(root: &Kalah, weights: &EvalWeights) -> Self {
        Self { position: root.clone(), evaluator: Evaluator::of(weights, root.rules) }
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
    fn make(&mut self, pit: u8) -> Kalah {
        self.position.make(pit)
    }

    #[inline]
    fn undo(&mut self, pit: u8, before: Kalah) {
        self.position.undo(pit, before);
    }

    #[inline]
    fn terminal_score(&mut self) -> Option<Score> {
        self.position.rows.has_empty_row().then(|| Score::margin(self.position.lead()))
    }

    #[inline]
    fn evaluate(&mut self) -> Score {
        Score::estimate(self.evaluator.margin(&self.position))
    }

    #[inline]
    fn candidates(&mut self, candidates: &mut Vec<Candidate<u8>>) -> Coverage {
        let position = &self.position;
        candidates.extend(position.playable_pits().map(|pit| {
            let sown = position.rules.sow(&mut { position.rows }, pit.into());
            let rank = if sown.extra_move {
                EXTRA_MOVE + EXTRA_MOVE_PER_PIT * i32::from(pit)
            } else {
                i32::from(pit)
            };
            let priority = rank + PER_STONE_STORED * i32::from(sown.stored);
            Candidate { mv: pit, priority, quiet: !sown.extra_move && sown.captured == 0 }
        }));
        Coverage::Complete
    }

    #[inline]
    fn move_code(&self, pit: u8) -> u16 {
        // The same pit is quite another move with another number of stones.
        u16::from(pit) * PIT_SIZES + self.position.rows.own[usize::from(pit)].min(PIT_SIZES - 1)
    }
}
