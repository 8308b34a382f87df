//! Reading a file of games, whatever its format.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::Record;
use super::formats::{self, Fault, Parser};
use super::source::{Source, TOO_LONG};
use plyforge_registry::Game;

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

/// The games of a file, one at a time. The format and the encoding are told from the content.
///
/// One game may take up 16 MB and have 100,000 moves, in variations nested 10,000 deep.
pub struct Reader<'a> {
    source: Source<'a>,
    /// `None` once there is no more to read.
    parser: Option<Box<dyn Parser>>,
    game: Option<Game>,
    count: usize,
}

impl<'a> Reader<'a> {
    /// Reads `input`. `game` is for records that name no game, and its keys overrule the file's.
    pub fn new(input: impl Read + Send + 'a, game: Option<Game>) -> Self {
        Self::with_path(Box::new(input), game, None)
    }

    /// As [`Reader::new`], and finds the name files that lie beside a WTHOR file.
    pub fn open(path: impl AsRef<Path>, game: Option<Game>) -> io::Result<Self> {
        Ok(Self::with_path(Box::new(File::open(&path)?), game, Some(path.as_ref())))
    }

    /// The line on which the game last read starts, from 1; `None` in a binary file.
    pub fn line(&self) -> Option<u64> {
        Some(self.source.game_line()).filter(|&line| line > 0)
    }

    fn with_path(
        input: Box<dyn Read + Send + 'a>,
        game: Option<Game>,
        path: Option<&Path>,
    ) -> Self {
        let mut source = Source::new(input);
        let parser = Some(formats::recognise(&mut source, game.as_ref(), path));
        Self { source, parser, game, count: 0 }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut parser = self.parser.take()?;
        self.source.start_game();
        let parsed = parser.next(&mut self.source);
        if !matches!(parsed, Ok(Some(_)))
            && let Some(error) = self.source.take_error()
        {
            return Some(Err(error.into()));
        }
        let checked = match parsed {
            Ok(None) if self.count > 0 => return None,
            Ok(None) => return Some(Err(ReadError::File { reason: "it holds no game".into() })),
            Err(Fault::File(reason)) => return Some(Err(ReadError::File { reason })),
            Err(Fault::Ambiguous(games)) => return Some(Err(ReadError::Ambiguous { games })),
            _ if self.source.is_game_too_long() => Err(TOO_LONG.to_owned()),
            Err(Fault::Game(reason)) => Err(reason),
            Ok(Some(draft)) => draft.check(self.game.as_ref()),
        };
        self.parser = Some(parser);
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
