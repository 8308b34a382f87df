//! One module for each command, with its own arguments.

pub mod analyze;
pub mod bench;
pub mod book;
pub mod completions;
pub mod convert;
pub mod db;
pub mod engine;
pub mod man;
pub mod matches;
pub mod perft;
pub mod play;
pub mod puzzles;
pub mod review;
pub mod saved;
pub mod serve;
pub mod show;
pub mod solve;
pub mod split;
pub mod tables;
pub mod verify;
