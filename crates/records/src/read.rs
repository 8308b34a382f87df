//! Reading a file of games, whatever its format.

use std::fmt;
use std::io::{self, Read};

use plyforge_registry::Game;

use crate::detect;
use crate::limits::TOO_LONG;
use crate::options::ReadOptions;
use crate::parser::{ParseError, Parser};
use crate::raw::RawRecord;
use crate::stream::ByteStream;
use crate::tree::Record;
use crate::validate::validate;

/// A game that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its place in the file, from 1.
    pub number: usize,
    /// The game.
    pub record: Record,
    /// What the file got wrong, such as a result that the board contradicts.
    pub warnings: Vec<String>,
}

/// Why a game cannot be read. Reading goes on only after [`ReadError::Game`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// One game is bad.
    #[error("game {number}: {reason}")]
    #[non_exhaustive]
    Game {
        /// Its place in the file, from 1.
        number: usize,
        /// What is wrong, and at which move.
        reason: String,
    },
    /// The file names no game, and its moves are legal in several.
    #[error("the moves are legal in {}", .games.join(" and in "))]
    #[non_exhaustive]
    Ambiguous {
        /// The games, with their keys.
        games: Vec<String>,
    },
    /// The file, or the rest of it, holds no games.
    #[error("{reason}")]
    #[non_exhaustive]
    File {
        /// Why.
        reason: String,
    },
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The games of a file, one at a time. The format is told from the content.
///
/// Text is UTF-8 unless a byte-order mark, or a declaration in SGF or XML, says otherwise. One game
/// may take up 16 MB and have 100,000 moves, in variations nested 10,000 deep.
pub struct Reader<'a> {
    stream: ByteStream<'a>,
    /// The parser, or why the file has none; `None` once there is no more to read.
    parser: Option<Result<Box<dyn Parser>, String>>,
    game: Option<Game>,
    count: usize,
}

/// Reads `input` as the options say.
pub fn reader<'a>(input: impl Read + Send + 'a, options: ReadOptions) -> Reader<'a> {
    let mut stream = ByteStream::new(Box::new(input), options.encoding);
    let parser = Some(detect::parser(&mut stream, &options));
    Reader { stream, parser, game: options.game, count: 0 }
}

impl<'a> Reader<'a> {
    /// Reads `input`. `game` is for records that name no game, and its keys overrule the file's.
    pub fn new(input: impl Read + Send + 'a, game: Option<Game>) -> Self {
        reader(input, ReadOptions { game, ..ReadOptions::default() })
    }

    /// The line on which the game last read starts, from 1; `None` in a binary file.
    pub fn line(&self) -> Option<u64> {
        Some(self.stream.game_line()).filter(|&line| line > 0)
    }

    fn check(&self, raw: RawRecord) -> Result<(Record, Vec<String>), String> {
        match self.stream.failed_encoding() {
            Some(encoding) if raw.contains(char::REPLACEMENT_CHARACTER) => Err(format!(
                "its text is not {}; choose its encoding (--encoding latin1, gbk or the like)",
                encoding.name()
            )),
            _ => validate(raw, self.game.as_ref()),
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut parser = match self.parser.take()? {
            Ok(parser) => parser,
            Err(reason) => return Some(Err(ReadError::File { reason })),
        };
        // Left until now, so that the refusal did not wait for the game's end.
        if self.stream.is_game_too_long() {
            parser.skip_game(&mut self.stream);
        }
        self.stream.start_game();
        let parsed = parser.next(&mut self.stream);
        if !matches!(parsed, Ok(Some(_)))
            && let Some(error) = self.stream.take_error()
        {
            return Some(Err(error.into()));
        }
        let checked = match parsed {
            _ if self.stream.is_game_too_long() => Err(TOO_LONG.to_owned()),
            Ok(None) if self.count > 0 => return None,
            Ok(None) => return Some(Err(ReadError::File { reason: "it holds no game".into() })),
            Err(ParseError::File(reason)) => return Some(Err(ReadError::File { reason })),
            Err(ParseError::Ambiguous(games)) => return Some(Err(ReadError::Ambiguous { games })),
            Err(ParseError::Game(reason)) => Err(reason),
            Ok(Some(raw)) => self.check(raw),
        };
        self.parser = Some(Ok(parser));
        self.count += 1;
        let number = self.count;
        Some(match checked {
            Ok((record, warnings)) => Ok(Entry { number, record, warnings }),
            Err(reason) => Err(ReadError::Game { number, reason }),
        })
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Reader").field("games_read", &self.count).finish_non_exhaustive()
    }
}
