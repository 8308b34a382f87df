//! The engine: evaluation, search and the solver.

pub mod classic;
pub mod eval;
pub mod search;
pub mod solver;
pub mod training;
