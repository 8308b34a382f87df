//! Plays, analyses and solves Connect Four, Kalah, Reversi, Gomoku and Pente.
//!
//! A [`Game`] is a rule set, read from its name. A [`Position`] is a game in progress, and its
//! moves are strings. An [`Engine`] answers a [`Request`] about a position with an [`Analysis`].
//!
//! ```
//! use plyforge::{Engine, EngineOptions, Game, Goal, Outcome, Request};
//!
//! let game: Game = "connect4".parse()?;
//! let mut position = game.position("445")?;
//! position.play("5")?;
//!
//! let mut engine = Engine::new(EngineOptions::default())?;
//! let analysis = engine.run(&position, &Request::new(Goal::Value));
//! assert_eq!(analysis.verdict.outcome(), Some(Outcome::Win));
//! assert_eq!(analysis.verdict.plies(), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bench;
mod checkpoint;
mod engine;
mod erased;
mod game;
mod level;
mod machine;
mod position;
pub mod record;
pub mod review;
pub mod tables;

pub use bench::{BenchResult, bench};
pub use checkpoint::{Checkpoint, CheckpointError};
pub use engine::{Engine, EngineError, EngineKind, EngineOptions};
pub use game::{Game, GameError};
pub use level::Level;
pub use plyforge_core::text::{GameKey, MoveError, PositionError};
pub use plyforge_core::{
    Analysis, Bounds, GameResult, Goal, Limits, Line, Outcome, Player, Request, Stop, Unit,
    Verdict, view,
};
pub use position::Position;
