//! What training needs: the board that the network judges, and the book's symmetries.

pub use crate::book::{SYMMETRIES, image};
pub use crate::search::Board;
