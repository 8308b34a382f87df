//! The Kalah Game Protocol, in which the engine is the client.

mod board;
mod freeplay;
mod message;

use std::io;
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::time::Duration;

use plyforge_game::text::excerpt;

use super::session::Session;
use super::{AUTHOR, Config, Error, NAME, VERSION, read_number};
use crate::Protocol;
use board::Board;
use freeplay::Freeplay;
use message::{Message, citing, quoted};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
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

/// Serves the KGP server at `address` until it leaves, and returns the number of requests answered.
///
/// `warn` is told of each error that either side raises. In `verify` any of them is a failure.
pub fn connect(
    address: &str,
    mode: KgpMode,
    config: Config,
    warn: &mut dyn FnMut(&str),
) -> Result<u64, Error> {
    Protocol::Kgp.check(&config.game).map_err(Error::Unfit)?;
    if mode == KgpMode::Verify && config.game.keys().iter().any(|key| key.value == "avalanche") {
        return Err(Error::Unfit("kgp's verify mode has no avalanche sowing".into()));
    }
    let port = address.rsplit_once(':').filter(|(host, _)| !host.is_empty());
    if port.is_none_or(|(_, port)| port.parse::<u16>().is_err()) {
        return Err(Error::Unfit(format!("`{}` is not HOST:PORT", excerpt(address))));
    }
    let [stream, input, output] = dial(address).map_err(|error| {
        Error::Server(format!("cannot connect to {}: {error}", address.escape_debug()))
    })?;
    let served = Session::open(config, input, output).and_then(|mut session| {
        let client = Client {
            session: &mut session,
            mode,
            warn,
            freeplay: Freeplay::default(),
            dialect: None,
            answered: 0,
            errors: 0,
        };
        let served = client.serve().map_err(Error::Server);
        session.close().and(served)
    });
    // Ends the thread that reads. It fails only if the connection is gone already.
    let _ = stream.shutdown(Shutdown::Both);
    served
}

/// Three handles on one connection.
fn dial(address: &str) -> io::Result<[TcpStream; 3]> {
    let mut stream = Err(io::Error::other("the name has no address"));
    for address in address.to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT));
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    Ok([stream.try_clone()?, stream.try_clone()?, stream])
}

/// The two forms of `verify`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    /// Version 1.0, the reference server's: pits from 0, `true` or `false`, an end by majority.
    Reference,
    /// The draft from 1.1 on: pits from 1, and `1` or `0`.
    Draft,
}

struct Client<'a> {
    session: &'a mut Session,
    mode: KgpMode,
    warn: &'a mut dyn FnMut(&str),
    freeplay: Freeplay,
    /// Known once the server has greeted us.
    dialect: Option<Dialect>,
    answered: u64,
    errors: u64,
}

impl Client<'_> {
    fn serve(mut self) -> Result<u64, String> {
        loop {
            let line = match self.session.waiting_line() {
                None if !self.session.is_abandoned() && self.freeplay.think(self.session) => {
                    continue;
                }
                None => self.session.next_line(),
                line => line,
            };
            match line.as_ref().map(|line| line.as_deref().map(Message::read)) {
                None => break,
                Some(Err(error)) => self.refuse(None, &error.to_string()),
                Some(Ok(message)) if message.name == "goodbye" => break,
                Some(Ok(message)) if self.dialect.is_none() => self.greet(&message)?,
                Some(Ok(message)) if message.name == "problem" && self.is_verified() => {
                    self.send(None, "goodbye");
                    break;
                }
                Some(Ok(message)) => {
                    self.obey(&message).unwrap_or_else(|reason| self.refuse(message.id, &reason));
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

    fn is_verified(&self) -> bool {
        self.mode == KgpMode::Verify && self.answered + self.errors >= PROBLEMS
    }

    fn send(&mut self, id: Option<u64>, text: &str) {
        self.session.out.line(citing(id, text));
    }

    fn refuse(&mut self, id: Option<u64>, reason: &str) {
        self.errors += 1;
        (self.warn)(&format!("a line from the server was refused: {reason}"));
        self.send(id, &format!("error {}", quoted(reason)));
    }

    fn greet(&mut self, message: &Message<'_>) -> Result<(), String> {
        let version: Vec<&str> = message.arguments.split_whitespace().collect();
        self.dialect = Some(match (message.name.as_str(), &version[..]) {
            ("kgp", ["1"] | ["1", "0", ..]) => Dialect::Reference,
            ("kgp", ["1", ..]) => Dialect::Draft,
            ("kgp", _) => {
                self.send(None, "goodbye");
                return Err(format!("the server speaks KGP {}, not version 1", message.words()));
            }
            (other, _) => {
                return Err(format!("the server opened with `{}`, not `kgp`", excerpt(other)));
            }
        });
        self.send(None, &format!("set info:name {}", quoted(&format!("{NAME} {VERSION}"))));
        self.send(None, &format!("set info:authors {}", quoted(AUTHOR)));
        match self.mode {
            KgpMode::Freeplay => {
                self.session.may_warm = true;
                self.send(None, "mode freeplay");
            }
            KgpMode::Verify => self.send(None, "mode verify"),
        }
        Ok(())
    }

    fn obey(&mut self, message: &Message<'_>) -> Result<(), String> {
        match (message.name.as_str(), self.mode) {
            ("ping", _) => self.send(message.id, "pong"),
            ("ok" | "pong", _) => {}
            ("error", KgpMode::Freeplay) if message.words() == TOO_EARLY => {}
            ("error", _) => {
                self.errors += 1;
                (self.warn)(&format!("the server says: {}", message.words()));
            }
            ("set", _) => self.freeplay.set(message.arguments)?,
            ("stop", _) => self.freeplay.close(message.reference),
            ("state", KgpMode::Freeplay) => {
                self.freeplay.open(message.id, &message.arguments.parse()?, self.session)?;
                self.answered += 1;
            }
            ("problem", KgpMode::Verify) => self.solve(message)?,
            (other, _) => return Err(format!("there is no command `{}`", excerpt(other))),
        }
        Ok(())
    }

    fn solve(&mut self, message: &Message<'_>) -> Result<(), String> {
        let (board, pit) = message.arguments.rsplit_once(' ').ok_or("write `problem BOARD PIT`")?;
        let is_reference = self.dialect == Some(Dialect::Reference);
        let pit = read_number::<usize>("the pit", pit)?.wrapping_sub(usize::from(!is_reference));
        let game = self.session.seat.game();
        let (board, again) = board.parse::<Board>()?.sown(game, pit, is_reference)?;
        let again = if is_reference { again.to_string() } else { u8::from(again).to_string() };
        // The server cites this id in its verdict. Clients count in odd numbers.
        let id = 2 * self.answered + 1;
        let gap = if message.id.is_some() { "" } else { " " };
        let solution = citing(message.id, &format!("solution {board} {again}"));
        self.session.out.line(format_args!("{id}{gap}{solution}"));
        self.answered += 1;
        Ok(())
    }
}
