//! Internal to Plyforge: the games that the terminal board and the browser board save and resume.
//!
//! A file is one plain record in JSON Lines. Who plays, the clock and how the game was given up
//! are tags of that record, so `convert` and `review` read it like any other.

mod follow;
mod game;
mod id;
mod shelf;

pub use game::{Clock, Concession, SavedGame, Seat, is_bookkeeping};
pub use id::{GameId, IdError};
pub use shelf::{Listed, Shelf, ShelfError};
