//! What training needs: the standard board's solver, its policy's layout and its book.

pub use crate::engine::solver::book::{Archive, Book, Code};
pub use crate::engine::solver::policy::{Features, HIDDEN, POLICY_FORMAT, ROWS, WEIGHT_SCALE};
pub use crate::engine::solver::standard::Expert;
pub use crate::engine::solver::stepwise::{Choice, Glance, Position};
