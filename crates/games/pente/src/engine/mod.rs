//! The engine: the search board, the opening book and the classic opponent.

pub mod board;
pub mod book;
pub mod classic;
mod lookahead;
mod pairs;
mod tactics;
pub mod training;
