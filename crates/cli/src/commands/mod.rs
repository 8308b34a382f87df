//! One module for each command, with its own arguments.

pub mod bench;
pub mod engine;
pub mod matches;
pub mod perft;
pub mod play;
pub mod search;
pub mod show;
