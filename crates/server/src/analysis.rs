//! Live analysis: searches of growing length, which all tabs take in turn on one engine.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use plyforge::Stop;
use plyforge_dispatch::messages::Answer;
use plyforge_dispatch::{Refusable, StagedAnalysis};

use crate::database::DatabaseFile;
use crate::pool::EnginePool;

/// The first search of a position interrupts any later search of another.
#[derive(Default)]
pub struct AnalysisScheduler {
    pool: EnginePool,
    database: DatabaseFile,
    /// Held for a later search, so that at most one of those stands before any first search.
    long_turn: tokio::sync::Mutex<()>,
    /// Interrupts that search.
    long_stop: Mutex<Stop>,
}

impl AnalysisScheduler {
    pub fn new(database: DatabaseFile) -> Self {
        Self { database, ..Self::default() }
    }

    /// Calls `tell` whenever more is known.
    pub async fn analyse(
        &self,
        analysis: StagedAnalysis,
        tell: impl Fn(Answer) + Send + Sync + 'static,
    ) -> Refusable<Answer> {
        let tell = Arc::new(tell);
        let search = |mut analysis: StagedAnalysis, stop| {
            let (tell, database) = (tell.clone(), self.database.clone());
            self.pool.run(stop, move |engine, stop| {
                if !stop.is_raised() && !analysis.is_finished() {
                    analysis.search(engine.get()?, stop, &*tell);
                    database.keep(&analysis);
                }
                Ok(analysis)
            })
        };
        lock(&self.long_stop).raise();
        let mut analysis = search(analysis, Stop::new()).await?;
        while !analysis.is_finished() {
            let _turn = self.long_turn.lock().await;
            let stop = Stop::new();
            *lock(&self.long_stop) = stop.clone();
            analysis = search(analysis, stop).await?;
        }
        analysis.answer()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use plyforge_dispatch::messages::{AnalysisRequest, Place};
    use serde_json::Value;

    use super::*;

    fn place(game: &str, position: &str) -> Place {
        Place { game: game.into(), position: position.into(), moves: Vec::new(), swapped: false }
    }

    fn staged(place: Place, deep: bool) -> StagedAnalysis {
        StagedAnalysis::new(&AnalysisRequest { place, deep }).unwrap()
    }

    async fn analyse(scheduler: &AnalysisScheduler, place: Place) -> Value {
        let answer = scheduler.analyse(staged(place, false), drop).await.unwrap();
        serde_json::to_value(answer).unwrap()["data"].take()
    }

    async fn of_lines(place: Place, field: &str) -> Vec<Value> {
        let report = analyse(&AnalysisScheduler::default(), place).await;
        report["lines"].as_array().unwrap().iter().map(|line| line[field].clone()).collect()
    }

    #[tokio::test]
    async fn every_move_is_valued_and_a_proof_ends_the_analysis() {
        let small = place("connect4:width=4,height=4", "1122");
        assert_eq!(of_lines(small, "proof").await, ["exact"; 4]);
    }

    #[tokio::test]
    async fn of_the_many_moves_that_lose_only_the_best_is_shown() {
        let lost = place("gomoku", "p1=h8,i8,j8,k8 p2=a1 turn=2");
        assert_eq!(of_lines(lost, "label").await, ["L2"]);
    }

    #[tokio::test]
    async fn a_new_position_does_not_wait_for_a_long_search() {
        let scheduler = AnalysisScheduler::default();
        let long = scheduler.analyse(staged(place("reversi", "start"), true), drop);
        let short = async {
            while scheduler.long_turn.try_lock().is_ok() {
                tokio::time::sleep(Duration::from_millis(25)).await;
            }
            let running = lock(&scheduler.long_stop).clone();
            let report = analyse(&scheduler, place("connect4", "1212121")).await;
            assert!(running.is_raised());
            report
        };
        tokio::select! {
            _ = long => panic!("the long analysis ended first"),
            report = short => assert_eq!(report["outcome"], "loss"),
        }
    }
}
