//! The sessions that all tabs share.

use std::time::Duration;

use plyforge::{Engine, EngineOptions, Limits, Stop};
use plyforge_session::{
    ActionError, EngineQuery, GameAction, GameFolder, GameId, GameSession, GameStore, SavedKind,
    SavedName, SavedSummary, Seat, StoreError, Timestamp, rating,
};

use super::state;
use crate::messages::{GameRef, GameState, PlayAction, PlayRequest, SavedList};
use crate::pool::EngineGuard;
use crate::refusal::{Refusable, reason};
use crate::saved;

/// The saved games that are cached, so that watching one does not parse its file every time.
const MAX_CACHED: usize = 16;
/// Beyond this many games that cannot be saved, the one used longest ago is lost.
const MAX_UNSAVED: usize = 256;
/// The weaker engines have limits of their own. This keeps a deep one from holding up every tab.
const MAX_SEARCH_TIME: Duration = Duration::from_secs(10);
/// Enough for the nodes of a level below the top.
const SMALL_HASH_MB: usize = 8;

pub struct OpenGames {
    folder: GameFolder,
    /// The last used is last.
    sessions: Vec<GameSession>,
}

impl OpenGames {
    pub fn new(folder: GameFolder) -> Self {
        Self { folder, sessions: Vec::new() }
    }

    /// Runs `work` on the latest state of a game.
    fn with_session<T>(
        &mut self,
        game: &GameRef,
        now: Timestamp,
        work: impl FnOnce(&mut GameSession, &GameFolder) -> T,
    ) -> Refusable<T> {
        let mut session = match game {
            GameRef::New(settings) => state::new_session(settings, now)?,
            GameRef::Saved(id) => self.take(&id.parse().map_err(reason)?).map_err(reason)?,
        };
        let outcome = work(&mut session, &self.folder);
        if session.id().is_some() {
            self.keep(session);
        }
        Ok(outcome)
    }

    fn take(&mut self, id: &GameId) -> Result<GameSession, StoreError> {
        let Some(index) = self.sessions.iter().position(|it| it.id() == Some(id)) else {
            return GameSession::open(&self.folder, id);
        };
        let mut session = self.sessions.remove(index);
        session.refresh(&self.folder).map(|()| session)
    }

    fn keep(&mut self, session: GameSession) {
        let is_saved = session.save_error().is_none();
        let is_alike = |it: &GameSession| it.save_error().is_none() == is_saved;
        let limit = if is_saved { MAX_CACHED } else { MAX_UNSAVED };
        if self.sessions.iter().filter(|it| is_alike(it)).count() >= limit
            && let Some(oldest) = self.sessions.iter().position(is_alike)
        {
            self.sessions.remove(oldest);
        }
        self.sessions.push(session);
    }

    /// A game that the engine is about to be asked about, which takes it out of the rating.
    pub fn open_for_study(&mut self, id: String, now: Timestamp) -> Refusable<GameSession> {
        self.with_session(&GameRef::Saved(id), now, |session, folder| {
            if rating::is_rated(session.game().record()) {
                // A finished game refuses, and stays rated.
                let _ = session.apply(folder, &GameAction::Help, now);
            }
            session.clone()
        })
    }

    /// The search that must come before a request can be carried out, if any.
    pub fn query(
        &mut self,
        request: &PlayRequest,
        now: Timestamp,
    ) -> Refusable<Option<EngineQuery>> {
        if !matches!(request.action, PlayAction::Advance) {
            return Ok(None);
        }
        self.with_session(&request.game, now, |session, _| {
            let game = session.game();
            let is_due = state::stamp(game) == request.stamp
                && game.is_automatic()
                && game.forced_move().is_none();
            let seat = game.seat(game.position().viewpoint());
            let cap = (seat != Seat::FULL_STRENGTH).then_some(MAX_SEARCH_TIME);
            is_due.then(|| game.move_query(seat, Limits::default().with_time(cap), now))
        })
    }

