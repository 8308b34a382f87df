//! Game records: one model for every game, read from and written to other programs' formats.
//!
//! ```
//! use plyforge::record::{Format, Reader};
//!
//! let file = "(;GM[4]SZ[15]PB[Black];B[hh];W[ig]C[The usual reply.])";
//! for entry in Reader::new(file.as_bytes(), None) {
//!     let record = entry?.record;
//!     assert_eq!(record.moves(), ["h8", "i9"]);
//!     assert_eq!(record.write(Format::Psq)?.left_out, ["comments"]);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
