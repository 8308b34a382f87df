//! The engine: evaluation, midgame search and the endgame solver.

pub mod classic;
pub mod eval;
mod move_picker;
mod probcut;
pub mod root;
mod search;
pub mod solver;
pub mod training;
pub mod tree;
