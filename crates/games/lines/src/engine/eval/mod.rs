//! The static evaluation: an NNUE-style accumulator over one grid, updated lazily.

mod accumulator;
mod evaluator;
pub mod features;
pub mod network;
pub mod pattern;
mod policy;
mod pool_change;
pub mod pools;

pub(crate) use evaluator::Evaluator;
pub(crate) use policy::{MoveLogit, log_sum_exp};
pub use policy::{POLICY_BIT, POLICY_WEIGHT_BITS};
