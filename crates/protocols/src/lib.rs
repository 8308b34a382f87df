//! Internal to Plyforge: engine protocols, from both ends.
//!
//! [`serve`] makes Plyforge the engine of another program. [`drive`] runs another program as an
//! engine in a match.

pub mod drive;
mod gomocup;
mod protocol;
pub mod serve;

pub use gomocup::{GomocupGrid, GomocupPoint};
pub use protocol::Protocol;
