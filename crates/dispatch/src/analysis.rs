//! Live analysis: searches of growing length, between which an engine may serve others.

use std::time::Duration;

use plyforge::{Analysis, Engine, Stop};
use plyforge_session::live_analysis::LiveAnalysis;

use crate::messages::{AnalysisRequest, Answer};
use crate::refusal::Refusable;

/// The searches, in milliseconds. One long one would spend its first half on the solver alone.
const SEARCHES: &[u64] = &[250, 2_000, 6_000, 20_000];
/// Those of a deep analysis.
const DEEP_SEARCHES: &[u64] = &[250, 60_000, 240_000];

/// The analysis of one position, with the searches that it has yet to make. The first is short.
pub struct StagedAnalysis {
    live: LiveAnalysis,
    searches: &'static [u64],
}

impl StagedAnalysis {
    /// Knows nothing yet.
    pub fn new(request: &AnalysisRequest) -> Refusable<Self> {
        let searches = if request.deep { DEEP_SEARCHES } else { SEARCHES };
        Ok(Self { live: LiveAnalysis::new(request.place.read()?), searches })
    }

    /// Whether its time is used, or more would add nothing.
    pub fn is_finished(&self) -> bool {
        self.searches.is_empty()
    }

    /// Makes the next search, and calls `tell` whenever more is known. One that is stopped is made
    /// again by the next call.
    pub fn search(&mut self, engine: &mut Engine, stop: &Stop, mut tell: impl FnMut(Answer)) {
        let Some((&milliseconds, later)) = self.searches.split_first() else { return };
        let (live, time) = (&mut self.live, Duration::from_millis(milliseconds));
        let (position, request) = (live.position().clone(), live.request(time).with_stop(stop));
        let mut update = |analysis: Analysis| {
            if live.update(analysis) {
                live.report().into_iter().for_each(|it| tell(Answer::Analyse(it.into())));
            }
        };
        let analysis = engine.run_with_progress(&position, &request, &mut update);
        let is_proven = analysis.lines.iter().all(|line| line.verdict.outcome().is_some());
        if !stop.is_raised() {
            self.searches = if is_proven && analysis.elapsed < time / 2 { &[] } else { later };
        }
        update(analysis);
    }

    /// What is known.
    pub fn answer(&self) -> Refusable<Answer> {
        Ok(Answer::Analyse(self.live.report().ok_or("the engine found nothing")?.into()))
    }
}
