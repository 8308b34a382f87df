//! A text file that only grows, and that several processes take turns to add to.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use plyforge_game::text::excerpt;
use plyforge_input::{Lines, is_padding};

use super::error::SplitError;

const VERSION: &str = "1";
/// The most text in one file.
const MAX_FILE_BYTES: u64 = 256 << 20;
const TOO_LONG: &str = "it is longer than the limit of 256 MB";

/// The line that starts a file of this kind.
pub fn header(kind: &str) -> String {
    format!("{kind} {VERSION}\n")
}

/// Refuses the rest of a header that names another version.
pub fn check_version(text: &str) -> Result<(), SplitError> {
    let reason =
        || format!("the format is version {}, and this program reads {VERSION}", excerpt(text));
    (text == VERSION).then_some(()).ok_or_else(|| SplitError::invalid(reason()))
}

/// A line's first word, and the rest.
pub fn first_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

/// Gives `take` each line but for blank ones and comments. `lines` counts those that it has taken.
pub fn read_lines(
    source: impl Read,
    lines: &mut u64,
    mut take: impl FnMut(&str) -> Result<(), SplitError>,
) -> Result<(), SplitError> {
    let mut source = source.take(MAX_FILE_BYTES + 1);
    for line in Lines::new(&mut source) {
        let text = line.map_err(SplitError::invalid)?.text.map_err(SplitError::invalid);
        let taken = text
            .and_then(|it| if it.is_empty() || it.starts_with('#') { Ok(()) } else { take(&it) });
        taken.map_err(|error| error.at(format!("line {}", *lines + 1)))?;
        *lines += 1;
    }
    if source.limit() == 0 { Err(SplitError::invalid(TOO_LONG)) } else { Ok(()) }
}

/// Whoever reads or appends must hold the folder's lock.
#[derive(Debug)]
pub struct Journal {
    path: PathBuf,
    /// What has been read, and the lines in it.
    seen: Vec<u8>,
    lines: u64,
}

impl Journal {
    pub fn new(path: PathBuf) -> Self {
        Self { path, seen: Vec::new(), lines: 0 }
    }

    fn fault(&self, source: io::Error) -> SplitError {
        SplitError::Io { path: self.path.clone(), source }
    }

    /// Gives `take` the lines that are new since the last call. A file that is missing has none.
    ///
    /// A last line that has no end and is refused was cut short by a crash. It is passed over, and
    /// the next append replaces it.
    pub fn read_new(
        &mut self,
        mut take: impl FnMut(&str) -> Result<(), SplitError>,
    ) -> Result<(), SplitError> {
        let place = format!("{:?}", self.path);
        let refuse = |reason| Err(SplitError::invalid(reason).at(&place));
        if fs::metadata(&self.path).is_ok_and(|it| it.len() > MAX_FILE_BYTES) {
            return refuse(TOO_LONG);
        }
        let bytes = match fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read.map_err(|error| self.fault(error))?,
        };
        let Some(new) = bytes.strip_prefix(&self.seen[..]) else {
            return refuse("it was rewritten while in use; start again");
        };
        let Ok(new) = str::from_utf8(new) else { return refuse("it must be saved as UTF-8") };
        let (whole, last) = new.split_at(new.rfind(['\n', '\r']).map_or(0, |at| at + 1));
        let mut lines = self.lines;
        read_lines(whole.as_bytes(), &mut lines, &mut take).map_err(|it| it.at(&place))?;
        self.seen.extend(whole.as_bytes());
        self.lines = lines;
        match read_lines(last.as_bytes(), &mut lines, take).map_err(|it| it.at(&place)) {
            Ok(()) => self.seen.extend(last.as_bytes()),
            // A file of one strange line is somebody else's.
            Err(SplitError::Invalid { .. }) if self.lines > 0 => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Whether nothing but space has been read.
    pub fn is_empty(&self) -> bool {
        String::from_utf8_lossy(&self.seen).chars().all(is_padding)
    }

    /// Adds whole lines after those read, and syncs them. The next read gives them.
    pub fn append(&self, lines: &str) -> Result<(), SplitError> {
        if lines.is_empty() {
            return Ok(());
        } else if (self.seen.len() + lines.len()) as u64 >= MAX_FILE_BYTES {
            return Err(self.fault(io::Error::other("it would pass the limit of 256 MB")));
        }
        let start = if self.seen.last().is_none_or(|&it| it == b'\n') { "" } else { "\n" };
        let write = || {
            let mut file =
                File::options().write(true).create(true).truncate(false).open(&self.path)?;
            file.set_len(self.seen.len() as u64)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all([start, lines].concat().as_bytes())?;
            file.sync_data()
        };
        write().map_err(|error| self.fault(error))
    }
}
