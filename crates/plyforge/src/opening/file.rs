//! A book's file, which is text.

use std::fmt;
use std::io::Read;

use plyforge_game::text::excerpt;
use plyforge_input::Lines;
use plyforge_search::Score;

use super::book::{Book, BookError, StoredMove};
use crate::Game;

const KIND: &str = "plyforge-book";
const VERSION: &str = "1";
/// The last line, without which a file that is cut short could pass for whole.
const END: &str = "end";
const FINAL: &str = "final";

impl fmt::Display for Book {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{KIND} {VERSION}\ngame {}", self.game)?;
        self.roots.iter().try_for_each(|root| writeln!(formatter, "root {root}"))?;
        for (key, moves) in &self.entries {
            write!(formatter, "{key:016x}")?;
            for (at, StoredMove { mv, score, depth, is_final }) in moves.iter().enumerate() {
                write!(formatter, "{} {mv} {score} {depth}", if at == 0 { "" } else { "," })?;
                if *is_final {
                    write!(formatter, " {FINAL}")?;
                }
            }
            writeln!(formatter)?;
        }
        writeln!(formatter, "{END}")
    }
}

fn read_move(text: &str) -> Option<StoredMove> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let ([mv, score, depth] | [mv, score, depth, FINAL]) = words[..] else { return None };
    let score = score.parse().ok().filter(|&it| Score::estimate(it).get() == it)?;
    let depth = depth.parse::<u16>().ok()?.into();
    Some(StoredMove { mv: mv.to_owned(), score, depth, is_final: words.len() == 4 })
}

/// How far a file has been read.
enum Reading {
    Nothing,
    Header,
    Entries(Book),
    Whole(Book),
}

impl Reading {
    fn after_line(self, line: &str) -> Result<Self, String> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(match (self, word, rest.trim()) {
            (Self::Nothing, KIND, VERSION) => Self::Header,
            (Self::Nothing, KIND, other) => {
                let other = excerpt(other);
                return Err(format!("it has format version {other}; this program reads {VERSION}"));
            }
            (Self::Nothing, ..) => return Err(format!("a book starts with `{KIND} {VERSION}`")),
            (Self::Header, "game", name) => {
                Self::Entries(Book::new(&name.parse::<Game>().map_err(|it| it.to_string())?))
            }
            (Self::Header, ..) => return Err("`game` and its name must come here".to_owned()),
            (Self::Entries(book), END, "") => Self::Whole(book),
            (Self::Entries(mut book), "root", text) => {
                book.roots.push(book.game.position(text).map_err(|it| it.to_string())?);
                Self::Entries(book)
            }
            (Self::Entries(mut book), key, moves) => {
                let key = u64::from_str_radix(key, 16).ok().filter(|_| key.len() == 16);
                let (key, moves) = key
                    .zip(moves.split(',').map(read_move).collect())
                    .ok_or("this is not a key followed by moves, each with its value and depth")?;
                if book.entries.insert(key, moves).is_some() {
                    return Err("this position has been given before".to_owned());
                }
                Self::Entries(book)
            }
            (Self::Whole(_), ..) => return Err(format!("nothing may follow `{END}`")),
        })
    }
}

impl Book {
    /// No book's file is longer.
    pub const MAX_BYTES: u64 = 64 << 20;

    /// Reads a book's file.
    pub fn read(source: impl Read) -> Result<Self, BookError> {
        let (mut source, mut reading) = (source.take(Self::MAX_BYTES + 1), Ok(Reading::Nothing));
        for line in Lines::new(&mut source) {
            let line = line.map_err(BookError::new)?;
            reading = match (reading, line.text) {
                (Ok(so_far), Ok(text)) if text.is_empty() || text.starts_with('#') => Ok(so_far),
                (Ok(so_far), Ok(text)) => so_far.after_line(&text),
                (_, Err(too_long)) => Err(too_long.to_string()),
                (fault, _) => fault,
            }
            .map_err(|why| format!("line {}: {why}", line.number));
            if reading.is_err() {
                break;
            }
        }
        match reading {
            _ if source.limit() == 0 => Err(Self::too_long()),
            Ok(Reading::Whole(book)) => Ok(book),
            Ok(Reading::Nothing) => Err(BookError::new("it is empty")),
            Ok(_) => Err(BookError::new(format!("it is cut short: its last line is not `{END}`"))),
            Err(why) => Err(BookError::new(why)),
        }
    }

    fn too_long() -> BookError {
        BookError::new(format!("a book may have up to {} MB", Self::MAX_BYTES >> 20))
    }

    /// Reads the file at `path`.
    #[cfg(feature = "native")]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self, BookError> {
        Self::read(std::fs::File::open(path).map_err(BookError::new)?)
    }

    /// Replaces or creates the file at `path` in one step.
    #[cfg(feature = "native")]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<(), BookError> {
        let text = self.to_string();
        if text.len() as u64 > Self::MAX_BYTES {
            return Err(Self::too_long());
        }
        let write = |file: &mut std::fs::File| std::io::Write::write_all(file, text.as_bytes());
        plyforge_files::replace(path.as_ref(), write).map_err(BookError::new)
    }

    /// The XXH3 hash of its file, in hexadecimal.
    pub fn digest(&self) -> String {
        format!("{:032x}", xxhash_rust::xxh3::xxh3_128(self.to_string().as_bytes()))
    }
}
