//! The engine: the search board, the opening book and the classic opponent.

pub mod book;
pub mod classic;
pub mod search;
pub mod training;
