//! The tree that the heuristic search walks.

use plyforge_core::search::{Candidate, Coverage, MAX_BONUS, Tree};
use plyforge_core::{Game, Player, Score};

use crate::{Kalah, eval};

/// Extra moves come before all others, whatever the history of cut-offs says.
const EXTRA_MOVE: i32 = 1 << 20;
/// An extra move leaves those further from the store as they were, so the nearest goes first.
const EXTRA_MOVE_PER_PIT: i32 = 4 * MAX_BONUS;
const PER_STONE_STORED: i32 = MAX_BONUS / 2;
/// How many sizes of a pit the history of cut-offs tells apart.
const PIT_SIZES: u16 = 32;

/// A position is small enough to be its own tree.
pub struct KalahTree(Kalah);

impl Tree for KalahTree {
    type Game = Kalah;
    type Undo = Kalah;

    fn new(root: &Kalah) -> Self {
        Self(root.clone())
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
    fn make(&mut self, pit: u8) -> Kalah {
        self.0.make(pit)
    }

    #[inline]
    fn undo(&mut self, pit: u8, before: Kalah) {
        self.0.undo(pit, before);
    }

    #[inline]
    fn decided(&mut self) -> Option<Score> {
        self.0.rows.has_empty_row().then(|| Score::margin(self.0.lead()))
    }

    #[inline]
    fn evaluate(&mut self) -> Score {
        let position = &self.0;
        let prospects = eval::prospects(position.rules, &position.rows);
        Score::estimate(position.lead() * Score::PER_UNIT + prospects)
    }

    #[inline]
    fn candidates(&mut self, candidates: &mut Vec<Candidate<u8>>) -> Coverage {
        let position = &self.0;
        candidates.extend(position.playable_pits().map(|pit| {
            let sown = position.rules.sow(&mut { position.rows }, pit.into());
            let rank = if sown.again {
                EXTRA_MOVE + EXTRA_MOVE_PER_PIT * i32::from(pit)
            } else {
                i32::from(pit)
            };
            let priority = rank + PER_STONE_STORED * i32::from(sown.stored);
            Candidate { mv: pit, priority, quiet: !sown.again && sown.captured == 0 }
        }));
        Coverage::Complete
    }

    #[inline]
    fn move_code(&self, pit: u8) -> u16 {
        // The same pit is quite another move with another number of stones.
        u16::from(pit) * PIT_SIZES + self.0.rows.own[usize::from(pit)].min(PIT_SIZES - 1)
    }
}
