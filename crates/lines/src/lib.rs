//! Internal to Plyforge: what Gomoku and Pente share. Programs should use the `plyforge` crate.
//!
//! A [`window::Window`] on a line is looked up to a [`shape::Shape`], and a point's four shapes to
//! a [`threat::Threat`]. A [`field::Field`] keeps these up to date as stones come and go. A game adds
//! its [`tactics::Tactics`] and a [`network::Network`]. [`tree::ThreatTree`] then searches it, with
//! a search for wins by fours at its leaves and a prover of longer wins beside it.

mod brief;
pub mod classic;
pub mod field;
pub mod fours;
pub mod grid;
mod judge;
pub mod network;
pub mod pattern;
pub mod point;
pub mod practice;
mod prover;
mod search;
pub mod setup;
pub mod shape;
pub mod tactics;
pub mod threat;
pub mod tree;
pub mod window;
