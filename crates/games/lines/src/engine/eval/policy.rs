//! The policy's logits, in fixed point.

use crate::engine::point::PointId;

/// The difference of two logits when one move is twice as likely as the other.
pub const POLICY_BIT: i32 = 64;
/// The weights of a point's features are this many bits finer than logits.
pub const POLICY_WEIGHT_BITS: u32 = 11;

/// A move with its logit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveLogit {
    pub logit: i32,
    pub point: PointId,
}

/// The softmax's normaliser: a move's logit less this is the logarithm of its probability.
pub fn log_sum_exp(logits: &[MoveLogit]) -> i32 {
    // Powers and logarithms of two, as straight lines between the whole powers.
    const WHOLE: i32 = 16;
    let best = logits.iter().map(|it| it.logit).max().unwrap_or(0);
    let chance = |it: &MoveLogit| {
        let power = (WHOLE * POLICY_BIT + it.logit - best).max(0);
        ((POLICY_BIT + power % POLICY_BIT) as u64) << (power / POLICY_BIT)
    };
    let sum = logits.iter().map(chance).sum::<u64>().max(POLICY_BIT as u64);
    let whole = sum.ilog2() - POLICY_BIT.ilog2();
    best + (whole as i32 - WHOLE) * POLICY_BIT + (sum >> whole) as i32 - POLICY_BIT
}
