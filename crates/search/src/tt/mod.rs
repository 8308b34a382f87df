//! The transposition table, and the entries that searches and solvers keep in it.

mod entry;
mod snapshot;
mod table;

pub use entry::{BoundsEntry, TtEntry};
pub(crate) use table::{TranspositionTable, TtView};
pub use table::{TtData, TtKey};
