//! The match file: a record a line, appended as each game ends.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use plyforge_input::{Lines, MAX_LINE_BYTES};

use crate::config::MatchConfig;
use crate::error::MatchError;
use crate::match_game::MatchGame;
use crate::standings::OTHER_MATCH;

/// A written line survives a crash of this process at once, and a power cut once it is synced.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);
/// How every line that we write starts.
const LINE_START: &str = "{\"format\":";

/// Bad lines described for each file, so that the wrong file fills neither memory nor the screen.
const MAX_FAULTS: usize = 5;

/// A game in a match file.
pub struct StoredGame {
    /// Its line's number, from 1.
    pub line: u64,
    /// The line itself, which may have fields that we do not know.
    pub text: String,
    /// What the line says.
    pub game: MatchGame,
}

/// What a match file holds.
#[derive(Default)]
pub struct MatchFileContents {
    /// Its games, in the order of their lines.
    pub games: Vec<StoredGame>,
    /// What is wrong with the first few lines that are not games.
    pub faults: Vec<String>,
    /// The number of lines that are not games.
    pub fault_count: u64,
    /// Whether it ends in part of a line, as a run that was killed may leave it.
    pub is_truncated: bool,
}

/// Reads a match file, which may be in use.
pub fn read_match_file(path: &Path) -> Result<MatchFileContents, MatchError> {
    File::open(path)
        .and_then(read)
        .map_err(|error| MatchError::Setup(format!("cannot read {path:?}: {error}")))
}

fn read(source: impl Read) -> io::Result<MatchFileContents> {
    let mut contents = MatchFileContents::default();
    for line in Lines::new(source) {
        let line = line?;
        let text = line.text.as_deref().map_err(|_| "is longer than 1 MB".to_owned());
        // A power cut can leave zeros where the end of the file should be.
        let text = text.map(|text| text.trim_end_matches('\0'));
        if text == Ok("") {
            continue;
        }
        contents.is_truncated = text.as_deref().is_ok_and(is_cut_short);
        match text.and_then(|text| Ok((MatchGame::read(text)?, text.to_owned()))) {
            Ok((game, text)) => contents.games.push(StoredGame { line: line.number, text, game }),
            Err(fault) => {
                contents.fault_count += 1;
                if contents.faults.len() < MAX_FAULTS {
                    contents.faults.push(format!("line {} {fault}", line.number));
                }
            }
        }
    }
    if contents.is_truncated {
        contents.fault_count -= 1;
        contents.faults.truncate(contents.fault_count.try_into().unwrap_or(MAX_FAULTS));
    }
    Ok(contents)
}

fn is_cut_short(line: &str) -> bool {
    let is_ours = line.starts_with(LINE_START) || LINE_START.starts_with(line);
    is_ours && serde_json::from_str::<serde::de::IgnoredAny>(line).is_err_and(|it| it.is_eof())
}

/// A match file open for appending, which no other run can write to meanwhile.
pub struct MatchFile {
    file: File,
    path: PathBuf,
    synced: Instant,
}

impl MatchFile {
    /// Opens a file that is new or empty.
    pub fn create(path: &Path) -> Result<Self, MatchError> {
        // Holding a pipe open for contents too would hide that its reader has gone.
        let file = Self::open(path, File::options().read(false))?;
        if file.file.metadata().is_ok_and(|it| it.len() > 0) {
            let hint = "name another file, or add --resume to the command that began it";
            return Err(MatchError::Setup(format!("{path:?} is not empty; {hint}")));
        }
        Ok(file)
    }

    /// Opens a file of this match, if there is one, and gives its games. A file that holds
    /// anything else is refused untouched.
    pub fn resume(
        path: &Path,
        config: &MatchConfig,
    ) -> Result<(Self, Vec<StoredGame>), MatchError> {
        let mut file = Self::open(path, File::options().read(true))?;
        let refuse = |fault: String| MatchError::Setup(format!("cannot resume {path:?}: {fault}"));
        if !file.file.metadata().is_ok_and(|it| it.is_file()) {
            return Err(refuse("it is not a regular file".to_owned()));
        }
        let contents = read(&file.file).map_err(|error| refuse(error.to_string()))?;
        if let Some(fault) = contents.faults.into_iter().next() {
            return Err(refuse(fault));
        }
        let is_foreign = |it: &&StoredGame| it.game.context.id != config.id();
        if let Some(StoredGame { line, .. }) = contents.games.iter().find(is_foreign) {
            return Err(refuse(format!("line {line} {OTHER_MATCH}")));
        }
        file.repair_last_line(contents.is_truncated).map_err(|error| refuse(error.to_string()))?;
        Ok((file, contents.games))
    }

    fn open(path: &Path, options: &mut OpenOptions) -> Result<Self, MatchError> {
        // Not in append mode, in which Windows cannot cut a truncated line off. The lock does its job.
        let file = options.write(true).create(true).truncate(false).open(path);
        let file =
            file.map_err(|error| MatchError::Setup(format!("cannot open {path:?}: {error}")))?;
        // Some cluster file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(MatchError::Setup(format!("{path:?} is in use by another match")));
        }
        Ok(Self { file, path: path.to_owned(), synced: Instant::now() })
    }

    /// Leaves the file ending in a whole line, with the cursor after it.
    fn repair_last_line(&mut self, is_truncated: bool) -> io::Result<()> {
        let start = self.file.metadata()?.len().saturating_sub(2 * MAX_LINE_BYTES as u64);
        let mut tail = Vec::new();
        self.file.seek(SeekFrom::Start(start))?;
        self.file.read_to_end(&mut tail)?;
        if tail.starts_with(b"\xff\xfe") || tail.windows(2).any(|bytes| bytes == b"\0\"") {
            return Err(io::Error::other("it is in UTF-16; save it as UTF-8"));
        }
        let is_padding = |byte: &u8| *byte == 0 || byte.is_ascii_whitespace();
        let mut kept = tail.iter().rposition(|byte| !is_padding(byte)).map_or(0, |at| at + 1);
        if is_truncated {
            kept = tail[..kept].iter().rposition(|byte| b"\r\n".contains(byte)).unwrap_or(0);
        }
        self.file.set_len(start + kept as u64)?;
        if self.file.seek(SeekFrom::End(0))? > 0 {
            self.file.write_all(b"\n")?;
        }
        Ok(())
    }

    /// Writes a game.
    pub fn append(&mut self, game: &MatchGame) -> Result<(), MatchError> {
        let line = serde_json::to_string(game).map_err(|it| MatchError::Running(it.to_string()))?;
        self.append_line(line)
    }

    /// Writes a line of another match file, in one piece.
    pub fn append_line(&mut self, line: String) -> Result<(), MatchError> {
        self.file.write_all((line + "\n").as_bytes()).map_err(|error| {
            MatchError::Running(format!("cannot write {:?}: {error}", self.path))
        })?;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            // Pipes and devices cannot be synced.
            let _ = self.file.sync_data();
            self.synced = Instant::now();
        }
        Ok(())
    }
}

impl Drop for MatchFile {
    fn drop(&mut self) {
        let _ = self.file.sync_data();
    }
}
