//! Plain text: lists of moves, Reversi transcripts and OBF positions.

mod connect4;
mod lines;
mod read;
mod replay;
mod write;

pub(crate) use read::ListParser;
pub(crate) use write::{write, write_obf};
