//! The players of a match, and their limits.

use std::time::Duration;

use plyforge::{EngineOptions, Game, Limits};
use plyforge_protocols::Clock;
use plyforge_protocols::drive::{Allowance, Program};

/// A player.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// What reports and records call it. No two in a match are the same.
    pub name: String,
    /// All its settings as text. Matches are the same only if these are.
    pub spec: String,
    /// What chooses its moves.
    pub brain: Brain,
    /// What it may spend.
    pub control: Control,
}

/// What chooses a player's moves.
#[derive(Clone, Debug)]
pub enum Brain {
    /// One of our engines, in this process.
    BuiltIn(EngineOptions),
    /// Another program.
    Outside(Program),
}

/// What a player may spend.
#[derive(Clone, Copy, Debug)]
pub struct Control {
    /// The limits of each move.
    pub limits: Limits,
    /// The clock at the start of a game.
    pub clock: Option<Clock>,
    /// How far it may pass its time or its clock without losing.
    pub margin: Duration,
    /// How long an outside program may take to start, or over a move that has no time limit.
    pub timeout: Duration,
}

impl Control {
    pub(crate) fn at_start(&self) -> Allowance {
        Allowance { limits: self.limits, clock: self.clock, rival_clock: None }
    }
}

impl Entrant {
    pub(crate) fn check(&self, game: &Game) -> Result<(), String> {
        match &self.brain {
            Brain::BuiltIn(options) => options.check(game).map_err(|error| error.to_string()),
            Brain::Outside(program) => program.check(game, &self.control.at_start()),
        }
    }
}
