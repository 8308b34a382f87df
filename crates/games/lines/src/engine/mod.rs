//! The engine that both games use.
//!
//! A [`window::Window`] on a line is looked up to a [`shape::Shape`], and a point's four shapes to
//! a [`threat::Threat`]. A [`field::Field`] keeps these up to date as stones come and go. A game adds
//! its [`tactics::Tactics`] and an [`eval::network::Network`]. [`tree::ThreatTree`] then searches it,
//! with a search for wins by fours at its leaves and a prover of longer wins beside it.

pub mod classic;
pub mod eval;
pub mod field;
pub mod point;
mod prover;
mod search;
pub mod shape;
pub mod tactics;
pub mod threat;
pub mod training;
pub mod tree;
pub mod window;
