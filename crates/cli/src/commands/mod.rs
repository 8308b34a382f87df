//! One module for each command, with its own arguments.

pub mod bench;
pub mod convert;
pub mod engine;
pub mod matches;
pub mod perft;
pub mod play;
pub mod review;
pub mod search;
pub mod serve;
pub mod show;
pub mod tables;
