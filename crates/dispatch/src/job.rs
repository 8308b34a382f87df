//! The work that needs an engine. A job is plain data, so that it can be sent to a worker.

use plyforge::report::ReviewReport;
use plyforge::{Game, Limits, Stop};
use plyforge_session::retry::RetryAttempt;
use plyforge_session::review::{self, ReviewRequest};
use plyforge_session::view::Place;
use plyforge_session::{EngineQuery, live_analysis, study};
use serde::{Deserialize, Serialize};

use crate::analysis::StagedAnalysis;
use crate::engine::LazyEngine;
use crate::messages::{AnalysisRequest, Answer};
use crate::play::{MoveSearch, SearchedMove};
use crate::refusal::{Refusable, reason};
use crate::watch::Watch;

/// What a host does next about a question.
pub enum Next {
    /// Sends this, which ends the question.
    Answer(Answer),
    /// Calls [`EngineJob::run`], where it holds up nothing else.
    Search(Box<EngineJob>),
    /// Calls [`Dispatcher::play_searched`](crate::Dispatcher::play_searched).
    Play(Box<SearchedMove>),
    /// Calls [`Dispatcher::poll`](crate::Dispatcher::poll) until the question is withdrawn.
    Watch(Watch),
}

impl From<EngineJob> for Next {
    fn from(job: EngineJob) -> Self {
        Self::Search(job.into())
    }
}

/// One use of an engine.
#[derive(Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum EngineJob {
    Move(MoveSearch),
    Hint(Place),
    Analyse(AnalysisRequest),
    Review(ReviewRequest),
    Retry(RetryAttempt),
}

/// Jobs of one role take turns on an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum EngineRole {
    /// For moves and hints, which thus never wait for an analysis or a review.
    Player,
    Analyst,
    Reviewer,
}

impl EngineJob {
    /// Which engine is meant for it.
    pub fn role(&self) -> EngineRole {
        match self {
            Self::Move(_) | Self::Hint(_) => EngineRole::Player,
            Self::Analyse(_) => EngineRole::Analyst,
            Self::Review(_) | Self::Retry(_) => EngineRole::Reviewer,
        }
    }

    /// The game, whose weights it will need.
    pub fn game(&self) -> Refusable<Game> {
        match self {
            Self::Move(MoveSearch { place, .. })
            | Self::Hint(place)
            | Self::Analyse(AnalysisRequest { place, .. })
            | Self::Retry(RetryAttempt { place, .. }) => place.game.parse().map_err(reason),
            Self::Review(request) => {
                Ok(study::read_record(request.record.as_bytes())?.game().clone())
            }
        }
    }

    /// Searches until it is done or stopped, and calls `tell` with each progress.
    pub fn run(
        self,
        engine: &mut LazyEngine,
        stop: &Stop,
        mut tell: impl FnMut(Answer),
    ) -> Refusable<Next> {
        Ok(Next::Answer(match self {
            Self::Move(search) => return Ok(Next::Play(search.run(engine, stop)?.into())),
            Self::Hint(place) => {
                let position = place.read()?;
                let request = EngineQuery::hint(&position, Limits::default()).request;
                let analysis = engine.get()?.run(&position, &request.with_stop(stop));
                Answer::Hint(live_analysis::Hint::new(&position, &analysis).into())
            }
            Self::Analyse(request) => {
                let mut analysis = StagedAnalysis::new(&request)?;
                while !analysis.is_finished() && !stop.is_raised() {
                    analysis.search(engine.get()?, stop, &mut tell);
                }
                analysis.answer()?
            }
            Self::Review(ReviewRequest { record, known }) => {
                let record = study::read_record(record.as_bytes())?;
                let tell = |report| tell(Answer::Review(Box::new(report)));
                let limits = review::limits(&record);
                let review =
                    review::run(engine.get()?, &record, known.as_ref(), limits, stop, tell);
                Answer::Review(ReviewReport::new(&record, &review).into())
            }
            Self::Retry(attempt) => {
                Answer::Retry(attempt.judge(engine.get()?, attempt.limits(), stop)?)
            }
        }))
    }
}