    /// Carries out a request. `searched` is the outcome of its [`OpenGames::query`].
    pub fn play(
        &mut self,
        request: &PlayRequest,
        searched: Option<GameAction>,
        now: Timestamp,
    ) -> Refusable<GameState> {
        self.with_session(&request.game, now, |session, folder| {
            let game = session.game();
            let is_forced = game.is_automatic() && game.forced_move().is_some();
            let action = match &request.action {
                PlayAction::Look => None,
                PlayAction::Advance => searched.or(is_forced.then_some(GameAction::ForcedMove)),
                PlayAction::Move { r#move } => Some(GameAction::Move(r#move.clone())),
                PlayAction::TakeBack => Some(GameAction::TakeBack),
                PlayAction::Redo => Some(GameAction::Redo),
                PlayAction::Help => Some(GameAction::Help),
                PlayAction::Resign => Some(GameAction::Resign),
            };
            let outcome = match action {
                None => Ok(()),
                Some(_) if state::stamp(game) != request.stamp => Err(ActionError::Stale),
                // The page keeps no state, so even a forced move needs a file.
                Some(action) => {
                    session.apply(folder, &action, now).map(|()| session.ensure_saved(folder, now))
                }
            };
            if let Err(ActionError::Refused(refusal)) = outcome {
                return Err(refusal);
            }
            session.poll(folder, now).map_err(reason)?;
            Ok(state::describe(session, outcome.is_err(), now))
        })?
    }

    /// Keeps a game's clock running. The result changes whenever the page has to look again.
    pub fn poll(&mut self, id: String, now: Timestamp) -> Refusable<String> {
        self.with_session(&GameRef::Saved(id), now, |session, folder| {
            session.poll(folder, now).map_err(reason)?;
            Ok(state::stamp(session.game()))
        })?
    }

    /// Charges a game's clock up to the moment at which a tab stops showing it.
    pub fn close(&mut self, id: String, now: Timestamp) -> Refusable<()> {
        self.with_session(&GameRef::Saved(id), now, |session, folder| session.close(folder, now))
    }

    /// Gives the name to restore it by, unless it was only in memory.
    pub fn delete(&mut self, id: &GameId, now: Timestamp) -> Refusable<Option<GameId>> {
        let was_unsaved = self.unsaved().any(|it| it.id() == Some(id));
        let deleted = match self.folder.library().delete(SavedKind::Game, id, now) {
            Err(_) if was_unsaved && self.folder.read(id).is_err() => None,
            deleted => Some(deleted.map_err(reason)?),
        };
        self.sessions.retain(|it| it.id() != Some(id));
        Ok(deleted)
    }

    fn unsaved(&self) -> impl Iterator<Item = &GameSession> {
        self.sessions.iter().rev().filter(|it| it.save_error().is_some())
    }

    /// The games after the first `skip`, with those that are only in memory first.
    pub fn list(&self, skip: usize, now: Timestamp) -> Refusable<SavedList> {
        let (library, kind) = (self.folder.library(), SavedKind::Game);
        let unsaved = |id: &GameId| self.unsaved().find(|it| it.id() == Some(id));
        let name =
            |id: &GameId| SavedName { kind, id: id.clone(), modified: now, is_deleted: false };
        let mut names: Vec<_> = self.unsaved().filter_map(|it| it.id().map(name)).collect();
        match library.list(kind) {
            Ok(stored) => names.extend(stored.into_iter().filter(|it| unsaved(&it.id).is_none())),
            Err(error) if names.is_empty() => return Err(error.to_string()),
            Err(_) => {}
        }
        Ok(saved::page(&names, skip, |name| match unsaved(&name.id) {
            Some(session) => Ok(SavedSummary::of_game(session.game())),
            None => library.summary(name),
        }))
    }
}

/// Finds an engine's move. Only full strength needs the pool's engine and its large table.
pub fn search(
    mut query: EngineQuery,
    mut guard: EngineGuard<'_>,
    stop: &Stop,
) -> Refusable<GameAction> {
    let mut small;
    let engine = if query.seat == Seat::FULL_STRENGTH {
        guard.engine()?
    } else {
        let mut options = query.seat.engine_options(EngineOptions::default());
        (options.threads, options.hash_mb) = (1, Some(SMALL_HASH_MB));
        small = Engine::new(options).map_err(reason)?;
        &mut small
    };
    engine.warm_up();
    query.request = query.request.with_stop(stop);
    let analysis = query.run(engine, drop);
    let best = analysis.best().ok_or("the engine found no move")?;
    Ok(GameAction::EngineMove(best.clone(), analysis.elapsed))
}
