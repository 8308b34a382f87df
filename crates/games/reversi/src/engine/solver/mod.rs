//! The exact endgame solver.
//!
//! Every search asks whether a value is above a `bar`. Values are even and bars are odd, so there
//! are no ties and the enemy's bar is simply `-bar`. A result above the bar is a lower bound, and
//! one below it an upper bound.
//!
//! The fewer squares are empty, the less a node may cost: [`deep`] hands over to [`shallow`], and
//! that to [`last`].

mod cache;
mod deep;
mod entry;
mod last;
mod ordering;
mod shallow;

use std::sync::Mutex;

use plyforge_game::dispatch;
use plyforge_search::solve::{Solver, TestResult, ThresholdTest};
use plyforge_search::{Bounds, Score, SearchContext, Stopped};

use crate::engine::eval::Knowledge;
use crate::engine::kernels::Kernels;
use crate::engine::search::Level;
use crate::engine::search::lookahead::glance;
use crate::rules::bitboard::{Discs, SQUARES, count};
use crate::rules::{Move, Reversi};
pub use cache::Cache;
use deep::Deep;
pub use entry::hint_to_the_end;
pub use shallow::{MAX_EMPTIES as SHALLOW_EMPTIES, Shallow};

/// Below every value: the best so far, before any move is tried.
const NO_VALUE: i32 = -SQUARES - 2;
/// A position with no more empty squares is solved at once, with no search before it.
pub const EMPTIES_IN_REACH: i32 = 12;
/// The fewest enemy discs that two empty squares usually leave open to flipping.
const UNSTABLE_PER_TWO_EMPTIES: i32 = 3;

/// The solver. It lends each thread a cache that lasts from test to test.
pub struct ReversiSolver<'a> {
    pub knowledge: &'a Knowledge,
    spare_caches: Mutex<Vec<Cache>>,
}

impl<'a> ReversiSolver<'a> {
    pub fn with(knowledge: &'a Knowledge) -> Self {
        Self { knowledge, spare_caches: Mutex::default() }
    }

    /// Tests any position against the bar. Below [`Level::EXACT`] the result is no proof.
    pub fn bound(
        &self,
        position: &Reversi,
        bar: i32,
        level: Level,
        context: &mut SearchContext<'_>,
    ) -> Result<i32, Stopped> {
        self.with_cache(position, |cache| {
            dispatch!(isa => Deep::new(isa, context, self.knowledge, cache, level).bound(position, bar))
        })
    }

    fn with_cache<T>(&self, position: &Reversi, work: impl FnOnce(&mut Cache) -> T) -> T {
        let spares = || self.spare_caches.lock().expect("no code panics while holding the lock");
        let spare = spares().pop();
        let mut cache = spare.unwrap_or_else(|| Cache::new(count(position.discs.empty())));
        let result = work(&mut cache);
        spares().push(cache);
        result
    }
}

impl Solver for ReversiSolver<'static> {
    type Game = Reversi;

    fn new(_: &Reversi) -> Option<Self> {
        Some(Self::with(Knowledge::embedded()))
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
    fn next_threshold(&self, position: &Reversi, known: Bounds, tests: &[ThresholdTest]) -> i32 {
        let threshold = match tests.last() {
            None => glance(&self.knowledge.network, position.discs) / Score::PER_UNIT,
            Some(last) if last.bound >= last.threshold => last.bound + 2,
            Some(last) => last.bound,
        };
        threshold.max(known.lower + 2).min(known.upper)
    }

    fn test(
        &self,
        position: &Reversi,
        threshold: i32,
        context: &mut SearchContext<'_>,
    ) -> Result<TestResult<Move>, Stopped> {
        let (knowledge, bar) = (self.knowledge, (threshold - 1) | 1);
        self.with_cache(position, |cache| {
            dispatch!(isa => Deep::new(isa, context, knowledge, cache, Level::EXACT).answer(position, bar))
        })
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
