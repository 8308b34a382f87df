//! Games, positions and moves as text.

mod excerpt;
mod moves;
mod notation;
mod options;
mod position;

pub use excerpt::excerpt;
pub use moves::{split_coordinates, split_numbers, words};
pub use notation::Notation;
pub use options::{GameKey, KeyValues, Options, RulesError, key_values, split_name};
pub use position::{MoveError, PositionError, Replay, cut_position, read_move, read_position};
