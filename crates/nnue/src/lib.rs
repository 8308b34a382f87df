//! Internal to Plyforge: what the games' networks are made of. Programs should use the `plyforge`
//! crate.
//!
//! A layer is written once over [`Vectors`], which each instruction set implements. All arithmetic
//! is in whole numbers and wraps or saturates alike everywhere, so every set gives the same result
//! for any weights.

mod file;
mod layers;
mod simd;
#[cfg(test)]
mod tests;

pub use file::{WeightsReader, WeightsWriter};
pub use layers::{Dense, WORDS, dot};
pub use simd::Vectors;
