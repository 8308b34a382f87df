//! What the fuzz targets check. `README.md` says how to run them.

mod notation;
mod proofs;
mod protocols;
mod records;

pub use notation::{read_game, read_position};
pub use proofs::verify_proof;
pub use protocols::{answer, answer_server};
pub use records::{read_and_write, read_and_write_named};
