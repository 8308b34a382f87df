//! The search for an engine's move.

use std::time::Duration;

use plyforge::{Engine, EngineOptions, Limits, Stop};
use plyforge_session::view::Place;
use plyforge_session::{EngineQuery, LiveGame, Seat, Timestamp};
use serde::{Deserialize, Serialize};

use super::state;
use crate::engine::LazyEngine;
use crate::messages::PlayRequest;
use crate::refusal::{Refusable, reason};

/// The weaker engines have limits of their own. This keeps a deep one from holding up every tab.
const MAX_SEARCH_TIME: Duration = Duration::from_secs(10);
/// Enough for the nodes of a level below the top.
const SMALL_HASH_MB: usize = 8;

/// The search that must come before a request can be carried out.
#[derive(Serialize, Deserialize)]
pub struct MoveSearch {
    request: PlayRequest,
    pub(crate) place: Place,
    seat: String,
    time: Option<Duration>,
}

/// What a [`MoveSearch`] has found.
#[derive(Serialize, Deserialize)]
pub struct SearchedMove {
    pub(crate) request: PlayRequest,
    pub(crate) r#move: String,
    pub(crate) elapsed: Duration,
}

impl MoveSearch {
    pub(crate) fn new(request: &PlayRequest, game: &LiveGame, now: Timestamp) -> Self {
        let position = game.position();
        let seat = game.seat(position.viewpoint());
        let cap = (seat != Seat::FULL_STRENGTH).then_some(MAX_SEARCH_TIME);
        let query = game.move_query(seat, Limits::default().with_time(cap), now);
        let (game, moves) = (position.game().to_string(), position.moves());
        let position = position.origin().unwrap_or_else(|| "start".to_owned());
        Self {
            request: request.clone(),
            place: Place { game, position, moves, swapped: false },
            seat: state::write_seat(seat),
            time: query.request.limits.time,
        }
    }

    /// Only full strength needs the host's engine and its large table.
    pub(crate) fn run(self, full: &mut LazyEngine, stop: &Stop) -> Refusable<SearchedMove> {
        let (seat, limits) =
            (state::read_seat(&self.seat)?, Limits::default().with_time(self.time));
        let mut query = EngineQuery::new(seat, &self.place.read()?, limits);
        let mut small;
        let engine = if seat == Seat::FULL_STRENGTH {
            full.get()?
        } else {
            let mut options = seat.engine_options(EngineOptions::default());
            (options.threads, options.hash_mb) = (1, Some(SMALL_HASH_MB));
            small = Engine::new(options).map_err(reason)?;
            &mut small
        };
        engine.warm_up();
        query.request = query.request.with_stop(stop);
        let analysis = query.run(engine, drop);
        let r#move = analysis.best().ok_or("the engine found no move")?.clone();
        Ok(SearchedMove { request: self.request, r#move, elapsed: analysis.elapsed })
    }
}
