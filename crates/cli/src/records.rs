//! The games of a record file, with its faults reported on the way.

use std::io::{self, Cursor, ErrorKind};
use std::path::PathBuf;

use plyforge::Game;
use plyforge::record::{Entry, Format, ReadError, Reader};

use crate::failure::Failure;
use crate::json::Refusal;
use crate::output;

#[derive(clap::Args)]
pub struct Records {
    /// A file of games in any format, - for standard input, or a list of moves with --game
    file: PathBuf,
    /// The rest of a list of moves
    #[arg(requires = "game", hide = true)]
    more: Vec<String>,
    /// The game, for a record that names none; its keys overrule the record's
    #[arg(long)]
    game: Option<Game>,
    /// Take only the Nth game of the file
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    number: Option<u64>,
}

impl Records {
    /// The moves given in place of a file, if they are.
    fn pasted(&self) -> Option<String> {
        let first = self.file.to_str().filter(|&it| it != "-" && self.game.is_some())?;
        let words = [first].into_iter().chain(self.more.iter().map(String::as_str));
        // A mistyped name must not be read as moves.
        let has_extension = self.file.extension().and_then(|it| it.to_str()).is_some_and(|it| {
            !it.is_empty() && it.chars().all(|letter| letter.is_ascii_alphabetic())
        });
        let is_file = self.more.is_empty() && (has_extension || self.file.exists());
        (!is_file).then(|| words.collect::<Vec<_>>().join(" "))
    }

    fn open(&self) -> Result<Reader<'static>, Failure> {
        let (path, game) = (&self.file, self.game.clone());
        if path.as_os_str() == "-" {
            return Ok(Reader::new(io::stdin(), game));
        }
        let Some(text) = self.pasted() else {
            return Reader::open(path, game).map_err(|error| {
                let hint = match path.extension() {
                    None if error.kind() == ErrorKind::NotFound => {
                        "; if it is a list of moves, name the game with --game"
                    }
                    _ => "",
                };
                Failure::Usage(format!("cannot read {path:?}: {error}{hint}"))
            });
        };
        match Reader::new(text.as_bytes(), game.clone()).next() {
            Some(Ok(_)) => Ok(Reader::new(Cursor::new(text.clone()), game)),
            Some(Err(ReadError::Game { reason, .. })) => Err(Failure::Usage(reason)),
            _ => Err(Failure::Usage(format!("{path:?} is neither a file nor a list of moves"))),
        }
    }

    /// Calls `take` for each game asked for. Its inner error is the reason for refusing one.
    ///
    /// With `as_json` a bad game also has its place in the output.
    pub fn each(
        &self,
        as_json: bool,
        mut take: impl FnMut(Entry) -> Result<Result<(), String>, Failure>,
    ) -> Result<(), Failure> {
        let (path, mut count, mut refused) = (&self.file, 0, 0);
        let mut reader = self.open()?;
        while let Some(entry) = reader.next() {
            count += 1;
            let refuse = |error: &str| match as_json {
                true => output::json(&Refusal { error, line: reader.line(), number: Some(count) }),
                false => Ok(()),
            };
            let is_wanted = self.number.is_none_or(|number| number == count);
            let taken = match entry {
                Ok(_) | Err(ReadError::Game { .. }) if !is_wanted => continue,
                Ok(entry) => {
                    for warning in &entry.warnings {
                        output::warn(&format!("game {count}: {warning}"));
                    }
                    take(entry)?
                }
                Err(ReadError::Game { reason, .. }) => Err(reason),
                Err(error @ ReadError::Ambiguous { .. }) => {
                    let error = format!("{error}; say which with --game");
                    return refuse(&error).and(Err(Failure::Usage(error)));
                }
                Err(error) => {
                    let error = format!("cannot read {path:?}: {error}");
                    return refuse(&error).and(Err(Failure::Running(error)));
                }
            };
            if let Err(reason) = taken {
                refused += 1;
                let line = reader.line().map(|line| format!(", line {line}")).unwrap_or_default();
                output::aside(&format!("error: game {count}{line}: {reason}"));
                refuse(&reason)?;
            }
            if self.number.is_some() {
                break;
            }
        }
        match self.number {
            Some(number) if number > count => {
                Err(Failure::Usage(format!("there is no game {number}; the file has {count}")))
            }
            _ => Failure::unless_none_refused(refused, "game"),
        }
    }
}

/// Prints records in one format, and says once what that has no place for.
pub struct Printer {
    format: Format,
    told: Vec<&'static str>,
    count: usize,
}

impl Printer {
    pub fn new(format: Format) -> Self {
        Self { format, told: Vec::new(), count: 0 }
    }

    /// The inner error is the reason for refusing the game.
    pub fn print(&mut self, entry: &Entry) -> Result<Result<(), String>, Failure> {
        if self.format == Format::Svg && self.count > 0 {
            return Err(Failure::running(
                "svg holds one game, and the file has more; choose with --number",
            ));
        }
        let written = match entry.record.write(self.format) {
            Ok(written) => written,
            Err(error) => return Ok(Err(error.to_string())),
        };
        self.count += 1;
        let fresh: Vec<_> =
            written.left_out.into_iter().filter(|it| !self.told.contains(it)).collect();
        if !fresh.is_empty() {
            let (format, what) = (self.format, fresh.join(", "));
            output::warn(&format!("{format} has no place for these, so they are left out: {what}"));
            self.told.extend(fresh);
        }
        output::write(&written.text).map(Ok)
    }
}
