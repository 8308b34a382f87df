//! The midgame search, whose values are estimates.

pub mod entry;
pub mod leaf;
mod midgame;

pub use midgame::{MidgameSearch, MidgameWindow};
