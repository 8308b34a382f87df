//! What every format's reader is.

use crate::raw::RawRecord;
use crate::stream::ByteStream;

pub(crate) const UNKNOWN_FORMAT: &str = "it is in no format that Plyforge reads";

pub(crate) enum ParseError {
    /// This game is bad, and has been passed over.
    Game(String),
    /// There is no going on.
    File(String),
    /// The games in which the moves are legal.
    Ambiguous(Vec<String>),
}

impl From<String> for ParseError {
    fn from(reason: String) -> Self {
        Self::Game(reason)
    }
}

/// The next game, if there is one.
pub(crate) type ParseResult = Result<Option<RawRecord>, ParseError>;

/// Cuts a file into games.
pub(crate) trait Parser: Send {
    /// Unless the error ends the file, some input is consumed.
    fn next(&mut self, stream: &mut ByteStream<'_>) -> ParseResult;

    /// Passes over the remainder of a game that was too long.
    fn skip_game(&mut self, stream: &mut ByteStream<'_>) {
        stream.skip_line();
    }
}
