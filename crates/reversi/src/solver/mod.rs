//! The exact endgame solver.
//!
//! Every search asks whether a value is above a `bar`. Values are even and bars are odd, so there
//! are no ties and the enemy's bar is simply `-bar`. A result above the bar is a lower bound, and
//! one below it an upper bound.
//!
//! The fewer squares are empty, the less a node may cost: [`deep`] hands over to [`shallow`], and
//! that to [`last`].

mod cache;
mod children;
mod deep;
mod last;
mod lookahead;
mod shallow;

use std::sync::Mutex;

use plyforge_core::solve::{Answer, Solver, Test, Worker};
use plyforge_core::{Bounds, Score, Stopped, dispatch};

use crate::bitboard::{Discs, Kernels, SQUARES, count};
use crate::rules::{Move, Reversi};
use cache::Cache;
use deep::Deep;
use lookahead::Lookahead;

/// Below every value: the best so far, before any move is tried.
const NO_VALUE: i32 = -SQUARES - 2;
/// Most positions with this many empty squares are solved in half a second.
const EMPTIES_IN_REACH: i32 = 20;
/// The fewest enemy discs that two empty squares usually leave open to flipping.
const UNSTABLE_PER_TWO_EMPTIES: i32 = 3;
/// The plies searched for a first guess at the value.
const MAX_GUESS_DEPTH: i32 = 6;

/// The solver. It lends each thread a cache that lasts from test to test.
#[derive(Default)]
pub struct Endgame {
    spare_caches: Mutex<Vec<Cache>>,
}

impl Solver for Endgame {
    type Game = Reversi;

    fn new(_: &Reversi) -> Option<Self> {
        Some(Self::default())
    }

    fn is_in_reach(&self, position: &Reversi) -> bool {
        count(position.discs.empty()) <= EMPTIES_IN_REACH
    }

    /// Passes are left out, as they cost the search no depth either.
    fn horizon(&self, position: &Reversi) -> u32 {
        position.discs.empty().count_ones()
    }

    fn bounds(&self, position: &Reversi) -> Bounds {
        let discs = position.discs;
        dispatch!(isa => Bounds { lower: -ceiling(isa, discs.passed()), upper: ceiling(isa, discs) })
    }

    /// MTD(f): tests next to the last bound, which keeps the most of the table useful.
    fn next_threshold(&self, position: &Reversi, known: Bounds, tests: &[Test]) -> i32 {
        let threshold = match tests.last() {
            None => guess(position),
            Some(last) if last.bound >= last.threshold => last.bound + 2,
            Some(last) => last.bound,
        };
        threshold.max(known.lower + 2).min(known.upper)
    }

    fn test(
        &self,
        position: &Reversi,
        threshold: i32,
        worker: &mut Worker<'_>,
    ) -> Result<Answer<Move>, Stopped> {
        let spares = || self.spare_caches.lock().expect("no code panics while holding the lock");
        let spare = spares().pop();
        let mut cache = spare.unwrap_or_else(|| Cache::new(count(position.discs.empty())));
        let bar = (threshold - 1) | 1;
        let answer = dispatch!(isa => Deep::new(isa, worker, &mut cache).answer(position, bar));
        spares().push(cache);
        answer
    }
}

/// The most that the mover can get, given the enemy's stable discs.
#[inline(always)]
fn ceiling(isa: impl Kernels, discs: Discs) -> i32 {
    SQUARES - 2 * count(isa.stable(discs.passed()))
}

/// An upper bound under the bar, if stable discs give one.
#[inline(always)]
fn stability_cutoff(isa: impl Kernels, discs: Discs, empties: i32, bar: i32) -> Option<i32> {
    // Each empty square leaves some enemy discs unstable, so it is often futile to look.
    let likely_stable = count(discs.enemy) - empties * UNSTABLE_PER_TWO_EMPTIES / 2;
    if SQUARES - 2 * likely_stable > bar {
        return None;
    }
    let ceiling = ceiling(isa, discs);
    (ceiling < bar).then_some(ceiling)
}

/// The even value nearest to what a short search expects.
fn guess(position: &Reversi) -> i32 {
    let depth = (count(position.discs.empty()) / 3).min(MAX_GUESS_DEPTH);
    let expected =
        dispatch!(isa => Lookahead::new(isa).value(position.discs, position.playable, depth));
    2 * (expected + Score::PER_UNIT).div_euclid(2 * Score::PER_UNIT)
}
