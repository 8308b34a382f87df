//! The engine side: answering a GUI, a match manager or a game server.
//!
//! Each protocol is a command loop over one `EngineHost`, which reads the input on its own thread,
//! prepares the transposition table while idle, and ends each search on time.

mod arguments;
mod config;
mod engine_slot;
mod gomocup;
mod gtp;
mod host;
mod input_queue;
mod kgp;
mod line_writer;
mod nboard;
mod passes;
mod ugi;

use std::io::{Read, Write};

use crate::protocol::Protocol;
pub use config::{ServeConfig, ServeError};
use host::EngineHost;
pub use kgp::{KgpLogin, KgpMode, KgpToken, connect};

/// Answers the commands in `input` until it ends or the client quits. For KGP see [`connect`].
pub fn answer(
    protocol: Protocol,
    config: ServeConfig,
    input: impl Read + Send + 'static,
    output: impl Write + 'static,
) -> Result<(), ServeError> {
    protocol.check(&config.game).map_err(ServeError::Usage)?;
    let command_loop = match protocol {
        Protocol::Ugi => ugi::run,
        Protocol::Gomocup => gomocup::run,
        Protocol::Nboard => nboard::run,
        Protocol::Gtp => gtp::run,
        Protocol::Kgp => {
            return Err(ServeError::Usage("kgp needs a server: add --connect HOST:PORT".into()));
        }
    };
    let mut host = EngineHost::open(config, input, output)?;
    command_loop(&mut host);
    host.close()
}
