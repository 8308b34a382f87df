//! Internal to Plyforge: proof files, and checking them with the rules alone. Programs should use
//! `plyforge::proof`.
//!
//! A [`Certificate`] claims that a player gets some value, and holds their strategy as a
//! [`StrategyGraph`]. The [`Checker`] plays that strategy against every legal move of the opponent.
//! It knows nothing of threats, zones or symmetry, and trusts no hash key.

mod certificate;
mod check;
mod graph;

pub use certificate::{Certificate, Claim, MAX_BYTES};
pub use check::{CheckError, Checker, MAX_MOVES};
pub use graph::{END, MAX_NODES, MAX_PLIES, NodeId, StrategyGraph, StrategyNode};
