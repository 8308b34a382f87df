//! A guess at how the stones in play will be shared.

use crate::rules::{Rows, Rules, stones_in};

/// Hundredths of a stone for each stone in a player's row, which the sweep would give them.
const HOARD: i32 = 25;

/// The margin that the mover can expect from the stones in play, in hundredths of a stone.
#[inline]
pub fn prospects(_rules: Rules, rows: &Rows) -> i32 {
    HOARD * (i32::from(stones_in(&rows.own)) - i32::from(stones_in(&rows.other)))
}
