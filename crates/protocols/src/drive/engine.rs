//! A running external engine.

use std::io;
use std::time::Duration;

use plyforge::{Game, Position, Stop};

use super::command::EngineCommand;
use super::driver::{MoveBudget, ProtocolDriver};
use super::fault::EngineFault;
use super::process::EngineProcess;
use super::{gomocup, gtp, nboard, ugi};
use crate::protocol::Protocol;

impl EngineCommand {
    /// Refuses a game or a limit that the protocol cannot carry.
    pub fn check(&self, game: &Game, budget: &MoveBudget) -> Result<(), String> {
        self.protocol.check(game)?;
        match self.protocol {
            Protocol::Nboard => nboard::check(budget),
            Protocol::Gtp => gtp::check(budget),
            _ => self.driver().map(drop),
        }
    }

    /// Refuses an opening that the protocol cannot carry.
    pub fn check_opening(&self, opening: &Position) -> Result<(), String> {
        match self.protocol {
            Protocol::Gtp if opening.origin().is_some() => {
                Err("gtp cannot set up a position; give the opening as moves".to_owned())
            }
            Protocol::Gomocup => gomocup::check_opening(opening),
            _ => Ok(()),
        }
    }

    fn driver(&self) -> Result<Box<dyn ProtocolDriver>, String> {
        Ok(match self.protocol {
            Protocol::Ugi => Box::new(ugi::UgiDriver),
            Protocol::Gomocup => Box::<gomocup::GomocupDriver>::default(),
            Protocol::Nboard => Box::<nboard::NboardDriver>::default(),
            Protocol::Gtp => Box::<gtp::GtpDriver>::default(),
            Protocol::Kgp => return Err("a kgp engine plays only at a kgp server".to_owned()),
        })
    }
}

/// A running engine. It and its own children end when this is dropped or this process dies.
///
/// Each call gives up after its `timeout`, or soon after the stop is raised.
pub struct ExternalEngine {
    process: EngineProcess,
    driver: Box<dyn ProtocolDriver>,
    /// The options, until the handshake.
    unsent: Option<Vec<(String, String)>>,
}

impl ExternalEngine {
    /// Starts the program. With a `trace` label, every line exchanged is copied to standard error.
    pub fn launch(program: &EngineCommand, stop: &Stop, trace: Option<String>) -> io::Result<Self> {
        let driver = program.driver().map_err(io::Error::other)?;
        let process = EngineProcess::spawn(program, stop, trace)?;
        Ok(Self { process, driver, unsent: Some(program.options.clone()) })
    }

    /// Makes the engine ready for a game.
    pub fn new_game(
        &mut self,
        game: &Game,
        budget: &MoveBudget,
        timeout: Duration,
    ) -> Result<(), EngineFault> {
        self.process.set_timeout(timeout);
        if let Some(options) = self.unsent.take() {
            self.driver.handshake(&mut self.process, &options)?;
        }
        self.driver.new_game(&mut self.process, game, budget)
    }

    /// The engine's move, in our notation but unchecked. Forced passes are not to be asked for.
    pub fn best_move(
        &mut self,
        position: &Position,
        budget: &MoveBudget,
        timeout: Duration,
    ) -> Result<String, EngineFault> {
        self.process.set_timeout(timeout);
        self.driver.best_move(&mut self.process, position, budget)
    }

    /// Gives the engine a moment to exit by itself, so that it can save its files.
    pub fn quit(mut self) {
        self.process.finish(self.driver.quit_command());
    }
}
