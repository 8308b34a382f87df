//! The games of record files, with their faults reported on the way.

use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};

use plyforge::Game;
use plyforge::record::{Entry, Format, ReadError, Reader, Record};
use plyforge_records::{ReadOptions, TextEncoding};

use crate::failure::Failure;
use crate::json::Refusal;
use crate::output;

#[derive(clap::Args)]
pub struct Records {
    /// Files of games in any format, - for standard input, or a list of moves with --game
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The game, for a record that names none; its keys overrule the record's
    #[arg(long)]
    game: Option<Game>,
    /// Take only the Nth game; the count runs on through the files
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    number: Option<u64>,
    /// The encoding of text that is not UTF-8, such as latin1 or gbk; also that of --to lib
    #[arg(long, value_name = "NAME")]
    encoding: Option<TextEncoding>,
    /// Let a list of moves run on to the next blank line
    #[arg(long)]
    join_lines: bool,
}

/// The games met so far, in all files.
#[derive(Default)]
struct GameCounts {
    read: u64,
    refused: u64,
}

/// The reason for refusing one game, inside that for giving up.
type Taken = Result<Result<(), String>, Failure>;

fn has_extension(path: &Path, accepts: impl Fn(&str) -> bool) -> bool {
    path.extension().and_then(|it| it.to_str()).is_some_and(accepts)
}

impl Records {
    /// The games of these files, for a command that has flags of its own.
    pub fn of(files: &[PathBuf], game: &Game) -> Self {
        let (files, game) = (files.to_vec(), Some(game.clone()));
        Self { files, game, number: None, encoding: None, join_lines: false }
    }

    fn options(&self) -> ReadOptions {
        let (game, encoding, join_lines) = (self.game.clone(), self.encoding, self.join_lines);
        ReadOptions { game, encoding, join_lines, ..ReadOptions::default() }
    }

    /// The moves given in place of files, if they are.
    fn pasted(&self) -> Option<String> {
        // A mistyped name must not be read as moves.
        let is_word = |it: &str| !it.is_empty() && it.chars().all(|it| it.is_ascii_alphabetic());
        let is_file = |path: &PathBuf| {
            path.as_os_str() == "-" || path.exists() || has_extension(path, is_word)
        };
        let words: Option<Vec<&str>> = self.files.iter().map(|it| it.to_str()).collect();
        words
            .filter(|_| self.game.is_some() && self.files.first().is_some_and(|it| !is_file(it)))
            .map(|it| it.join(" "))
    }

