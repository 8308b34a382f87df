//! What training needs: the standard board's solver, its policy's layout and its book.

pub use crate::solver::book::{Archive, Book, Code};
pub use crate::solver::policy::{Features, HIDDEN, POLICY_FORMAT, ROWS, WEIGHT_SCALE};
pub use crate::solver::standard::Expert;
pub use crate::solver::stepwise::{Choice, Glance, Position};
