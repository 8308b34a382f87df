//! The engine: the search board and the classic opponent.

pub mod classic;
pub mod search;
pub mod training;
