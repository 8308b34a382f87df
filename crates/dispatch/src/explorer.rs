//! The explorer's games: the host's database, the saved games, and one opened file.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use plyforge::record::{ReadError, Reader, Record};
use plyforge::{Player, Stop};
use plyforge_explorer::{
    Digest, Drill, DrillStep, Explorer, ExplorerError, GameEntry, GameSource, MemoryGames,
};
use plyforge_session::study::{SavedStudy, read_record};
use plyforge_session::{GameId, GameStore, Timestamp};

use crate::messages::{DrillRequest, ExploreRequest, Explored, ExploredFile, GameScope};
use crate::refusal::{Refusable, reason};

/// Indexed, they take about 150 MB.
const MAX_FILE_MOVES: usize = 3_000_000;

/// A host's game database.
pub trait GameDatabase: Send + Sync {
    /// Calls `ask` with the games as they are now, unless no database has been made.
    fn read(&self, ask: &mut dyn FnMut(&dyn GameSource)) -> Refusable<()>;
}

/// The saved games as they were last indexed.
#[derive(Default)]
struct SavedIndex {
    listing: Vec<(GameId, Timestamp)>,
    games: MemoryGames,
    names: HashMap<Digest, GameId>,
}

struct OpenedFile {
    name: String,
    games: MemoryGames,
}

/// A game that the explorer has listed.
pub(crate) enum ExploredGame {
    Saved(GameId),
    Other(Box<Record>),
}

#[derive(Default)]
pub(crate) struct ExplorerSources {
    database: Option<Box<dyn GameDatabase>>,
    saved: Mutex<Arc<SavedIndex>>,
    file: Mutex<Option<Arc<OpenedFile>>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl ExplorerSources {
    pub fn new(database: Box<dyn GameDatabase>) -> Self {
        Self { database: Some(database), ..Self::default() }
    }

    pub fn explore(&self, store: &dyn GameStore, request: &ExploreRequest) -> Refusable<Explored> {
        let position = request.place.read()?;
        Ok(Explored {
            exploration: self
                .ask(store, request.scope, |it| it.explore(&position, &request.filter))?,
            database: self.database.is_some(),
            file: lock(&self.file).as_ref().map(|it| it.name.clone()),
        })
    }

    pub fn drill(&self, store: &dyn GameStore, request: DrillRequest) -> Refusable<DrillStep> {
        let ExploreRequest { place, scope, filter } = request.opponent;
        let (position, study) = (place.read()?, SavedStudy::decode(request.study.as_bytes())?);
        let side = *Player::BOTH.get(request.side).ok_or("there is no such player")?;
        let (drill, tried) = (Drill::new(&study.record, side, filter), request.tried.as_deref());
        self.ask(store, scope, |it| drill.step(it, &position, tried, &mut fastrand::Rng::new()))
    }

    /// The game that a summary has this id for.
    pub fn game(&self, store: &dyn GameStore, id: &str) -> Refusable<ExploredGame> {
        const MISSING: &str = "the explorer does not have that game";
        let digest = id.parse().map_err(|_| MISSING)?;
        if let Some(name) = self.saved(store)?.names.get(&digest) {
            return Ok(ExploredGame::Saved(name.clone()));
        }
        let find = |it: &Explorer<'_>| it.find(digest)?.map(|game| it.record(game)).transpose();
        let record = match self.ask(store, GameScope::File, find)? {
            Some(record) => record,
            None => self.ask(store, GameScope::All, find)?.ok_or(MISSING)?,
        };
        Ok(ExploredGame::Other(record.into()))
    }

    /// Indexes a file, in place of the one before.
    pub fn open_file(
        &self,
        name: &str,
        reader: Reader<'_>,
        stop: &Stop,
    ) -> Refusable<ExploredFile> {
        let (mut report, mut moves) = (ExploredFile::default(), 0);
        let records = reader.filter_map(|entry| {
            let note = |error: &ReadError| {
                report.refused += usize::from(matches!(error, ReadError::Game { .. }));
                report.fault.get_or_insert_with(|| error.to_string());
            };
            entry.inspect_err(note).ok().map(|it| it.record)
        });
        let fits = |record: &Record| {
            moves += record.main_line().count() + 1;
            moves <= MAX_FILE_MOVES && !stop.is_raised()
        };
        let games: MemoryGames = records.take_while(fits).collect();
        report.games = games.count();
        if moves > MAX_FILE_MOVES {
            let advice = "`plyforge db import` takes any number";
            return Err(format!("a file may have up to 3,000,000 moves here; {advice}"));
        } else if report.games == 0 || stop.is_raised() {
            return Err(report.fault.unwrap_or("no game was read".to_owned()));
        }
        *lock(&self.file) = Some(Arc::new(OpenedFile { name: name.to_owned(), games }));
        Ok(report)
    }

    fn ask<T>(
        &self,
        store: &dyn GameStore,
        scope: GameScope,
        question: impl Fn(&Explorer<'_>) -> Result<T, ExplorerError>,
    ) -> Refusable<T> {
        if scope == GameScope::File {
            let file = lock(&self.file).clone();
            let sources = file.iter().map(|it| &it.games as &dyn GameSource).collect();
            return question(&Explorer::new(sources)).map_err(reason);
        }
        let (saved, mut answer) = (self.saved(store)?, None);
        if let Some(database) = self.database.as_ref().filter(|_| scope == GameScope::All) {
            database.read(&mut |games| {
                answer = Some(question(&Explorer::new(vec![games, &saved.games])));
            })?;
        }
        answer.unwrap_or_else(|| question(&Explorer::new(vec![&saved.games]))).map_err(reason)
    }

    /// They are indexed again whenever one has changed. The list of games names the damaged ones.
    fn saved(&self, store: &dyn GameStore) -> Refusable<Arc<SavedIndex>> {
        let (listing, mut known) = (store.list().map_err(reason)?, lock(&self.saved));
        if known.listing != listing {
            let mut names = HashMap::new();
            let read = |(id, _): &(GameId, Timestamp)| {
                let record = read_record(&store.read(id).ok()?).ok()?;
                record.main_line().next()?;
                names.entry(GameEntry::new(&record).ok()?.digest).or_insert_with(|| id.clone());
                Some(record)
            };
            let games = listing.iter().rev().filter_map(read).collect();
            *known = Arc::new(SavedIndex { listing, games, names });
        }
        Ok(known.clone())
    }
}
