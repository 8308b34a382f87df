//! Internal to Plyforge: what Gomoku and Pente share. Programs should use the `plyforge` crate.
//!
//! A [`window::Window`] on a line is looked up to a [`shape::Shape`], and a point's four shapes to
//! a [`grade::Grade`]. A [`field::Field`] keeps these up to date as stones come and go. A game adds
//! its [`tactics::Tactics`], and [`tree::ThreatTree`] is then what the search walks,
//! with a search for wins by fours at its leaves and a prover of longer wins beside it.

pub mod classic;
pub mod field;
mod fours;
pub mod grade;
pub mod grid;
mod prover;
pub mod setup;
pub mod shape;
pub mod tactics;
pub mod tree;
pub mod window;
