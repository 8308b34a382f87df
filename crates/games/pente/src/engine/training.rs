//! What training needs: the board that the network judges, and the book's symmetries.

pub use crate::engine::board::PenteBoard;
pub use crate::engine::book::{SYMMETRIES, image};
