//! The engine: the search board and the classic opponent.

pub mod classic;
pub mod tactics;
pub mod training;
