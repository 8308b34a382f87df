//! The file that finished games are appended to.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use plyforge::Position;
use plyforge::record::{Format, Record};

const ENDINGS: &str = ".jsonl, .txt, .moves, .sgf, .ggf, .pgn, .obf, .psq or .sav";

pub struct GameLog {
    path: PathBuf,
    format: Format,
}

impl GameLog {
    /// Refuses now, and not after the game, a file that cannot take the game played from `start`.
    pub fn open(path: &Path, start: &Position) -> Result<Self, String> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = match ending.as_str() {
            "json" | "ndjson" => Some(Format::Jsonl),
            "txt" | "log" => Some(Format::Moves),
            // A diagram cannot be added to.
            ending => ending.parse().ok().filter(|&format| format != Format::Svg),
        };
        let format = format.ok_or_else(|| {
            format!("the name {path:?} suggests no format for a log; end it in {ENDINGS}")
        })?;
        let log = Self { path: path.to_owned(), format };
        let sample = if format == Format::Sav { played_out(start) } else { start.clone() };
        Record::new(&sample).write(format).map_err(|error| log.refusal(&error))?;
        log.file().map_err(|error| log.refusal(&error))?;
        Ok(log)
    }

    pub fn append(&self, record: &Record) -> Result<(), String> {
        let text = record.write(self.format).map_err(|error| self.refusal(&error))?.text;
        let write = || {
            let mut file = self.file()?;
            let gap = if ends_in_mid_line(&mut file)? { "\n" } else { "" };
            // One write, so that the games of boards that share a log do not mingle.
            file.write_all(format!("{gap}{text}").as_bytes())
        };
        write().map_err(|error| self.refusal(&error))
    }

    fn file(&self) -> io::Result<File> {
        OpenOptions::new().read(true).append(true).create(true).open(&self.path)
    }

    fn refusal(&self, cause: &dyn std::error::Error) -> String {
        format!("cannot log the game in {:?}: {cause}", self.path)
    }
}

/// Some end of the game, for a format that takes only finished ones.
fn played_out(start: &Position) -> Position {
    let mut position = start.clone();
    while let Some([mv, ..]) = position.legal_moves().as_deref()
        && position.play(mv).is_ok()
    {}
    position
}

fn ends_in_mid_line(file: &mut File) -> io::Result<bool> {
    if file.metadata()?.len() == 0 {
        return Ok(false);
    }
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    Ok(last != *b"\n")
}
