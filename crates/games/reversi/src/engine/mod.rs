//! The engine: evaluation, midgame search and the endgame solver.

pub mod classic;
pub mod eval;
mod kernels;
pub mod search;
pub mod solver;
pub mod training;
