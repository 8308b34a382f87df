//! Internal to Plyforge: game records and their file formats. Programs should use
//! `plyforge::record`.

mod date;
mod draft;
mod formats;
mod read;
mod source;
mod tree;
mod write;

pub use read::{Entry, ReadError, Reader};
pub use tree::{Node, Record};
pub use write::{Format, WriteError, Written};

/// The most moves in one game, its variations included.
const MAX_MOVES: usize = 100_000;
/// The most text that one game may take up in a file.
const MAX_GAME_BYTES: usize = 16 << 20;
/// The most brackets that may be open at once.
const MAX_NESTING: usize = 10_000;
