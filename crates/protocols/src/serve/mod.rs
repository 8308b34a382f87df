//! The engine side: answering a GUI, a match manager or a game server.
//!
//! Each protocol is straight-line code over one `Session`, which reads the input on a thread of its
//! own, keeps the engine warm and ends each search on time.

mod gomocup;
mod gtp;
mod inbox;
mod kgp;
mod nboard;
mod output;
mod passes;
mod seat;
mod session;
mod ugi;

use std::io::{self, Read, Write};
use std::str::FromStr;

use plyforge::{Analysis, EngineError, EngineOptions, Game, GameError, Limits};
use plyforge_game::text::excerpt;

use crate::Protocol;
pub use kgp::{KgpMode, connect};
use session::Session;

const NAME: &str = "Plyforge";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const AUTHOR: &str = "the Plyforge project";

/// How the engine starts. A client may change some of it.
#[derive(Clone, Debug)]
pub struct Config {
    /// The rules.
    pub game: Game,
    /// The engine.
    pub options: EngineOptions,
    /// Limits on every search but an infinite one, on top of the client's.
    pub limits: Limits,
}

/// Why a session failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The protocol cannot be spoken as asked.
    #[error("{0}")]
    Unfit(String),
    /// The engine cannot be built.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The input broke off.
    #[error("cannot read the input: {0}")]
    Read(io::Error),
    /// The output cannot be written, though its reader is still there.
    #[error("cannot write the output: {0}")]
    Write(io::Error),
    /// A game server is out of reach, or disagrees with us.
    #[error("{0}")]
    Server(String),
}

/// Answers the commands in `input` until it ends or the client quits. For KGP see [`connect`].
pub fn answer(
    protocol: Protocol,
    config: Config,
    input: impl Read + Send + 'static,
    output: impl Write + 'static,
) -> Result<(), Error> {
    protocol.check(&config.game).map_err(Error::Unfit)?;
    let speak = match protocol {
        Protocol::Ugi => ugi::speak,
        Protocol::Gomocup => gomocup::speak,
        Protocol::Nboard => nboard::speak,
        Protocol::Gtp => gtp::speak,
        Protocol::Kgp => {
            return Err(Error::Unfit("kgp needs a server: add --connect HOST:PORT".into()));
        }
    };
    let mut session = Session::open(config, input, output)?;
    speak(&mut session);
    session.close()
}

/// The first word of a line in lower case, and the rest.
fn split_command(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_lowercase(), rest.trim())
}

/// Reads the value of `what`, which is to be a number in the range of `T`.
fn read_number<T: FromStr>(what: &str, text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|_| match text.trim() {
        "" => format!("{what} needs a number"),
        text => format!("{what} cannot be `{}`", excerpt(text)),
    })
}

/// The same game with some of its keys changed.
fn with_keys(game: &Game, changes: &[(&str, String)]) -> Result<Game, GameError> {
    let keys = game.keys().iter().map(|key| {
        let change = changes.iter().find(|(name, _)| *name == key.name);
        format!("{}={}", key.name, change.map_or(&key.value, |(_, value)| value))
    });
    format!("{}:{}", game.name(), keys.collect::<Vec<_>>().join(",")).parse()
}

/// Nodes a second.
fn speed(analysis: &Analysis) -> u128 {
    u128::from(analysis.nodes) * 1_000_000 / analysis.elapsed.as_micros().max(1)
}
