//! What the driver of each protocol implements.

use plyforge::{Game, Limits, Position};

use super::fault::EngineFault;
use super::process::EngineProcess;
use plyforge_session::Clock;

/// What an engine may spend on its moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveBudget {
    /// The limits of each move.
    pub limits: Limits,
    /// Its clock.
    pub clock: Option<Clock>,
    /// Its opponent's clock.
    pub opponent_clock: Option<Clock>,
}

/// One protocol's commands, and its state for the current game.
pub trait ProtocolDriver: Send {
    /// The line that asks the engine to exit.
    fn quit_command(&self) -> &'static str {
        "quit"
    }

    fn handshake(
        &mut self,
        engine: &mut EngineProcess,
        options: &[(String, String)],
    ) -> Result<(), EngineFault>;

    fn new_game(
        &mut self,
        engine: &mut EngineProcess,
        game: &Game,
        budget: &MoveBudget,
    ) -> Result<(), EngineFault>;

    /// The position has a real move, and continues any earlier one of this game.
    fn best_move(
        &mut self,
        engine: &mut EngineProcess,
        position: &Position,
        budget: &MoveBudget,
    ) -> Result<String, EngineFault>;
}

/// What follows `keyword`, if that is the line's first word in any letter case.
pub fn after<'a>(keyword: &str, line: &'a str) -> Option<&'a str> {
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    first.eq_ignore_ascii_case(keyword).then(|| rest.trim())
}
