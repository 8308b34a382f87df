//! Internal to Plyforge: what all games share. Programs should use the `plyforge` crate.
//!
//! A game implements [`Game`] (rules), [`text::Notation`], [`view::Visible`], [`Valued`],
//! [`classic::Classic`], [`search::Tree`] and, where it has an exact solver, [`solve::Solver`].
//! [`Playable`] ties them together, and [`Engine`] does the rest.

mod analysis;
mod budget;
mod busy;
pub mod classic;
pub mod endgame;
mod engine;
mod game;
pub mod hash;
pub mod hindsight;
mod memory;
mod perft;
mod playable;
mod player;
mod request;
mod score;
pub mod sealed;
pub mod search;
pub mod simd;
pub mod solve;
pub mod table;
pub mod text;
mod threads;
pub mod view;

pub use analysis::{Analysis, Bounds, Line, Unit, Valued, Verdict};
pub use budget::{Limits, Meter, Stop, Stopped, is_repeatable};
pub use engine::{Engine, Progress};
pub use game::Game;
pub use memory::{OutOfMemory, prefetch};
pub use perft::perft;
pub use playable::{BenchCase, Playable};
pub use player::{GameResult, Outcome, Player};
pub use request::{Goal, Request};
pub use score::Score;
pub use threads::STACK_BYTES;
