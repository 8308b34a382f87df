//! Live analysis: searches of growing length, between which an engine may serve others.

use std::time::Duration;

use plyforge::{Analysis, Engine, Position, Stop};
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
    is_deep: bool,
    /// A search of up to this length would add nothing.
    searched: Duration,
}

impl StagedAnalysis {
    /// Knows nothing yet.
    pub fn new(request: &AnalysisRequest) -> Refusable<Self> {
        let searches = if request.deep { DEEP_SEARCHES } else { SEARCHES };
        let live = LiveAnalysis::new(request.place.read()?);
        Ok(Self { live, searches, is_deep: request.deep, searched: Duration::ZERO })
    }

    /// The position.
    pub fn position(&self) -> &Position {
        self.live.position()
    }

    /// Takes what an earlier search of `time` found, and so makes no later search that is shorter.
    pub fn resume(&mut self, analysis: Analysis, time: Duration) {
        if self.live.update(analysis) {
            self.searched = time;
            if self.longer(self.searches).is_empty() {
                self.searches = &[];
            }
        }
    }

    /// What a deep analysis knows, and the length of its longest whole search.
    pub fn deep_result(&self) -> Option<(&Analysis, Duration)> {
        self.live.best().filter(|_| self.is_deep).map(|it| (it, self.searched))
    }

    fn longer(&self, searches: &'static [u64]) -> &'static [u64] {
        &searches[searches.partition_point(|&it| Duration::from_millis(it) <= self.searched)..]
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
        let is_final = is_proven && analysis.elapsed < time / 2;
        update(analysis);
        if !stop.is_raised() {
            self.searched = if is_final { Duration::MAX } else { self.searched.max(time) };
            self.searches = self.longer(later);
        }
    }

    /// What is known.
    pub fn answer(&self) -> Refusable<Answer> {
        Ok(Answer::Analyse(self.live.report().ok_or("the engine found nothing")?.into()))
    }
}
