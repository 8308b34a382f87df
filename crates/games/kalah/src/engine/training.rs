//! What training needs: the networks' layout, and an evaluator with any weights.

pub use crate::engine::eval::network::{
    COUNTS, HIDDEN, Inputs, MAX_ONE_HOT, MAX_WEIGHT, Networks, STONE_INPUT, UnitWeights,
};
pub use crate::engine::eval::{Evaluator, Evaluators};
use crate::rules::Kalah;

/// The mover's store less the other.
pub fn lead(position: &Kalah) -> i32 {
    position.lead()
}
