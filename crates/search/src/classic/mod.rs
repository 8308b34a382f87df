//! The classic engines: fixed-depth alpha-beta, plain enough to follow by hand.
//!
//! They are a fixed baseline, so nothing here is to be made stronger. `alphabeta` is the whole
//! search; a game's [`Classic`] says which moves to try and what they are worth.

mod alphabeta;
mod root;
mod trace;
mod traits;

pub use root::{ClassicOptions, run};
pub use traits::{Classic, MoveOf, WIN};
