//! Internal to Plyforge: search and solving for any game. Programs should use the `plyforge` crate.
//!
//! Beside its rules, a game implements [`Valued`], [`classic::Classic`], [`search::Tree`] and, where
//! it has an exact solver, [`solve::Solver`]. [`Playable`] ties them together, and [`Engine`] does
//! the rest.

mod analysis;
mod budget;
mod busy;
pub mod classic;
pub mod endgame;
mod engine;
pub mod hindsight;
mod memory;
mod playable;
mod request;
mod score;
pub mod sealed;
pub mod search;
pub mod solve;
pub mod table;
mod threads;

pub use analysis::{Analysis, Bounds, Line, Unit, Valued, Verdict};
pub use budget::{Limits, Meter, Stop, Stopped, is_repeatable};
pub use engine::{Engine, Progress};
pub use memory::{OutOfMemory, prefetch};
pub use playable::{BenchCase, Playable};
pub use request::{Goal, Request};
pub use score::Score;
pub use threads::STACK_BYTES;
