//! The engine: evaluation, search, the solver and endgame tables.

pub mod classic;
pub mod endgame;
pub mod eval;
pub mod search;
pub mod solver;
pub mod training;
