//! The test that the solver makes at each node.

use crate::rules::bitboard::Discs;

/// Is the position's value above the odd `alpha`?
#[derive(Clone, Copy)]
pub struct NullWindowTest {
    pub discs: Discs,
    pub moves: u64,
    pub empties: i32,
    pub alpha: i32,
}
