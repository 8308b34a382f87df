//! Internal to Plyforge: matches, tournaments and their statistics.
//!
//! A [`MatchConfig`] numbers the games of a match. [`run`] plays them and gives a [`MatchGame`] for
//! each. A [`MatchFile`] stores those, and [`Standings`] sums them up.

mod baseline;
mod config;
mod digest;
mod error;
mod identity;
mod match_file;
mod match_game;
mod openings;
mod player;
mod player_engine;
mod referee;
mod runner;
mod standings;
pub mod stats;

pub use baseline::Baseline;
pub use config::MatchConfig;
pub use error::MatchError;
pub use identity::{Identity, IdentityCheck};
pub use match_file::{MatchFile, MatchFileContents, StoredGame, read_match_file};
pub use match_game::{MatchGame, Termination};
pub use openings::Openings;
pub use player::{EngineConfig, PlayerConfig, TimeControl};
pub use runner::{MatchRun, run};
pub use standings::{MatchScore, Pairing, PlayerStats, Standings};
