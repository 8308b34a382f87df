//! The players of a match, and their limits.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use plyforge::{EngineOptions, Game, Limits, Position};
use plyforge_protocols::drive::{EngineCommand, MoveBudget};
use plyforge_session::Clock;

use crate::baseline::Baseline;

/// A player.
#[derive(Clone, Debug)]
pub struct PlayerConfig {
    /// What reports and records call it. No two in a match are the same.
    pub name: String,
    /// All its settings as text. Matches are the same only if these are.
    pub spec: String,
    /// What chooses its moves.
    pub engine: EngineConfig,
    /// What it may spend.
    pub time_control: TimeControl,
}

/// What chooses a player's moves.
#[derive(Clone, Debug)]
pub enum EngineConfig {
    /// One of our engines, in this process.
    BuiltIn(EngineOptions),
    /// A player with no knowledge of the game, in this process.
    Baseline(Baseline),
    /// Another program.
    External(EngineCommand),
    /// A function of the program that runs the match.
    Function(MoveFunction),
}

type ChooseMove = dyn Fn(&Position) -> Option<String> + Send + Sync;

/// Gives a move for a position. With `None` it forfeits, unless the match has been stopped.
#[derive(Clone)]
pub struct MoveFunction(pub Arc<ChooseMove>);

impl fmt::Debug for MoveFunction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("MoveFunction")
    }
}

/// What a player may spend.
#[derive(Clone, Copy, Debug)]
pub struct TimeControl {
    /// The limits of each move.
    pub limits: Limits,
    /// The clock at the start of a game.
    pub clock: Option<Clock>,
    /// How far it may pass its time or its clock without losing.
    pub margin: Duration,
    /// How long an external program may take to start, or over a move that has no time limit.
    pub timeout: Duration,
}

impl TimeControl {
    pub(crate) fn at_start(&self) -> MoveBudget {
        MoveBudget { limits: self.limits, clock: self.clock, opponent_clock: None }
    }
}

impl PlayerConfig {
    pub(crate) fn check(&self, game: &Game) -> Result<(), String> {
        match &self.engine {
            EngineConfig::BuiltIn(options) => {
                options.check(game).map_err(|error| error.to_string())
            }
            EngineConfig::Baseline(_) | EngineConfig::Function(_) => Ok(()),
            EngineConfig::External(program) => program.check(game, &self.time_control.at_start()),
        }
    }
}
