//! What training needs: the networks' layout, and an evaluator with any weights.

use crate::Kalah;
pub use crate::eval::Evaluator;
pub use crate::eval::network::{
    COUNTS, HIDDEN, Inputs, MAX_SWITCHES, MAX_WEIGHT, Networks, STONE_INPUT, Weights,
};

/// The mover's store less the other.
pub fn lead(position: &Kalah) -> i32 {
    position.lead()
}
