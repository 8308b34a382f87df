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

pub use plyforge_records::{Entry, Format, Node, ReadError, Reader, Record, WriteError, Written};
