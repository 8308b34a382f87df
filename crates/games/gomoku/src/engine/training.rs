//! What training needs: the board that the network judges.

pub use crate::engine::tactics::GomokuBoard;
