//! Internal to Plyforge: what Gomoku and Pente share. Programs should use the `plyforge` crate.

pub mod classic;
pub mod grid;
pub mod setup;
