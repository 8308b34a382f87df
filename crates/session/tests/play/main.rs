//! A game in progress, with the time passed in and a store in memory.

mod actions;
#[cfg(feature = "native")]
mod backup;
mod clocks;
#[cfg(feature = "native")]
mod folder;
mod harness;
mod library;
mod queries;
mod rating;
mod saving;
mod studies;
