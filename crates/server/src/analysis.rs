//! Live analysis: searches of growing length, which all tabs take in turn on one engine.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use plyforge::report::AnalysisReport;
use plyforge::{Analysis, Position, Stop};
use plyforge_session::live_analysis::{LiveAnalysis, WordedVerdict};

use crate::pool::EnginePool;
use crate::refusal::Refusable;

/// The first search of a position, for which any later search of another is interrupted.
const FIRST_SEARCH: Duration = Duration::from_millis(250);
/// The later searches, in seconds. One long one would spend its first half on the solver alone.
const LATER_SEARCHES: &[u64] = &[2, 6, 20];
/// Those of a deep analysis.
const DEEP_SEARCHES: &[u64] = &[60, 240];

#[derive(Default)]
pub struct AnalysisScheduler {
    pool: EnginePool,
    /// Held for a later search, so that at most one of those stands before any first search.
    long_turn: tokio::sync::Mutex<()>,
    /// Interrupts that search.
    long_stop: Mutex<Stop>,
}

/// One tab's analysis, and whom to tell of it.
struct Subscription<F> {
    analysis: Mutex<LiveAnalysis>,
    tell: F,
}

#[derive(PartialEq)]
enum SearchEnd {
    Interrupted,
    OutOfTime,
    /// More time would add nothing.
    Proven,
}

impl AnalysisScheduler {
    /// Calls `tell` whenever more is known.
    pub async fn analyse(
        &self,
        position: Position,
        deep: bool,
        tell: impl Fn(AnalysisReport<WordedVerdict>) + Send + Sync + 'static,
    ) -> Refusable<AnalysisReport<WordedVerdict>> {
        let analysis = Mutex::new(LiveAnalysis::new(position));
        let subscription = Arc::new(Subscription { analysis, tell });
        lock(&self.long_stop).raise();
        let mut end = self.search(&subscription, FIRST_SEARCH, Stop::new()).await?;
        for &seconds in if deep { DEEP_SEARCHES } else { LATER_SEARCHES } {
            while end != SearchEnd::Proven {
                let _turn = self.long_turn.lock().await;
                let stop = Stop::new();
                *lock(&self.long_stop) = stop.clone();
                end = self.search(&subscription, Duration::from_secs(seconds), stop).await?;
                if end == SearchEnd::OutOfTime {
                    break;
                }
            }
        }
        Ok(lock(&subscription.analysis).report().ok_or("the engine found nothing")?)
    }

    async fn search<F: Fn(AnalysisReport<WordedVerdict>) + Send + Sync + 'static>(
        &self,
        subscription: &Arc<Subscription<F>>,
        time: Duration,
        stop: Stop,
    ) -> Refusable<SearchEnd> {
        let subscription = subscription.clone();
        let search = self.pool.run(stop, move |mut guard, stop| {
            if stop.is_raised() {
                return Ok(SearchEnd::Interrupted);
            }
            let mut live = lock(&subscription.analysis);
            let (position, request) = (live.position().clone(), live.request(time).with_stop(stop));
            let mut update = |analysis: Analysis| {
                if live.update(analysis) {
                    live.report().into_iter().for_each(&subscription.tell);
                }
            };
            let analysis = guard.engine()?.run_with_progress(&position, &request, &mut update);
            let is_proven = analysis.lines.iter().all(|line| line.verdict.outcome().is_some());
            let end = match analysis.elapsed {
                _ if stop.is_raised() => SearchEnd::Interrupted,
                spent if spent < time / 2 && is_proven => SearchEnd::Proven,
                _ => SearchEnd::OutOfTime,
            };
            update(analysis);
            Ok(end)
        });
        search.await
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::testing::position;

    async fn analyse(scheduler: &AnalysisScheduler, position: Position) -> Value {
        serde_json::to_value(scheduler.analyse(position, false, drop).await.unwrap()).unwrap()
    }

    async fn of_lines(position: Position, field: &str) -> Vec<Value> {
        let report = analyse(&AnalysisScheduler::default(), position).await;
        report["lines"].as_array().unwrap().iter().map(|line| line[field].clone()).collect()
    }

    #[tokio::test]
    async fn every_move_is_valued_and_a_proof_ends_the_analysis() {
        let small = position("connect4:width=4,height=4", "1122");
        assert_eq!(of_lines(small, "proof").await, ["exact"; 4]);
    }

    #[tokio::test]
    async fn of_the_many_moves_that_lose_only_the_best_is_shown() {
        let lost = position("gomoku", "p1=h8,i8,j8,k8 p2=a1 turn=2");
        assert_eq!(of_lines(lost, "label").await, ["L2"]);
    }

    #[tokio::test]
    async fn a_new_position_does_not_wait_for_a_long_search() {
        let scheduler = AnalysisScheduler::default();
        let long = scheduler.analyse(position("reversi", "start"), true, drop);
        let short = async {
            while scheduler.long_turn.try_lock().is_ok() {
                tokio::time::sleep(FIRST_SEARCH / 10).await;
            }
            let running = lock(&scheduler.long_stop).clone();
            let report = analyse(&scheduler, position("connect4", "1212121")).await;
            assert!(running.is_raised());
            report
        };
        tokio::select! {
            _ = long => panic!("the long analysis ended first"),
            report = short => assert_eq!(report["outcome"], "loss"),
        }
    }
}
