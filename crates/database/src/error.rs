//! Why the database cannot be used.

use std::path::PathBuf;

use plyforge_explorer::ExplorerError;

/// Why the database cannot be used. Whatever failed has left it sound.
#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    /// The file cannot be opened as a database.
    #[error("cannot open {path:?}: {reason}")]
    Open {
        /// The file.
        path: PathBuf,
        /// Why.
        reason: String,
    },
    /// The file that was named does not exist.
    #[error("there is no database {0:?}")]
    Missing(PathBuf),
    /// No import has this number or path.
    #[error("there is no import {0}")]
    NoImport(String),
    /// SQLite refuses: the disk is full, another program is writing, or the file is damaged.
    #[error("the game database failed: {0}")]
    Sqlite(#[from] rusqlite::Error),
}

impl From<DatabaseError> for ExplorerError {
    fn from(error: DatabaseError) -> Self {
        Self::Source(error.to_string())
    }
}
