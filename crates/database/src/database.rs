//! Opening the file.

use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use plyforge_session::GameFolder;
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

use crate::error::DatabaseError;

const FILE_NAME: &str = "games.sqlite";
const SCHEMA: &str = include_str!("schema.sql");
const VERSION: i32 = 1;
/// `PLYF`, in the header's field for this.
const APPLICATION_ID: i32 = 0x504c_5946;
/// How long a writer waits for another. Readers never wait.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);
/// The page cache, in KiB, holds the indexes that an import writes to at random.
const SETTINGS: &str = "PRAGMA cache_size = -32768; PRAGMA trusted_schema = OFF;";

/// One connection to a game database. Several programs may have the same file open.
#[derive(Debug)]
pub struct Database {
    pub(crate) connection: Connection,
}

impl Database {
    /// The file beside a folder of saved games.
    pub fn path_beside(games: &GameFolder) -> Result<PathBuf, DatabaseError> {
        games.path().map(|it| it.with_file_name(FILE_NAME)).map_err(refusal(FILE_NAME.as_ref()))
    }

    /// Opens a database, which is made if it is missing. Only its owner can read a new one.
    pub fn create(path: &Path) -> Result<Self, DatabaseError> {
        create_file(path).map_err(refusal(path))?;
        let database = Self::connect(path)?;
        if !database.has_schema(path)? {
            // The first can only be set while the file is empty.
            let modes = "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL;";
            database.connection.execute_batch(modes)?;
            let transaction = database.write()?;
            // Another program may have been quicker.
            if !database.has_schema(path)? {
                transaction.execute_batch(SCHEMA)?;
                transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
                transaction.pragma_update(None, "user_version", VERSION)?;
            }
            transaction.commit()?;
        }
        Ok(database)
    }

    /// Opens a database, if one has been made there.
    pub fn open(path: &Path) -> Result<Option<Self>, DatabaseError> {
        if !path.try_exists().map_err(refusal(path))? {
            return Ok(None);
        }
        let database = Self::connect(path)?;
        Ok(database.has_schema(path)?.then_some(database))
    }

    /// As [`Database::create`], for the file that the user names or else the usual one.
    pub fn create_named(named: Option<&Path>) -> Result<Self, DatabaseError> {
        Self::create(&Self::path_of(named)?)
    }

    /// The usual database is empty until it is made. A missing one that is named is a mistake.
    pub fn open_named(named: Option<&Path>) -> Result<Self, DatabaseError> {
        match (Self::open(&Self::path_of(named)?)?, named) {
            (Some(database), _) => Ok(database),
            (None, Some(path)) if !path.exists() => Err(DatabaseError::Missing(path.to_owned())),
            (None, _) => Self::empty(),
        }
    }

    fn path_of(named: Option<&Path>) -> Result<PathBuf, DatabaseError> {
        named.map_or_else(|| Self::path_beside(&GameFolder::from_env()), |it| Ok(it.to_owned()))
    }

    /// A database in memory, which answers for one that has not been made.
    pub(crate) fn empty() -> Result<Self, DatabaseError> {
        let connection = Connection::open_in_memory()?;
        connection.execute_batch(SCHEMA)?;
        Ok(Self { connection })
    }

    fn connect(path: &Path) -> Result<Self, DatabaseError> {
        // SQLite takes a file of one byte for an empty one, and would overwrite it.
        if fs::metadata(path).is_ok_and(|it| it.len() == 1) {
            return Err(refusal(path)("file is not a database"));
        }
        // SQLite gives a meaning to some relative names, such as `:memory:` and `file:a`.
        let absolute = path::absolute(path).map_err(refusal(path))?;
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(absolute, flags).map_err(refusal(path))?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        connection.execute_batch(SETTINGS).map_err(refusal(path))?;
        connection.set_prepared_statement_cache_capacity(32);
        Ok(Self { connection })
    }

    /// False if the file is empty. Any other program's file is refused.
    fn has_schema(&self, path: &Path) -> Result<bool, DatabaseError> {
        let header = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                      FROM pragma_application_id, pragma_user_version";
        let header = self.connection.query_row(header, [], |row| row.try_into());
        Err(refusal(path)(match header.map_err(refusal(path))? {
            (0, 0, 0) => return Ok(false),
            (APPLICATION_ID, VERSION, _) => return Ok(true),
            (APPLICATION_ID, version, _) => {
                format!("it has format {version}, and this Plyforge reads format {VERSION}")
            }
            _ => "it is another program's database".to_owned(),
        }))
    }

    /// A transaction that has the write lock from its start, and so cannot fail to get it later.
    pub(crate) fn write(&self) -> rusqlite::Result<Transaction<'_>> {
        Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)
    }
}

fn refusal<E: Display>(path: &Path) -> impl FnOnce(E) -> DatabaseError {
    move |reason| DatabaseError::Open { path: path.to_owned(), reason: reason.to_string() }
}

/// SQLite would let everybody read it, and it holds reviews of the user's own games.
fn create_file(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // Opening and closing one that exists would drop the locks that this process has on it.
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

/// A duration as it is stored.
pub(crate) fn millis(time: Duration) -> i64 {
    time.as_millis().try_into().unwrap_or(i64::MAX)
}
