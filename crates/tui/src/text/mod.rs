//! Boards, moves and values as text, for every command that prints them.

pub mod draw;
pub(crate) mod moves;
pub mod turns;
pub mod wording;
