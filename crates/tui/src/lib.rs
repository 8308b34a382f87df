//! Internal to Plyforge: the terminal board, and positions as text.
//!
//! A [`sitting::Sitting`] is the game in progress, and does all that a player can ask for.
//! [`screen`] shows it on the whole terminal; `plyforge play --plain` prints it line by line.

pub mod draw;
pub mod screen;
pub mod sitting;
