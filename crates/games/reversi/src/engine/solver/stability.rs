//! Bounds from stable discs.

use crate::engine::eval::kernels::Kernels;
use crate::rules::bitboard::{Discs, SQUARES, count};

/// The fewest enemy discs that two empty squares usually leave open to flipping.
const UNSTABLE_PER_TWO_EMPTIES: i32 = 3;

/// The most that the mover can get, given the enemy's stable discs.
#[inline(always)]
pub fn stability_bound(isa: impl Kernels, discs: Discs) -> i32 {
    SQUARES - 2 * count(isa.stable(discs.passed()))
}

/// The stability cutoff: an upper bound under `alpha`, if stable discs give one.
#[inline(always)]
pub fn stability_cutoff(isa: impl Kernels, discs: Discs, empties: i32, alpha: i32) -> Option<i32> {
    // Each empty square leaves some enemy discs unstable, so it is often futile to look.
    let likely_stable = count(discs.enemy) - empties * UNSTABLE_PER_TWO_EMPTIES / 2;
    if SQUARES - 2 * likely_stable > alpha {
        return None;
    }
    let stability_bound = stability_bound(isa, discs);
    (stability_bound < alpha).then_some(stability_bound)
}
