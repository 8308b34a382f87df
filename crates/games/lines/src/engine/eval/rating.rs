//! The chances of moves to be best, as logarithms.

use crate::engine::point::Point;

/// The difference of two logits when one move is twice as likely as the other.
pub const BIT: i32 = 64;

/// A move, and the logarithm of its chance to be best, but for a term that all moves share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rated {
    pub logit: i32,
    pub point: Point,
}

/// The logit of a move that is certain to be best, were it among these.
pub fn certainty(rated: &[Rated]) -> i32 {
    // Powers and logarithms of two, as straight lines between the whole powers.
    const WHOLE: i32 = 16;
    let best = rated.iter().map(|it| it.logit).max().unwrap_or(0);
    let chance = |it: &Rated| {
        let power = (WHOLE * BIT + it.logit - best).max(0);
        ((BIT + power % BIT) as u64) << (power / BIT)
    };
    let sum = rated.iter().map(chance).sum::<u64>().max(BIT as u64);
    let whole = sum.ilog2() - BIT.ilog2();
    best + (whole as i32 - WHOLE) * BIT + (sum >> whole) as i32 - BIT
}
