//! What the engine is called, how it starts and why it fails.

use std::io;

use plyforge::{EngineError, EngineOptions, Game, Limits};

pub const NAME: &str = "Plyforge";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
pub const AUTHOR: &str = "the Plyforge project";

/// How the engine starts. A client may change some of it.
#[derive(Clone, Debug)]
pub struct ServeConfig {
    /// The rules.
    pub game: Game,
    /// The engine.
    pub options: EngineOptions,
    /// Limits on every search but an infinite one, on top of the client's.
    pub limits: Limits,
}

/// Why serving a client failed.
#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    /// The protocol cannot be spoken as asked.
    #[error("{0}")]
    Usage(String),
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
