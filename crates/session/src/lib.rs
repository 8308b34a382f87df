//! Internal to Plyforge: the games that the terminal board and the browser board save and resume.
//!
//! A file is one plain record in JSON Lines. Who plays, the clock and how the game was given up
//! are tags of that record, so `convert` and `review` read it like any other.

mod follow;
mod game;
mod id;
pub mod moves;
#[cfg(feature = "native")]
mod shelf;
mod time_management;
pub mod turns;
pub mod view;
pub mod wording;

pub use game::{Concession, GameClock, SavedGame, Seat, is_bookkeeping};
pub use id::{GameId, IdError};
#[cfg(feature = "native")]
pub use shelf::{Listed, Shelf, ShelfError};
pub use time_management::Clock;
