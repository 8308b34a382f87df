//! The folder of saved games.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use plyforge::record::{Format, ReadError, Reader, WriteError};

use crate::{GameId, SavedGame};

const EXTENSION: &str = "jsonl";

/// Why a game cannot be saved, loaded or deleted.
#[derive(Debug, thiserror::Error)]
pub enum ShelfError {
    /// No game has this name.
    #[error("there is no saved game {0}")]
    Missing(GameId),
    /// The file is not one saved game.
    #[error("{} is damaged: {reason}", .path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The game is beyond the limits of a record.
    #[error("the game cannot be saved: {0}")]
    TooLarge(#[from] WriteError),
    /// The system refused.
    #[error("cannot {action} {}: {cause}", .path.display())]
    Io {
        /// What was tried: `write`.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
}

/// One file of a shelf.
#[derive(Debug)]
pub struct Listed {
    /// Its name.
    pub id: GameId,
    /// When it was last saved.
    pub modified: SystemTime,
    /// The game, or why it cannot be read.
    pub game: Result<SavedGame, ShelfError>,
}

/// A folder with one `ID.jsonl` for each game. It is made when the first game is saved.
#[derive(Clone, Debug)]
pub struct Shelf {
    folder: PathBuf,
}

impl Shelf {
    /// `games` in `PLYFORGE_HOME`, or in the user's data folder; `None` if there is neither.
    pub fn default_folder() -> Option<PathBuf> {
        let moved = std::env::var_os("PLYFORGE_HOME").filter(|it| !it.is_empty());
        let parent = match moved {
            Some(home) => PathBuf::from(home),
            None => directories::ProjectDirs::from("", "", "plyforge")?.data_dir().to_owned(),
        };
        Some(parent.join("games"))
    }

    /// The shelf in `folder`, which need not exist.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// Where the games are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The file that holds a game, or would.
    pub fn path(&self, id: &GameId) -> PathBuf {
        self.folder.join(format!("{id}.{EXTENSION}"))
    }

    /// A name that no game has.
    pub fn fresh_id(&self) -> GameId {
        loop {
            let id = GameId::random();
            if !self.path(&id).exists() {
                return id;
            }
        }
    }

    /// Writes a game. Whatever happens, the file holds either this game or what it held before.
    pub fn save(&self, id: &GameId, game: &SavedGame) -> Result<(), ShelfError> {
        let (text, path) = (game.to_record().write(Format::Jsonl)?.text, self.path(id));
        let write = || {
            fs::create_dir_all(&self.folder)?;
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            file.write_all(text.as_bytes())?;
            file.as_file().sync_all()?;
            file.persist(&path).map(drop).map_err(|it| it.error)
        };
        write().map_err(|cause| ShelfError::Io { action: "write", path, cause })
    }

    /// Reads a game.
    pub fn load(&self, id: &GameId) -> Result<SavedGame, ShelfError> {
        let damaged = |reason| ShelfError::Damaged { path: self.path(id), reason };
        let mut reader = Reader::open(self.path(id), None).map_err(self.refused("read", id))?;
        let record = match reader.next() {
            Some(Ok(entry)) => entry.record,
            Some(Err(ReadError::Io(cause))) => return Err(self.refused("read", id)(cause)),
            Some(Err(ReadError::Game { reason, .. })) => return Err(damaged(reason)),
            Some(Err(error)) => return Err(damaged(error.to_string())),
            None => return Err(damaged("it holds no game".to_owned())),
        };
        // Saving would drop the others.
        if reader.next().is_some() {
            return Err(damaged("it holds more than one game".to_owned()));
        }
        SavedGame::from_record(record).map_err(damaged)
    }

    /// Every game, the last saved first. Each is read only when the iterator reaches it.
    pub fn list(&self) -> Result<impl Iterator<Item = Listed> + use<'_>, ShelfError> {
        let entries = match fs::read_dir(&self.folder).and_then(Iterator::collect) {
            Ok(entries) => entries,
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            Err(cause) => {
                return Err(ShelfError::Io { action: "read", path: self.folder.clone(), cause });
            }
        };
        let stamp = |entry: &fs::DirEntry| {
            let name = entry.file_name();
            let id = name.to_str()?.strip_suffix(EXTENSION)?.strip_suffix('.')?.parse().ok()?;
            let modified = entry.metadata().and_then(|it| it.modified());
            Some((modified.unwrap_or(SystemTime::UNIX_EPOCH), id))
        };
        let mut files: Vec<(SystemTime, GameId)> = entries.iter().filter_map(stamp).collect();
        files.sort_unstable_by(|one, other| other.cmp(one));
        Ok(files.into_iter().map(|(modified, id)| Listed { game: self.load(&id), id, modified }))
    }

    /// Removes a game, even a damaged one.
    pub fn delete(&self, id: &GameId) -> Result<(), ShelfError> {
        fs::remove_file(self.path(id)).map_err(self.refused("delete", id))
    }

    fn refused(&self, action: &'static str, id: &GameId) -> impl FnOnce(io::Error) -> ShelfError {
        move |cause| match cause.kind() {
            ErrorKind::NotFound => ShelfError::Missing(id.clone()),
            _ => ShelfError::Io { action, path: self.path(id), cause },
        }
    }
}
