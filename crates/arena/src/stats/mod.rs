//! Elo differences and sequential tests, from pairs of games.

mod elo;
mod pentanomial;
mod sprt;

pub use elo::{EloDifference, EloEstimate};
pub use pentanomial::Pentanomial;
pub use sprt::{EloModel, Sprt, SprtDecision};
