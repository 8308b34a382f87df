//! The driver side: running an outside engine as a child process.
//!
//! A driver only carries positions and moves. Whether a move is legal is for its caller to judge.

mod gomocup;
mod gtp;
mod nboard;
mod process;
mod tether;
mod ugi;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use plyforge::{Game, Limits, Position, Stop};

use crate::{Clock, Protocol};
use process::Process;

/// An outside engine, and how to start it.
#[derive(Clone, Debug)]
pub struct Program {
    /// What it speaks.
    pub protocol: Protocol,
    /// The executable. A relative path starts from `folder`; a bare name is sought on the `PATH`.
    pub path: PathBuf,
    /// Its arguments.
    pub arguments: Vec<String>,
    /// Its working directory, if not ours.
    pub folder: Option<PathBuf>,
    /// Names and values that are set once it has started.
    pub options: Vec<(String, String)>,
}

/// What an engine may spend on its moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    /// The limits of each move.
    pub limits: Limits,
    /// Its clock.
    pub clock: Option<Clock>,
    /// Its opponent's clock.
    pub rival_clock: Option<Clock>,
}

/// Why an engine gave no move. After any of these it must be started afresh.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// It exited or closed its output.
    #[error("{0}")]
    Crash(String),
    /// It did not answer in time.
    #[error("gave no answer to `{0}` in time")]
    Silence(String),
    /// It refused a command, or its answer made no sense.
    #[error("{0}")]
    Protocol(String),
    /// It gave the game up.
    #[error("resigned")]
    Resignation,
    /// The stop was raised, which is no fault of the engine's.
    #[error("was interrupted")]
    Stopped,
}

/// One protocol's exchanges, with what it remembers of the game in hand.
trait Dialogue: Send {
    /// The line that asks the engine to exit.
    fn farewell(&self) -> &'static str {
        "quit"
    }

    fn greet(&mut self, engine: &mut Process, options: &[(String, String)]) -> Result<(), Fault>;

    fn new_game(
        &mut self,
        engine: &mut Process,
        game: &Game,
        allowance: &Allowance,
    ) -> Result<(), Fault>;

    /// The position has a real move, and continues any earlier one of this game.
    fn best_move(
        &mut self,
        engine: &mut Process,
        position: &Position,
        allowance: &Allowance,
    ) -> Result<String, Fault>;
}

impl Program {
    /// Refuses a game or a limit that the protocol cannot carry.
    pub fn check(&self, game: &Game, allowance: &Allowance) -> Result<(), String> {
        self.protocol.check(game)?;
        match self.protocol {
            Protocol::Nboard => nboard::check(allowance),
            Protocol::Gtp => gtp::check(allowance),
            _ => self.dialogue().map(drop),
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

    fn dialogue(&self) -> Result<Box<dyn Dialogue>, String> {
        Ok(match self.protocol {
            Protocol::Ugi => Box::new(ugi::Ugi),
            Protocol::Gomocup => Box::<gomocup::Gomocup>::default(),
            Protocol::Nboard => Box::<nboard::Nboard>::default(),
            Protocol::Gtp => Box::<gtp::Gtp>::default(),
            Protocol::Kgp => return Err("a kgp engine plays only at a kgp server".to_owned()),
        })
    }
}

/// A running engine. It and its own children end when this is dropped or this process dies.
///
/// Each call gives up after its `patience`, or soon after the stop is raised.
pub struct Driver {
    process: Process,
    dialogue: Box<dyn Dialogue>,
    /// The options, until the engine has been greeted.
    unsent: Option<Vec<(String, String)>>,
}

impl Driver {
    /// Starts the program. With a `trace` label, every line exchanged is copied to standard error.
    pub fn launch(program: &Program, stop: &Stop, trace: Option<String>) -> io::Result<Self> {
        let dialogue = program.dialogue().map_err(io::Error::other)?;
        let process = Process::spawn(program, stop, trace)?;
        Ok(Self { process, dialogue, unsent: Some(program.options.clone()) })
    }

    /// Makes the engine ready for a game.
    pub fn new_game(
        &mut self,
        game: &Game,
        allowance: &Allowance,
        patience: Duration,
    ) -> Result<(), Fault> {
        self.process.allow(patience);
        if let Some(options) = self.unsent.take() {
            self.dialogue.greet(&mut self.process, &options)?;
        }
        self.dialogue.new_game(&mut self.process, game, allowance)
    }

    /// The engine's move, in our notation but unchecked. Forced passes are not to be asked for.
    pub fn best_move(
        &mut self,
        position: &Position,
        allowance: &Allowance,
        patience: Duration,
    ) -> Result<String, Fault> {
        self.process.allow(patience);
        self.dialogue.best_move(&mut self.process, position, allowance)
    }

    /// Gives the engine a moment to exit by itself, so that it can save its files.
    pub fn quit(mut self) {
        self.process.finish(self.dialogue.farewell());
    }
}

/// What follows `keyword`, if that is the line's first word in any letter case.
fn after<'a>(keyword: &str, line: &'a str) -> Option<&'a str> {
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    first.eq_ignore_ascii_case(keyword).then(|| rest.trim())
}

/// The start of an engine's words, made safe to print.
fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 160;
    let shown = text.chars().take(MAX_CHARS).map(|it| if it.is_control() { ' ' } else { it });
    format!("`{}`", shown.collect::<String>())
}
