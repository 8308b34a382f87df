//! Internal to Plyforge: what Gomoku and Pente share. Programs should use the `plyforge` crate.

pub mod engine;
pub mod rules;
