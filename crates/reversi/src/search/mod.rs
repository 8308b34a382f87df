//! The search for estimates: ever deeper through the midgame, and then to the end of the game
//! with ever less left out. The solver takes over from there.

mod entry;
mod midgame;
mod probcut;
mod root;
mod tree;

pub use midgame::{Midgame, Window};
pub use probcut::{Calibration, Level, Margins, endgame_probe};
pub use root::forecast;
pub use tree::Plain;
