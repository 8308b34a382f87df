//! A client's side of KGP: the greeting, the options and the two modes.

use std::net::Shutdown;

use plyforge_game::text::excerpt;

use super::board::KgpBoard;
use super::freeplay::Freeplay;
use super::message::{KgpMessage, printable, quoted, reply_to};
use super::token::KgpToken;
use super::transport::{KgpAddress, KgpConnection};
use crate::protocol::Protocol;
use crate::serve::arguments::read_number;
use crate::serve::config::{AUTHOR, NAME, ServeConfig, ServeError, VERSION};
use crate::serve::host::EngineHost;

/// A server poses problems without end, so `verify` leaves after this many.
const PROBLEMS: u64 = 1000;
/// The reference server's answer to a move that overtakes its own bookkeeping, as a first move
/// often does on loopback. Nothing is lost, since the last move is always sent afresh.
const TOO_EARLY: &str = "No state associated with id";

/// What a KGP client asks of the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KgpMode {
    /// Positions to move in.
    Freeplay,
    /// Sowings to carry out, as a test of the rules.
    Verify,
}

/// Where a KGP client connects, and as what.
#[derive(Clone, Copy)]
pub struct KgpLogin<'a> {
    /// `HOST:PORT` for TCP, or a `ws://` or `wss://` URL.
    pub address: &'a str,
    /// What it asks for.
    pub mode: KgpMode,
    /// Its identity, if it has one.
    pub token: Option<&'a KgpToken>,
}

/// Serves a KGP server until it leaves, and returns the number of requests answered.
///
/// `warn` is told of each error that either side raises. In `verify` any of them is a failure.
pub fn connect(
    login: KgpLogin<'_>,
    config: ServeConfig,
    warn: &mut dyn FnMut(&str),
) -> Result<u64, ServeError> {
    let KgpLogin { address, mode, token } = login;
    Protocol::Kgp.check(&config.game).map_err(ServeError::Usage)?;
    if mode == KgpMode::Verify && config.game.keys().iter().any(|key| key.value == "avalanche") {
        return Err(ServeError::Usage("kgp's verify mode has no avalanche sowing".into()));
    }
    let address: KgpAddress = address.parse().map_err(|it: &str| ServeError::Usage(it.into()))?;
    let KgpConnection { input, output, socket, is_private } = address
        .connect()
        .map_err(|error| ServeError::Server(format!("cannot connect to {address}: {error}")))?;
    if token.is_some() && !is_private {
        warn("the token is sent unencrypted; use a wss:// address if the server has one");
    }
    let served = EngineHost::open(config, input, output).and_then(|mut host| {
        let client = KgpClient {
            host: &mut host,
            mode,
            token,
            warn,
            freeplay: Freeplay::default(),
            dialect: None,
            answered: 0,
            errors: 0,
        };
        let served = client.serve().map_err(ServeError::Server);
        host.close().and(served)
    });
    // Ends the thread that reads. It fails only if the connection is gone already.
    let _ = socket.shutdown(Shutdown::Both);
    served
}

/// The two forms of `verify`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum VerifyDialect {
    /// Version 1.0, the reference server's: pits from 0, `true` or `false`, an end by majority.
    Reference,
    /// The draft from 1.1 on: pits from 1, and `1` or `0`.
    Draft,
}

struct KgpClient<'a> {
    host: &'a mut EngineHost,
    mode: KgpMode,
    token: Option<&'a KgpToken>,
    warn: &'a mut dyn FnMut(&str),
    freeplay: Freeplay,
    /// Known once the server has greeted us.
    dialect: Option<VerifyDialect>,
    answered: u64,
    errors: u64,
}

