//! Endgame tables: the exact values of all small positions, in layers that build on each other.
//!
//! A game says what a layer holds and how to fill it. Here are the threads that build layers, and
//! the rule for when a solve should stop to build one. Files are the library's business.

mod build;
mod cache;

pub use build::{
    BuildError, BuildObserver, EndgameLayer, EndgameSpec, StopPoller, build_layer, bytes_of,
    scratch,
};
pub(crate) use cache::{EndgameCache, EndgameSchedule};
