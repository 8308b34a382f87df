//! Internal to Plyforge: matches, tournaments and their statistics.
//!
//! A [`Plan`] numbers the games of a match. [`run`] plays them, each under the referee, and hands
//! over a [`Record`] for each. A [`Journal`] keeps the records, and [`Standings`] sums them up.

mod entrant;
mod journal;
mod openings;
mod plan;
mod record;
mod referee;
mod runner;
mod seat;
mod standings;
pub mod stats;

pub use entrant::{Brain, Control, Entrant};
pub use journal::{Journal, Reading, read_journal};
pub use openings::Openings;
pub use plan::Plan;
pub use record::{Reason, Record};
pub use runner::{Session, run};
pub use standings::{Encounter, Row, Score, Standings};

/// Why a match cannot start or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// What was asked for is at fault, and no game has been played.
    #[error("{0}")]
    Setup(String),
    /// Something failed on the way.
    #[error("{0}")]
    Running(String),
}
