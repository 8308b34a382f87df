//! The folder of saved games, with one `NAME.jsonl` for each.

use std::fs::{self, DirEntry, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use plyforge_files::Readers;

use crate::clock::Timestamp;
use crate::id::GameId;
use crate::library::Library;
use crate::store::{GameStore, StoreError, Version};

const EXTENSION: &str = "jsonl";
/// More than a record may take up.
const MAX_FILE_MB: u64 = 32;
/// By this age, a temporary file that its writer did not lock is surely abandoned.
const LEFTOVER_AGE: Duration = Duration::from_hours(24);

/// The native [`GameStore`]. The folder is made when the first game is saved.
#[derive(Clone, Debug, Default)]
pub struct GameFolder {
    /// `None` on a system that gives the user no data folder.
    path: Option<PathBuf>,
}

impl GameFolder {
    /// `games` in `PLYFORGE_HOME`, or in the user's data folder.
    pub fn from_env() -> Self {
        let home = std::env::var_os("PLYFORGE_HOME").filter(|it| !it.is_empty());
        let usual = || Some(directories::ProjectDirs::from("", "", "plyforge")?.data_dir().into());
        Self { path: home.map(PathBuf::from).or_else(usual).map(|it| it.join("games")) }
    }

    /// The games in `path`, which need not exist.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()) }
    }

    /// This folder of games, with those of the studies and of what is deleted, which lie beside it.
    pub fn library(&self) -> Library<Self> {
        let home = self.path.as_deref().and_then(Path::parent);
        Library::new(|name| match name {
            "games" => self.clone(),
            name => Self { path: home.map(|it| it.join(name)) },
        })
    }

    /// Where the games are.
    pub fn path(&self) -> Result<&Path, StoreError> {
        let missing = || "there is no data folder; set PLYFORGE_HOME".to_owned();
        self.path.as_deref().ok_or_else(|| StoreError::Unavailable(missing()))
    }

    fn file(&self, id: &GameId) -> Result<PathBuf, StoreError> {
        Ok(self.path()?.join(format!("{id}.{EXTENSION}")))
    }

    /// Keeps other writers out until the result is dropped. The games' own files cannot carry the
    /// lock, since saving replaces them. It lies beside the folder, which so holds only games.
    fn lock(&self) -> Result<File, StoreError> {
        let folder = self.path()?;
        let real = fs::create_dir_all(folder).and_then(|()| folder.canonicalize());
        let path = real.map_err(failed("write", folder))?.with_added_extension("lock");
        let file = File::options().create(true).truncate(false).write(true).open(&path);
        file.and_then(|file| file.lock().map(|()| file)).map_err(failed("write", &path))
    }

    fn refused(&self, action: &str, id: &GameId, cause: io::Error) -> StoreError {
        match cause.kind() {
            ErrorKind::NotFound => StoreError::Missing(id.clone()),
            _ => failed(action, Path::new(&self.location(id)))(cause),
        }
    }
}

fn failed(action: &str, path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    move |cause| StoreError::Unavailable(format!("cannot {action} {}: {cause}", path.display()))
}

/// Removes the temporary files of killed writers. Version 0.1 named them `.tmpXXXXXX`.
fn remove_leftovers(folder: &Path) {
    plyforge_files::remove_leftovers(folder);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let random = name.to_str().and_then(|it| it.strip_prefix(".tmp"));
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if random.is_some_and(|it| it.len() == 6) && age() >= Some(LEFTOVER_AGE) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

impl GameStore for GameFolder {
    fn read(&self, id: &GameId) -> Result<Vec<u8>, StoreError> {
        let (mut bytes, limit) = (Vec::new(), MAX_FILE_MB << 20);
        let read = File::open(self.file(id)?).and_then(|it| it.take(limit).read_to_end(&mut bytes));
        if read.map_err(|cause| self.refused("read", id, cause))? as u64 == limit {
            let reason = format!("it has {MAX_FILE_MB} MB or more");
            return Err(StoreError::Damaged { location: self.location(id), reason });
        }
        Ok(bytes)
    }

    fn write(
        &self,
        id: &GameId,
        bytes: &[u8],
        expected: Option<Version>,
    ) -> Result<(), StoreError> {
        let (path, _lock) = (self.file(id)?, self.lock()?);
        let held = match self.read(id) {
            Err(StoreError::Missing(_)) => None,
            held => Some(Version::of(&held?)),
        };
        if held != expected {
            return Err(StoreError::Conflict);
        } else if held.is_none() {
            remove_leftovers(self.path()?);
        }
        plyforge_files::replace_for(Readers::Owner, &path, |file| file.write_all(bytes))
            .map_err(failed("write", &path))
    }

    fn set_modified(&self, id: &GameId, modified: Timestamp) -> Result<(), StoreError> {
        let file = File::options().write(true).open(self.file(id)?);
        let set = file.and_then(|it| it.set_modified(modified.into()));
        set.map_err(|cause| self.refused("write", id, cause))
    }

    fn delete(&self, id: &GameId, expected: Version) -> Result<(), StoreError> {
        let _lock = self.lock()?;
        if Version::of(&self.read(id)?) != expected {
            return Err(StoreError::Conflict);
        }
        fs::remove_file(self.file(id)?).map_err(|cause| self.refused("delete", id, cause))
    }

    fn list(&self) -> Result<Vec<(GameId, Timestamp)>, StoreError> {
        let Some(folder) = &self.path else { return Ok(Vec::new()) };
        remove_leftovers(folder);
        let entries: Vec<DirEntry> = match fs::read_dir(folder).and_then(Iterator::collect) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            entries => entries.map_err(failed("read", folder))?,
        };
        let game = |entry: &DirEntry| {
            let name = entry.file_name();
            let id = name.to_str()?.strip_suffix(EXTENSION)?.strip_suffix('.')?.parse().ok()?;
            let modified = || entry.metadata().ok()?.modified().ok()?.try_into().ok();
            Some((id, modified().unwrap_or_default()))
        };
        let mut games: Vec<(GameId, Timestamp)> = entries.iter().filter_map(game).collect();
        games.sort_unstable_by(|one, other| (other.1, &other.0).cmp(&(one.1, &one.0)));
        Ok(games)
    }

    fn location(&self, id: &GameId) -> String {
        self.file(id).map_or_else(|_| id.to_string(), |path| path.display().to_string())
    }
}
