//! Adding games, a batch to a transaction. A batch holds its games and their segment of the index,
//! so the database is whole after each, and an import that was cut short can be run again.

use plyforge_explorer::{GameEntry, MAX_INDEXED_PLIES, NameId, NameKind, Posting};
use rusqlite::{Connection, OptionalExtension, Result, Transaction, params};
use rustc_hash::FxHashMap;

use crate::database::Database;
use crate::error::DatabaseError;
use crate::segments::{self, SEGMENT_POSTINGS};

/// Adds games to a database. Those of the last batch are kept only by [`Importer::finish`], and it
/// must be dropped after an error.
#[derive(Debug)]
pub struct Importer<'a> {
    database: &'a Database,
    batch: Option<Batch<'a>>,
    postings: Vec<Posting>,
    pub(crate) most_postings: usize,
}

/// All that is known only while the write lock is held.
#[derive(Debug)]
struct Batch<'a> {
    transaction: Transaction<'a>,
    names: NameCache,
    /// The source that games are being added from, and the number of its import.
    import: Option<(String, i64)>,
}

/// The ids of texts as they are spelled, for each [`NameKind`].
#[derive(Debug, Default)]
struct NameCache([FxHashMap<String, NameId>; 4]);

impl NameCache {
    fn intern(&mut self, connection: &Connection, kind: NameKind, text: &str) -> Result<NameId> {
        let known = &mut self.0[kind as usize];
        if let Some(&id) = known.get(text) {
            return Ok(id);
        }
        let key = kind.key(text);
        let mut find =
            connection.prepare_cached("SELECT id FROM names WHERE kind = ? AND key = ?")?;
        let id = match find.query_row(params![kind as u8, key], |row| row.get(0)).optional()? {
            Some(id) => id,
            None => {
                let sql = "INSERT INTO names (kind, key, text) VALUES (?, ?, ?)";
                connection.prepare_cached(sql)?.insert(params![kind as u8, key, text])? as NameId
            }
        };
        known.insert(text.to_owned(), id);
        Ok(id)
    }
}

impl Database {
    /// Starts adding games.
    pub fn importer(&self) -> Importer<'_> {
        // Only the part that is written to takes up memory, and growing would take twice as much.
        let postings = Vec::with_capacity(SEGMENT_POSTINGS);
        Importer { database: self, batch: None, postings, most_postings: SEGMENT_POSTINGS }
    }
}

impl Importer<'_> {
    /// Adds a game to the import of `source`. Says whether it is new.
    pub(crate) fn add(&mut self, source: &str, entry: &GameEntry<'_>) -> Result<bool> {
        if self.postings.len() + MAX_INDEXED_PLIES >= self.most_postings {
            self.commit()?;
        }
        let batch = match &mut self.batch {
            Some(batch) => batch,
            none => none.insert(Batch {
                transaction: self.database.write()?,
                names: NameCache::default(),
                import: None,
            }),
        };
        let import = batch.import_of(source)?;
        let Batch { transaction, names, .. } = batch;
        let mut find =
            transaction.prepare_cached("SELECT id, import FROM games WHERE digest = ?")?;
        if let Some(held) = find.query_row([entry.digest.0], |row| row.try_into()).optional()? {
            return add_copy(transaction, held, import, &entry.text).map(|()| false);
        }
        let mut intern = |kind, text: &str| names.intern(transaction, kind, text);
        let facts = entry.facts(&mut intern)?;
        let ([first, second], known) = (facts.players, facts.year_and_result.0);
        let game = transaction
            .prepare_cached("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)")?
            .insert(params![
                import,
                entry.digest.0,
                facts.rules,
                first,
                second,
                facts.event,
                known
            ])?;
        let game =
            u32::try_from(game).map_err(|_| rusqlite::Error::IntegralValueOutOfRange(0, game))?;
        let mut insert = transaction.prepare_cached("INSERT INTO records VALUES (?, ?)")?;
        insert.execute(params![game, entry.text])?;
        entry.post(game, &mut self.postings, intern).map(|()| true)
    }

    /// Notes that all of a source has been read, and gives the number of its import if it has one.
    pub(crate) fn end(&mut self, source: &str, is_whole: bool) -> Result<Option<i64>> {
        let sql = "UPDATE imports SET finished = ? WHERE source = ? RETURNING id";
        let mut update = self.database.connection.prepare_cached(sql)?;
        update.query_row(params![is_whole, source], |row| row.get(0)).optional()
    }

    fn commit(&mut self) -> Result<()> {
        let Some(Batch { transaction, .. }) = self.batch.take() else { return Ok(()) };
        segments::append(&transaction, &mut self.postings, self.most_postings)?;
        transaction.commit()
    }

    /// Stores what is still in memory.
    pub fn finish(mut self) -> Result<(), DatabaseError> {
        Ok(self.commit()?)
    }

    /// The database's own file, which is no file of games.
    pub(crate) fn database_path(&self) -> Option<&str> {
        self.database.connection.path().filter(|it| !it.is_empty())
    }
}

impl Batch<'_> {
    fn import_of(&mut self, source: &str) -> Result<i64> {
        if let Some((_, id)) = self.import.as_ref().filter(|it| it.0 == source) {
            return Ok(*id);
        }
        let sql =
            "UPDATE imports SET date = date(), finished = FALSE WHERE source = ? RETURNING id";
        let id = match self.transaction.query_row(sql, [source], |row| row.get(0)).optional()? {
            Some(id) => id,
            None => {
                let sql = "INSERT INTO imports VALUES (NULL, ?, date(), FALSE)";
                self.transaction.prepare_cached(sql)?.insert([source])?
            }
        };
        self.import = Some((source.to_owned(), id));
        Ok(id)
    }
}

/// Of two copies of a game the longer is its record, as that has the comments. The other is kept for
/// its own import, if that is another one.
fn add_copy(
    connection: &Connection,
    (game, owner): (i64, i64),
    import: i64,
    text: &str,
) -> Result<()> {
    let mut read = connection.prepare_cached("SELECT text FROM records WHERE game = ?")?;
    let held: String = read.query_row([game], |row| row.get(0))?;
    let mut copy = (import, text);
    if text.len() > held.len() {
        connection.execute("UPDATE records SET text = ? WHERE game = ?", params![text, game])?;
        connection.execute("UPDATE games SET import = ? WHERE id = ?", [import, game])?;
        connection.execute("DELETE FROM copies WHERE game = ? AND import = ?", [game, import])?;
        copy = (owner, &held);
    }
    if owner != import {
        let sql =
            "INSERT INTO copies VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET text = excluded.text
                   WHERE length(excluded.text) > length(text)";
        connection.prepare_cached(sql)?.execute(params![game, copy.0, copy.1])?;
    }
    Ok(())
}
