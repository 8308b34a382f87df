//! Internal to Plyforge: engine protocols, from both ends.

mod clock;
pub mod drive;
mod points;
mod protocol;
pub mod serve;

pub use clock::Clock;
pub use points::Extent;
pub use protocol::Protocol;
