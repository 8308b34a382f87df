//! The match file: a record a line, appended as each game ends.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use plyforge_input::{Lines, MAX_LINE_BYTES};

use crate::standings::OTHER_MATCH;
use crate::{Error, Plan, Record};

/// A written line survives our death at once, and the machine's once it is synced.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);
/// How every line that we write starts.
const LINE_START: &str = "{\"format\":";

/// What a match file holds.
#[derive(Default)]
pub struct Reading {
    /// Its games, with their line numbers.
    pub records: Vec<(u64, Record)>,
    /// What is wrong with each line that is not a game.
    pub faults: Vec<String>,
    /// Whether it ends in part of a line, as a run that was killed may leave it.
    pub is_torn: bool,
}

/// Reads a match file, which may be in use.
pub fn read_journal(path: &Path) -> Result<Reading, Error> {
    File::open(path)
        .and_then(read)
        .map_err(|error| Error::Setup(format!("cannot read {path:?}: {error}")))
}

fn read(source: impl Read) -> io::Result<Reading> {
    let mut reading = Reading::default();
    for line in Lines::new(source) {
        let line = line?;
        let text = line.text.as_deref().map_err(|_| "is longer than 1 MB".to_owned());
        // A power cut can leave zeros where the end of the file should be.
        let text = text.map(|text| text.trim_end_matches('\0'));
        if text == Ok("") {
            continue;
        }
        reading.is_torn = text.as_deref().is_ok_and(is_cut_short);
        match text.and_then(Record::read) {
            Ok(record) => reading.records.push((line.number, record)),
            Err(fault) => reading.faults.push(format!("line {} {fault}", line.number)),
        }
    }
    if reading.is_torn {
        reading.faults.pop();
    }
    Ok(reading)
}

fn is_cut_short(line: &str) -> bool {
    let is_ours = line.starts_with(LINE_START) || LINE_START.starts_with(line);
    is_ours && serde_json::from_str::<serde::de::IgnoredAny>(line).is_err_and(|it| it.is_eof())
}

/// A match file open for appending, which no other run can write to meanwhile.
pub struct Journal {
    file: File,
    path: PathBuf,
    synced: Instant,
}

impl Journal {
    /// Opens a file that is new or empty.
    pub fn create(path: &Path) -> Result<Self, Error> {
        // Holding a pipe open for reading too would hide that its reader has gone.
        let journal = Self::open(path, File::options().read(false))?;
        if journal.file.metadata().is_ok_and(|it| it.len() > 0) {
            let hint = "name another file, or add --resume to the command that began it";
            return Err(Error::Setup(format!("{path:?} is not empty; {hint}")));
        }
        Ok(journal)
    }

    /// Opens a file of this match, if there is one, and gives its games. A file that holds
    /// anything else is refused untouched.
    pub fn resume(path: &Path, plan: &Plan) -> Result<(Self, Vec<Record>), Error> {
        let mut journal = Self::open(path, File::options().read(true))?;
        let refuse = |fault: String| Error::Setup(format!("cannot resume {path:?}: {fault}"));
        if !journal.file.metadata().is_ok_and(|it| it.is_file()) {
            return Err(refuse("it is not a regular file".to_owned()));
        }
        let reading = read(&journal.file).map_err(|error| refuse(error.to_string()))?;
        if let Some(fault) = reading.faults.into_iter().next() {
            return Err(refuse(fault));
        }
        if let Some((line, _)) = reading.records.iter().find(|it| it.1.context.id != plan.id()) {
            return Err(refuse(format!("line {line} {OTHER_MATCH}")));
        }
        journal.mend_ending(reading.is_torn).map_err(|error| refuse(error.to_string()))?;
        Ok((journal, reading.records.into_iter().map(|(_, record)| record).collect()))
    }

    fn open(path: &Path, options: &mut OpenOptions) -> Result<Self, Error> {
        // Not in append mode, in which Windows cannot cut a torn line off. The lock does its job.
        let file = options.write(true).create(true).truncate(false).open(path);
        let file = file.map_err(|error| Error::Setup(format!("cannot open {path:?}: {error}")))?;
        // Some cluster file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::Setup(format!("{path:?} is in use by another match")));
        }
        Ok(Self { file, path: path.to_owned(), synced: Instant::now() })
    }

    /// Leaves the file ending in a whole line, with the cursor after it.
    fn mend_ending(&mut self, is_torn: bool) -> io::Result<()> {
        let start = self.file.metadata()?.len().saturating_sub(2 * MAX_LINE_BYTES as u64);
        let mut tail = Vec::new();
        self.file.seek(SeekFrom::Start(start))?;
        self.file.read_to_end(&mut tail)?;
        if tail.starts_with(b"\xff\xfe") || tail.windows(2).any(|bytes| bytes == b"\0\"") {
            return Err(io::Error::other("it is in UTF-16; save it as UTF-8"));
        }
        let is_padding = |byte: &u8| *byte == 0 || byte.is_ascii_whitespace();
        let mut kept = tail.iter().rposition(|byte| !is_padding(byte)).map_or(0, |at| at + 1);
        if is_torn {
            kept = tail[..kept].iter().rposition(|byte| b"\r\n".contains(byte)).unwrap_or(0);
        }
        self.file.set_len(start + kept as u64)?;
        if self.file.seek(SeekFrom::End(0))? > 0 {
            self.file.write_all(b"\n")?;
        }
        Ok(())
    }

    /// Writes a game, in one piece.
    pub fn append(&mut self, record: &Record) -> Result<(), Error> {
        let line = serde_json::to_string(record).map_err(io::Error::other);
        line.and_then(|line| self.file.write_all((line + "\n").as_bytes()))
            .map_err(|error| Error::Running(format!("cannot write {:?}: {error}", self.path)))?;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            // Pipes and devices cannot be synced.
            let _ = self.file.sync_data();
            self.synced = Instant::now();
        }
        Ok(())
    }
}