impl KgpClient<'_> {
    fn serve(mut self) -> Result<u64, String> {
        loop {
            let line = match self.host.waiting_line() {
                None if !self.host.is_abandoned() && self.freeplay.search_oldest(self.host) => {
                    continue;
                }
                None => self.host.next_line(),
                line => line,
            };
            match line.as_ref().map(|line| line.as_deref().map(KgpMessage::read)) {
                None => break,
                Some(Err(error)) => self.refuse(None, &error.to_string()),
                Some(Ok(message)) if message.name == "goodbye" => break,
                Some(Ok(message)) if self.dialect.is_none() => self.greet(&message)?,
                Some(Ok(message)) if message.name == "problem" && self.is_verified() => {
                    self.send(None, "goodbye");
                    break;
                }
                Some(Ok(message)) => {
                    self.execute(&message)
                        .unwrap_or_else(|reason| self.refuse(message.id, &reason));
                }
            }
        }
        let Self { answered, errors, .. } = self;
        match self.mode {
            _ if self.dialect.is_none() => Err("the server left without a greeting".into()),
            KgpMode::Verify if errors > 0 => {
                Err(format!("problems answered: {answered}; errors: {errors}"))
            }
            _ => Ok(answered),
        }
    }

    /// A message's arguments as text that is safe to print.
    fn words(&self, message: &KgpMessage<'_>) -> String {
        let text = message.arguments;
        printable(&self.token.map_or_else(|| text.to_owned(), |token| token.redact(text)))
    }

    fn is_verified(&self) -> bool {
        self.mode == KgpMode::Verify && self.answered + self.errors >= PROBLEMS
    }

    fn send(&mut self, id: Option<u64>, text: &str) {
        self.host.out.line(reply_to(id, text));
    }

    fn refuse(&mut self, id: Option<u64>, reason: &str) {
        self.errors += 1;
        (self.warn)(&format!("a line from the server was refused: {reason}"));
        self.send(id, &format!("error {}", quoted(reason)));
    }

    fn greet(&mut self, message: &KgpMessage<'_>) -> Result<(), String> {
        let version: Vec<&str> = message.arguments.split_whitespace().collect();
        self.dialect = Some(match (message.name.as_str(), &version[..]) {
            ("kgp", ["1"] | ["1", "0", ..]) => VerifyDialect::Reference,
            ("kgp", ["1", ..]) => VerifyDialect::Draft,
            ("kgp", _) => {
                self.send(None, "goodbye");
                return Err(format!(
                    "the server speaks KGP {}, not version 1",
                    self.words(message)
                ));
            }
            (other, _) => {
                return Err(format!("the server opened with `{}`, not `kgp`", excerpt(other)));
            }
        });
        self.send(None, &format!("set info:name {}", quoted(&format!("{NAME} {VERSION}"))));
        self.send(None, &format!("set info:authors {}", quoted(AUTHOR)));
        if let Some(token) = self.token {
            self.send(None, &format!("set auth:token {}", quoted(token.secret())));
        }
        match self.mode {
            KgpMode::Freeplay => {
                self.host.may_warm = true;
                self.send(None, "mode freeplay");
            }
            KgpMode::Verify => self.send(None, "mode verify"),
        }
        Ok(())
    }

    fn execute(&mut self, message: &KgpMessage<'_>) -> Result<(), String> {
        match (message.name.as_str(), self.mode) {
            ("ping", _) => self.send(message.id, "pong"),
            ("ok" | "pong", _) => {}
            ("error", KgpMode::Freeplay) if self.words(message) == TOO_EARLY => {}
            ("error", _) => {
                self.errors += 1;
                let words = self.words(message);
                (self.warn)(&format!("the server says: {words}"));
            }
            ("set", _) => self.freeplay.set(message.arguments)?,
            ("stop", _) => self.freeplay.close(message.reference),
            ("state", KgpMode::Freeplay) => {
                self.freeplay.open(message.id, &message.arguments.parse()?, self.host)?;
                self.answered += 1;
            }
            ("problem", KgpMode::Verify) => self.solve(message)?,
            (other, _) => return Err(format!("there is no command `{}`", excerpt(other))),
        }
        Ok(())
    }

    fn solve(&mut self, message: &KgpMessage<'_>) -> Result<(), String> {
        let (board, pit) = message.arguments.rsplit_once(' ').ok_or("write `problem BOARD PIT`")?;
        let is_reference = self.dialect == Some(VerifyDialect::Reference);
        let pit = read_number::<usize>("the pit", pit)?.wrapping_sub(usize::from(!is_reference));
        let game = self.host.slot.game();
        let (board, again) = board.parse::<KgpBoard>()?.sown(game, pit, is_reference)?;
        let again = if is_reference { again.to_string() } else { u8::from(again).to_string() };
        // The server cites this id in its verdict. Clients count in odd numbers.
        let id = 2 * self.answered + 1;
        let gap = if message.id.is_some() { "" } else { " " };
        let solution = reply_to(message.id, &format!("solution {board} {again}"));
        self.host.out.line(format_args!("{id}{gap}{solution}"));
        self.answered += 1;
        Ok(())
    }
}