    fn open(&self, path: &Path) -> Result<Reader<'static>, Failure> {
        if let Some(text) = self.pasted() {
            // The arguments are text already.
            let options = ReadOptions { encoding: None, ..self.options() };
            let open = || plyforge_records::reader(Cursor::new(text.clone()), options.clone());
            return match open().next() {
                Some(Ok(_)) => Ok(open()),
                Some(Err(ReadError::Game { reason, .. })) => Err(Failure::Usage(reason)),
                _ => Err(Failure::Usage(format!("{path:?} is neither a file nor a list of moves"))),
            };
        } else if path.as_os_str() == "-" {
            return Ok(plyforge_records::reader(io::stdin(), self.options()));
        }
        plyforge_records::open(path, self.options()).map_err(|error| {
            let hint = match path.extension() {
                None if error.kind() == ErrorKind::NotFound => {
                    "; if it is a list of moves, name the game with --game"
                }
                _ => "",
            };
            Failure::Usage(format!("cannot read {path:?}: {error}{hint}"))
        })
    }

    /// The files to read. WTHOR's name files are read with the games beside them.
    fn paths(&self) -> Vec<&Path> {
        let is = |path: &Path, names: &[&str]| {
            has_extension(path, |it| names.contains(&&*it.to_ascii_lowercase()))
        };
        let has_wthor = self.files.iter().any(|path| is(path, &["wtb"]));
        let paths = self.files.iter().map(PathBuf::as_path);
        let count = if self.pasted().is_some() { 1 } else { self.files.len() };
        paths.filter(|path| !(has_wthor && is(path, &["jou", "trn"]))).take(count).collect()
    }

    /// Calls `take` for each game asked for. Its inner error is the reason for refusing one.
    ///
    /// With `as_json` a bad game also has its place in the output.
    pub fn each(&self, as_json: bool, mut take: impl FnMut(Entry) -> Taken) -> Result<(), Failure> {
        let (paths, mut counts, mut bad_files) = (self.paths(), GameCounts::default(), 0);
        for &path in &paths {
            let prefix = if paths.len() > 1 { format!("{path:?}: ") } else { String::new() };
            let read = match self.open(path) {
                Ok(reader) => {
                    self.each_in(reader, (path, &prefix), as_json, &mut counts, &mut take)?
                }
                Err(failure) => Err(failure),
            };
            match read {
                // The other files are still read, unless this one's games would have been counted.
                Err(Failure::Usage(error) | Failure::Running(error))
                    if paths.len() > 1 && self.number.is_none() =>
                {
                    output::aside(&format!("error: {error}"));
                    bad_files += 1;
                }
                read => read?,
            }
            if self.number == Some(counts.read) {
                break;
            }
        }
        if let Some(number) = self.number.filter(|&number| number > counts.read) {
            let holder = if paths.len() > 1 { "the files have" } else { "the file has" };
            return Err(Failure::Usage(format!(
                "there is no game {number}; {holder} {}",
                counts.read
            )));
        }
        Failure::unless_none_refused(bad_files, "file")?;
        Failure::unless_none_refused(counts.refused, "game")
    }

    /// The inner error ends this file alone. `prefix` starts each message.
    fn each_in(
        &self,
        mut reader: Reader<'_>,
        (path, prefix): (&Path, &str),
        as_json: bool,
        counts: &mut GameCounts,
        take: &mut impl FnMut(Entry) -> Taken,
    ) -> Result<Result<(), Failure>, Failure> {
        while self.number != Some(counts.read)
            && let Some(entry) = reader.next()
        {
            let number = counts.read + 1;
            let refuse = |error: &str| match as_json {
                true => output::json(&Refusal { error, line: reader.line(), number: Some(number) }),
                false => Ok(()),
            };
            let is_wanted = self.number.is_none_or(|it| it == number);
            let taken = match entry {
                Ok(_) | Err(ReadError::Game { .. }) if !is_wanted => Ok(()),
                Ok(mut entry) => {
                    for warning in &entry.warnings {
                        output::warn(&format!("{prefix}game {number}: {warning}"));
                    }
                    entry.number = number as usize;
                    take(entry)?
                }
                Err(ReadError::Game { reason, .. }) => Err(reason),
                Err(error @ ReadError::Ambiguous { .. }) => {
                    let error = format!("{prefix}{error}; say which with --game");
                    return refuse(&error).map(|()| Err(Failure::Usage(error)));
                }
                Err(error) => {
                    let error = format!("cannot read {path:?}: {error}");
                    return refuse(&error).map(|()| Err(Failure::Running(error)));
                }
            };
            counts.read = number;
            if let Err(reason) = taken {
                counts.refused += 1;
                let line = reader.line().map(|line| format!(", line {line}")).unwrap_or_default();
                output::aside(&format!("error: {prefix}game {number}{line}: {reason}"));
                refuse(&format!("{prefix}{reason}"))?;
            }
        }
        Ok(Ok(()))
    }

    pub fn printer(&self, format: Format) -> Printer {
        Printer::new(format, self.encoding)
    }
}

/// Prints records in one format, and says once what that has no place for.
pub struct Printer {
    format: Format,
    encoding: Option<TextEncoding>,
    told: Vec<&'static str>,
    count: usize,
}

impl Printer {
    pub fn new(format: Format, encoding: Option<TextEncoding>) -> Self {
        Self { format, encoding, told: Vec::new(), count: 0 }
    }

    pub fn holds_one(format: Format) -> bool {
        matches!(format, Format::Svg | Format::Lib)
    }

    /// The inner error is the reason for refusing the game.
    pub fn print(&mut self, record: &Record) -> Taken {
        let format = self.format;
        if Self::holds_one(format) && self.count > 0 {
            return Err(Failure::Running(format!(
                "{format} holds one game, and there are more; choose with --number"
            )));
        }
        let written = match plyforge_records::write_encoded(record, format, self.encoding) {
            Ok(written) => written,
            Err(error) => return Ok(Err(error.to_string())),
        };
        self.count += 1;
        let fresh: Vec<_> =
            written.left_out.iter().copied().filter(|it| !self.told.contains(it)).collect();
        if !fresh.is_empty() {
            let what = fresh.join(", ");
            output::warn(&format!("{format} has no place for these, so they are left out: {what}"));
            self.told.extend(fresh);
        }
        output::write_bytes(written.bytes()).map(Ok)
    }
}
