//! Mistakes from reviewed games, as puzzles that come back at growing intervals.
//!
//! A [`PuzzleSet`] keeps each [`Puzzle`] under a name of its own in a [`GameStore`](crate::GameStore),
//! which other boards may be writing too. It is given the time as a value. An answer is judged as a
//! [`retry`](crate::retry) is.

mod request;
mod schedule;
mod set;
mod stored;

pub use request::{PuzzleAnswer, PuzzleRequest, PuzzleView};
pub use set::{PuzzleQueue, PuzzleSet};
pub use stored::Puzzle;
