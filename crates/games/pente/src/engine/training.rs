//! What training needs: the board that the network evaluates.

pub use crate::engine::board::PenteBoard;
