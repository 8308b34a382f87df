//! Endgame tables on disk.
//!
//! A table holds the exact value of every position of one rule set with up to some number of
//! stones in play. Only Kalah has them. An [`Engine`](crate::Engine) finds and uses them by itself.
//!
//! ```
//! use plyforge::Stop;
//! use plyforge::tables::Table;
//!
//! let folder = tempfile::tempdir()?;
//! let table = Table::new(folder.path(), &"kalah:capture=empty".parse()?)?;
//! table.build(6, 1, &Stop::new(), |_| {})?;
//! assert_eq!(table.stones(), Some(6));
//! assert!(table.verify().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod file;
mod shelf;

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use plyforge_search::endgame::Plan;

use crate::Game;
pub use build::Progress;
pub(crate) use shelf::Shelf;

/// The environment variable that moves all of Plyforge's files.
const HOME: &str = "PLYFORGE_HOME";
/// The file, in the folder of all tables, that a process locks while it changes any.
const LOCK: &str = "lock";
/// A layer is written under this name, and renamed once it is whole.
const PARTIAL: &str = "partial";

/// Why a table cannot be built or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The game has no tables.
    #[error("{game} has no endgame tables; kalah has")]
    #[non_exhaustive]
    Game {
        /// Its name.
        game: &'static str,
    },
    /// The table would be too large to address.
    #[error("a table of {asked} stones is out of reach; with these rules the most is {most}")]
    #[non_exhaustive]
    Stones {
        /// The stones asked for.
        asked: usize,
        /// The most that are accepted.
        most: usize,
    },
    /// A table is held in memory while it is built, and this one does not fit.
    #[error(
        "building this table takes {megabytes} MB of memory, which cannot be had; ask for fewer stones"
    )]
    #[non_exhaustive]
    Memory {
        /// What it takes.
        megabytes: u64,
    },
    /// A layer is damaged, missing, or not of this table.
    #[error("{} cannot be used: {reason}", path.display())]
    #[non_exhaustive]
    Layer {
        /// The layer's file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The system refused to read or write.
    #[error("cannot {action} {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// What was being done: `read`, `write`.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// Another process is changing the tables.
    #[error("another process is building tables; try again when it has ended")]
    Busy,
    /// The stop was raised.
    #[error("stopped; the finished layers are kept, and building again goes on from them")]
    Stopped,
}

fn failed(action: &'static str, path: &Path) -> impl Fn(io::Error) -> TableError {
    move |cause| TableError::Io { action, path: path.to_owned(), cause }
}

/// Where tables are kept unless told: `tables` in `PLYFORGE_HOME`, or in the user's cache folder.
pub fn default_folder() -> Option<PathBuf> {
    let home = std::env::var_os(HOME).filter(|home| !home.is_empty()).map(PathBuf::from);
    let cache = || Some(directories::ProjectDirs::from("", "", "plyforge")?.cache_dir().to_owned());
    Some(home.or_else(cache)?.join("tables"))
}

/// The tables in a folder, by name.
pub fn list(folder: &Path) -> Result<Vec<Table>, TableError> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect::<io::Result<Vec<_>>>),
    };
    let table = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let game = name.replacen('_', ":", 1).replace('_', ",").replace('-', "=").parse().ok()?;
        Table::new(folder, &game).ok().filter(|table| table.path == entry.path())
    };
    let mut tables: Vec<_> =
        entries.map_err(failed("read", folder))?.into_iter().filter_map(table).collect();
    tables.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(tables)
}

/// The table of one rule set, which need not have been built. It is a folder with a file for each
/// *layer*: the positions with one number of stones in play.
pub struct Table {
    name: String,
    path: PathBuf,
    plan: Box<dyn Plan>,
}

impl Table {
    /// The table for `game` among those in `folder`.
    pub fn new(folder: &Path, game: &Game) -> Result<Self, TableError> {
        let plan = plyforge_registry::replay(&game.start())
            .endgames()
            .ok_or(TableError::Game { game: game.name() })?;
        let name = format!("{}:{}", game.name(), plan.keys());
        Ok(Self { path: folder.join(name.replace([':', ','], "_").replace('=', "-")), name, plan })
    }

    /// The rules that it serves, as a game's name: `kalah:pits=6,capture=standard`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its own folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The size that it has with up to `stones` in play.
    pub fn size(&self, stones: usize) -> Result<u64, TableError> {
        let most = self.plan.last_layer();
        if stones > most {
            return Err(TableError::Stones { asked: stones, most });
        }
        Ok((0..=stones).map(|layer| self.file(layer).size()).sum())
    }

    /// The stones of the last layer on disk, sound or not; `None` if there is none.
    pub fn stones(&self) -> Option<usize> {
        (0..=self.plan.last_layer()).rfind(|&layer| self.file(layer).path.exists())
    }

    /// Reads every layer, and gives the fault of each that is missing, damaged or another table's.
    pub fn verify(&self) -> Vec<TableError> {
        let layers = 0..self.stones().map_or(0, |stones| stones + 1);
        layers
            .filter_map(|layer| self.file(layer).open().and_then(|it| it.finish()).err())
            .collect()
    }

    /// Deletes the layers, and the folder if nothing else is in it.
    pub fn remove(&self) -> Result<(), TableError> {
        let _lock = self.lock()?;
        // From the top, so that what an interruption leaves is still a table.
        let layers = (0..=self.plan.last_layer()).rev().map(|layer| self.file(layer).path);
        for path in layers.chain([self.path.join(PARTIAL)]) {
            match fs::remove_file(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                removed => removed.map_err(failed("remove", &path))?,
            }
        }
        // Whatever else is there is not ours to delete.
        let _ = fs::remove_dir(&self.path);
        Ok(())
    }

    fn file(&self, layer: usize) -> file::LayerFile {
        file::LayerFile::new(&self.path, &self.name, layer, self.plan.layer_bytes(layer))
    }

    /// The right to change tables. It ends when the file is closed, however the process ends.
    fn lock(&self) -> Result<File, TableError> {
        fs::create_dir_all(&self.path).map_err(failed("create", &self.path))?;
        let path = self.path.with_file_name(LOCK);
        let file = File::options().create(true).write(true).truncate(false).open(&path);
        let file = file.map_err(failed("create", &path))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => Err(TableError::Busy),
            Err(TryLockError::Error(cause)) => Err(failed("lock", &path)(cause)),
        }
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Table({})", self.path.display())
    }
}
