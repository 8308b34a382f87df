//! The database as the explorer's source of games.

use std::ops::ControlFlow;

use plyforge_explorer::{
    Digest, ExplorerError, GameFacts, GameSource, NameId, NameKind, NamePattern, Posting,
    Selection, YearAndResult,
};
use rusqlite::{OptionalExtension, Params, Result, Row, Transaction, params};

use crate::database::Database;
use crate::error::DatabaseError;
use crate::segments::{self, Segment};

/// With names in the filter, up to this many postings have their games looked up. Beyond it the
/// named games are found first, and only their postings are read.
const MOST_LOOKED_UP: usize = 256;
const FACTS: &str = "SELECT id, rules, player1, player2, event, year_and_result FROM games";

/// The games as they are at one moment, whatever other programs write meanwhile.
#[derive(Debug)]
pub struct Snapshot<'a> {
    transaction: Transaction<'a>,
    segments: Vec<Segment>,
}

impl Database {
    /// The games as they are now. Drop it before writing through this connection.
    pub fn snapshot(&self) -> Result<Snapshot<'_>, DatabaseError> {
        let transaction = self.connection.unchecked_transaction()?;
        Ok(Snapshot { segments: segments::list(&transaction)?, transaction })
    }
}

fn read_facts(row: &Row<'_>) -> Result<(u32, GameFacts)> {
    let (game, rules, first, second, event, known) = row.try_into()?;
    let year_and_result = YearAndResult(known);
    Ok((game, GameFacts { rules, players: [first, second], event, year_and_result }))
}

fn failed(error: rusqlite::Error) -> ExplorerError {
    DatabaseError::from(error).into()
}

impl Snapshot<'_> {
    fn one<T>(&self, sql: &str, key: impl Params, read: fn(&Row<'_>) -> Result<T>) -> Result<T> {
        self.transaction.prepare_cached(sql)?.query_row(key, read)
    }

    fn find_names(&self, kind: NameKind, pattern: &NamePattern) -> Result<Vec<(NameId, String)>> {
        let sql = "SELECT id, text FROM names WHERE kind = ? AND key = ?";
        let key = params![kind as u8, pattern.key()];
        if let Some(name) = self.one(sql, key, |row| row.try_into()).optional()? {
            return Ok(vec![name]);
        }
        let mut all =
            self.transaction.prepare_cached("SELECT id, key FROM names WHERE kind = ?")?;
        let (mut rows, mut found) = (all.query([kind as u8])?, Vec::new());
        while let Some(row) = rows.next()? {
            if pattern.is_in(row.get_ref(1)?.as_str()?) {
                let id = row.get(0)?;
                found.push((id, self.name_text(id)?));
            }
        }
        Ok(found)
    }

    fn name_text(&self, id: NameId) -> Result<String> {
        self.one("SELECT text FROM names WHERE id = ?", [id], |row| row.get(0))
    }

    fn select(&self, selection: &Selection) -> Result<Vec<u32>> {
        let (condition, names): (_, Vec<_>) = match (&selection.players, &selection.events) {
            (Some(players), _) => ("player1 = ?1 OR player2 = ?1", players.iter().collect()),
            (None, Some(events)) => ("event = ?", events.iter().collect()),
            (None, None) => ("rules = ?", vec![&selection.rules]),
        };
        let mut statement =
            self.transaction.prepare_cached(&format!("{FACTS} WHERE {condition}"))?;
        let mut games = Vec::new();
        for name in names {
            for row in statement.query_map([name], read_facts)? {
                let (game, facts) = row?;
                games.extend(selection.accepts(&facts).then_some(game));
            }
        }
        games.sort_unstable();
        games.dedup();
        Ok(games)
    }

    /// The postings that the selection admits; `None` if there are more than `most`.
    fn scan<'s>(
        &self,
        segments: impl IntoIterator<Item = &'s Segment>,
        key: i64,
        selection: &Selection,
        most: usize,
    ) -> Result<Option<Vec<Posting>>> {
        let mut found = Vec::new();
        for segment in segments {
            let keep = |posting: Posting| {
                found.extend(selection.admits(posting.year_and_result).then_some(posting));
                if found.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            if segments::scan(&self.transaction, segment, key, keep)?.is_break() {
                return Ok(None);
            }
        }
        Ok(Some(found))
    }

    fn selected_postings(&self, key: i64, selection: &Selection) -> Result<Vec<Posting>> {
        if !selection.has_names() {
            return Ok(self.scan(&self.segments, key, selection, usize::MAX)?.unwrap_or_default());
        }
        let mut found = Vec::new();
        if let Some(few) = self.scan(&self.segments, key, selection, MOST_LOOKED_UP)? {
            let mut facts = self.transaction.prepare_cached(&format!("{FACTS} WHERE id = ?"))?;
            for posting in few {
                let (_, facts) = facts.query_row([posting.game], read_facts)?;
                found.extend(selection.accepts(&facts).then_some(posting));
            }
        } else {
            let games = self.select(selection)?;
            for segment in &self.segments {
                segments::seek(&self.transaction, segment, key, &games, &mut found)?;
            }
        }
        Ok(found)
    }

    fn selected_counts(&self, key: i64, selection: &Selection) -> Result<Vec<(Posting, u32)>> {
        let mut counts = Vec::new();
        let rest = if selection.has_names() {
            self.selected_postings(key, selection)?
        } else {
            let counted = segments::stored_counts(&self.transaction, key, |posting, games| {
                counts
                    .extend(selection.admits(posting.year_and_result).then_some((posting, games)));
            })?;
            let others = self.segments.iter().filter(|it| !counted.contains(&it.id));
            self.scan(others, key, selection, usize::MAX)?.unwrap_or_default()
        };
        counts.extend(rest.into_iter().map(|posting| (posting, 1)));
        Ok(counts)
    }
}

impl GameSource for Snapshot<'_> {
    fn names(
        &self,
        kind: NameKind,
        pattern: &NamePattern,
    ) -> Result<Vec<(NameId, String)>, ExplorerError> {
        self.find_names(kind, pattern).map_err(failed)
    }

    fn name(&self, id: NameId) -> Result<String, ExplorerError> {
        self.name_text(id).map_err(failed)
    }

    fn games(&self, selection: &Selection) -> Result<Vec<u32>, ExplorerError> {
        self.select(selection).map_err(failed)
    }

    fn postings(&self, key: i64, selection: &Selection) -> Result<Vec<Posting>, ExplorerError> {
        self.selected_postings(key, selection).map_err(failed)
    }

    fn counts(
        &self,
        key: i64,
        selection: &Selection,
    ) -> Result<Vec<(Posting, u32)>, ExplorerError> {
        self.selected_counts(key, selection).map_err(failed)
    }

    fn text(&self, game: u32) -> Result<String, ExplorerError> {
        self.one("SELECT text FROM records WHERE game = ?", [game], |row| row.get(0))
            .map_err(failed)
    }

    fn digest(&self, game: u32) -> Result<Digest, ExplorerError> {
        let sql = "SELECT digest FROM games WHERE id = ?";
        self.one(sql, [game], |row| row.get(0).map(Digest)).map_err(failed)
    }

    fn find(&self, digest: Digest) -> Result<Option<u32>, ExplorerError> {
        let sql = "SELECT id FROM games WHERE digest = ?";
        self.one(sql, [digest.0], |row| row.get(0)).optional().map_err(failed)
    }
}
