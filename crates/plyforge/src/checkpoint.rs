//! A file from which a solve goes on after its process has ended.
//!
//! After the header is a line that names the game and the position, and then a snapshot
//! of the transposition table. So a solver's keys and entries are part of the format, which the files in
//! `crates/cli/tests/stored` pin.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use plyforge_search::Stop;
use plyforge_search::framing::{BinaryFormat, FormatError};
use plyforge_search::solve::SnapshotStore;

use crate::Position;

const FORMAT: BinaryFormat = BinaryFormat { kind: *b"PLYSOLVE", version: 1 };
/// No checkpoint is this long, so a file that is need not be read to its end.
const MAX_BYTES: u64 = 200 << 20;
/// How much of another checkpoint's first line is shown.
const SHOWN_CHARS: usize = 300;

/// Why a solve's work cannot be kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The game has no exact solver.
    #[error("{game} has no exact solver, so there is no work to keep in a checkpoint")]
    #[non_exhaustive]
    NoSolver {
        /// The game, with its keys.
        game: String,
    },
    /// The file is something else, is damaged, or is of another solve. It is left as it is.
    #[error("{} cannot be used as the checkpoint: {reason}; name another file", path.display())]
    #[non_exhaustive]
    Unusable {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The system refused to read or write. The last checkpoint written is still whole.
    #[error("cannot keep the checkpoint in {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
}

/// A position to be solved by [`Engine::resume`](crate::Engine::resume), and the file that keeps
/// the work. The file is replaced in one step, so a kill at any moment leaves a whole one.
#[derive(Debug)]
pub struct Checkpoint {
    pub(crate) position: Position,
    path: PathBuf,
    /// The snapshot that the file held, until a solve takes it.
    snapshot: Vec<u8>,
    failure: Option<io::Error>,
}

impl Checkpoint {
    /// Reads the file, or creates it if it is missing or empty.
    pub fn open(path: &Path, position: &Position) -> Result<Self, CheckpointError> {
        if !plyforge_registry::replay(position).has_solver() {
            return Err(CheckpointError::NoSolver { game: position.game().to_string() });
        }
        let mut this = Self {
            position: position.clone(),
            path: path.to_owned(),
            snapshot: Vec::new(),
            failure: None,
        };
        this.snapshot = this.read()?;
        // Better to fail now than after the first stretch of work.
        this.write(&this.snapshot).map_err(|cause| this.failed(cause))?;
        Ok(this)
    }

    /// Ends the use of the file, with an error if a write failed and so stopped the solve.
    pub fn close(mut self) -> Result<(), CheckpointError> {
        self.failure.take().map_or(Ok(()), |cause| Err(self.failed(cause)))
    }

    /// Where one solve saves its work. A failure to write ends it by raising `stop`.
    pub(crate) fn snapshot_store<'a>(&'a mut self, stop: &'a Stop) -> impl SnapshotStore {
        CheckpointStore { checkpoint: self, stop }
    }

    fn failed(&self, cause: io::Error) -> CheckpointError {
        CheckpointError::Io { path: self.path.clone(), cause }
    }

    fn label(&self) -> String {
        format!("{} {}\n", self.position.game(), self.position.setup())
    }

    fn read(&self) -> Result<Vec<u8>, CheckpointError> {
        let unusable =
            |reason: String| CheckpointError::Unusable { path: self.path.clone(), reason };
        match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            Ok(found) if !found.is_file() => return Err(unusable(FormatError::Kind.to_string())),
            Ok(found) if found.len() == 0 => return Ok(Vec::new()),
            _ => {}
        }
        let mut bytes = Vec::new();
        let read = File::open(&self.path).and_then(|it| it.take(MAX_BYTES).read_to_end(&mut bytes));
        read.map_err(|cause| self.failed(cause))?;
        let contents = FORMAT.decode(&bytes).map_err(|why| unusable(why.to_string()))?;
        contents.strip_prefix(self.label().as_bytes()).map(<[u8]>::to_vec).ok_or_else(|| {
            let line = contents.iter().take(SHOWN_CHARS).take_while(|&&byte| byte != b'\n');
            let label: String = line.flat_map(|byte| byte.escape_ascii()).map(char::from).collect();
            unusable(format!("it holds the solve of {label}"))
        })
    }

    fn write(&self, snapshot: &[u8]) -> io::Result<()> {
        let label = self.label();
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(label.as_bytes());
        hasher.update(snapshot);
        let parts = [&FORMAT.header(hasher.finalize()), label.as_bytes(), snapshot];
        plyforge_files::replace(&self.path, |file| {
            parts.iter().try_for_each(|it| file.write_all(it))
        })
    }
}

struct CheckpointStore<'a> {
    checkpoint: &'a mut Checkpoint,
    stop: &'a Stop,
}

impl SnapshotStore for CheckpointStore<'_> {
    fn load(&mut self) -> Vec<u8> {
        match std::mem::take(&mut self.checkpoint.snapshot) {
            // An earlier solve has taken it, and left a later one in the file.
            taken if taken.is_empty() => self.checkpoint.read().unwrap_or_default(),
            snapshot => snapshot,
        }
    }

    fn save(&mut self, snapshot: &[u8]) {
        self.checkpoint.failure = self.checkpoint.write(snapshot).err();
        if self.checkpoint.failure.is_some() {
            self.stop.raise();
        }
    }
}
