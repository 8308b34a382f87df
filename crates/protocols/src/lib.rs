//! Internal to Plyforge: engine protocols, from both ends.
//!
//! [`serve`] makes Plyforge the engine of another program. [`drive`] runs another program as an
//! engine in a match.

mod clock;
pub mod drive;
mod gomocup;
mod protocol;
pub mod serve;

pub use gomocup::{Extent, Point};
pub use plyforge_session::Clock;
pub use protocol::Protocol;
