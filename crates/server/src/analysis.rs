//! Live analysis: rounds of growing length, which all tabs take in turn on one engine.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use plyforge::{Analysis, Goal, Limits, Outcome, Position, Request, Stop, Verdict};

use crate::messages::{Findings, Line, Worth};
use crate::pool::EnginePool;
use crate::refusal::Refusable;

/// The first round of a position, for which any later round of another is broken off.
const GLANCE: Duration = Duration::from_millis(250);
/// The later rounds, in seconds. One long search would spend its first half on the solver alone.
const ROUNDS: &[u64] = &[2, 6, 20];
/// Those of a deep analysis.
const DEEP_ROUNDS: &[u64] = &[60, 240];
/// Up to this many legal moves are all valued. Reversi has no more.
const MOST_LINES: usize = 34;
/// How many are valued where there are more.
const BEST_FEW: usize = 5;
/// How much of a line is shown.
const MOST_PLIES: usize = 24;

#[derive(Default)]
pub struct Analyst {
    pool: EnginePool,
    /// Held for a later round, so that at most one of those stands before any glance.
    long_turn: tokio::sync::Mutex<()>,
    /// Breaks that round off.
    long_stop: Mutex<Stop>,
}

/// The most that any round has found out about one position.
struct Knowledge<F> {
    position: Position,
    best: Mutex<Option<Analysis>>,
    tell: F,
}

/// How a round ended.
#[derive(PartialEq)]
enum Round {
    Interrupted,
    Spent,
    /// More time would add nothing.
    Settled,
}

impl Analyst {
    /// Calls `tell` whenever more is known.
    pub async fn analyse(
        &self,
        position: Position,
        deep: bool,
        tell: impl Fn(Findings) + Send + Sync + 'static,
    ) -> Refusable<Findings> {
        let knowledge = Arc::new(Knowledge { position, best: Mutex::new(None), tell });
        self.long_stop().raise();
        let mut round = self.round(&knowledge, GLANCE, Stop::new()).await?;
        for &seconds in if deep { DEEP_ROUNDS } else { ROUNDS } {
            while round != Round::Settled {
                let _turn = self.long_turn.lock().await;
                let stop = Stop::new();
                *self.long_stop() = stop.clone();
                round = self.round(&knowledge, Duration::from_secs(seconds), stop).await?;
                if round == Round::Spent {
                    break;
                }
            }
        }
        let best = knowledge.best.lock().unwrap_or_else(PoisonError::into_inner);
        let best = best.as_ref().ok_or("the engine found nothing")?;
        Ok(Findings::new(&knowledge.position, best))
    }

    fn long_stop(&self) -> MutexGuard<'_, Stop> {
        self.long_stop.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn round<F: Fn(Findings) + Send + Sync + 'static>(
        &self,
        knowledge: &Arc<Knowledge<F>>,
        time: Duration,
        stop: Stop,
    ) -> Refusable<Round> {
        let knowledge = knowledge.clone();
        let search = self.pool.run(stop, move |mut guard, stop| {
            if stop.is_raised() {
                return Ok(Round::Interrupted);
            }
            let position = &knowledge.position;
            let request = request(time, stop).with_lines(few_moves(position).unwrap_or(BEST_FEW));
            let analysis =
                guard.engine()?.run_with_progress(position, &request, |it| knowledge.learn(it));
            let round = match analysis.elapsed {
                _ if stop.is_raised() => Round::Interrupted,
                spent if spent < time / 2 && is_proven(&analysis) => Round::Settled,
                _ => Round::Spent,
            };
            knowledge.learn(analysis);
            Ok(round)
        });
        search.await
    }
}

impl<F: Fn(Findings)> Knowledge<F> {
    /// Each round starts shallow again, and that must not replace what is known.
    fn learn(&self, analysis: Analysis) {
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        let is_blank = analysis.lines.is_empty() && self.position.result().is_none();
        if !is_blank && best.as_ref().is_none_or(|best| merit(&analysis) >= merit(best)) {
            (self.tell)(Findings::new(&self.position, &analysis));
            *best = Some(analysis);
        }
    }
}

/// The number of legal moves, if all of them are to be valued.
fn few_moves(position: &Position) -> Option<usize> {
    position.legal_moves().map(|it| it.len()).filter(|&it| it <= MOST_LINES)
}

fn is_proven(analysis: &Analysis) -> bool {
    analysis.lines.iter().all(|line| line.verdict.outcome().is_some())
}

fn merit(analysis: &Analysis) -> impl PartialOrd + use<> {
    let certainty = |verdict: Verdict| {
        usize::from(verdict.outcome().is_some())
            + usize::from(matches!(verdict, Verdict::Exact { .. }))
    };
    let proofs: usize = analysis.lines.iter().map(|line| certainty(line.verdict)).sum();
    let Analysis { verdict, depth, confidence, .. } = *analysis;
    (analysis.lines.len(), certainty(verdict), proofs, depth, confidence)
}

/// Asks for the best move within a time.
pub fn request(time: Duration, stop: &Stop) -> Request {
    Request::new(Goal::BestMove).with_limits(Limits::default().with_time(time)).with_stop(stop)
}

impl Findings {
    pub fn new(position: &Position, analysis: &Analysis) -> Self {
        let worth = |verdict| Worth::new(verdict, position.viewpoint(), position.game().unit());
        let line = |line: &plyforge::Line| {
            let mut position = position.clone();
            let moves = line.pv.iter().take(MOST_PLIES).map_while(|mv| {
                let player = position.viewpoint().index();
                Some((position.play(mv).ok()?, player))
            });
            Line { worth: worth(line.verdict), moves: moves.collect() }
        };
        // Where a threat must be met, hundreds of moves lose alike, and any few of them are noise.
        let shows_all = few_moves(position).is_some();
        let tells = |&(rank, line): &(usize, &plyforge::Line)| {
            shows_all || rank == 0 || line.verdict.outcome() != Some(Outcome::Loss)
        };
        Self {
            worth: worth(analysis.verdict),
            lines: analysis.lines.iter().enumerate().filter(tells).map(|it| line(it.1)).collect(),
            depth: analysis.depth,
            speed: analysis.nodes as f64 / analysis.elapsed.as_secs_f64().max(1e-3),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::position;

    #[tokio::test]
    async fn every_move_is_valued_and_a_proof_ends_the_analysis() {
        let small = position("connect4:width=4,height=4", "1122");
        let findings = Analyst::default().analyse(small, false, drop).await.unwrap();
        assert_eq!(findings.lines.len(), 4);
        assert!(findings.lines.iter().all(|line| line.worth.proven));
    }

    #[tokio::test]
    async fn of_the_many_moves_that_lose_only_the_best_is_shown() {
        let lost = position("gomoku", "p1=h8,i8,j8,k8 p2=a1 turn=2");
        let findings = Analyst::default().analyse(lost, false, drop).await.unwrap();
        assert_eq!(findings.lines.iter().map(|it| &*it.worth.label).collect::<Vec<_>>(), ["L2"]);
    }

    #[tokio::test]
    async fn a_new_position_does_not_wait_for_a_long_round() {
        let analyst = Analyst::default();
        let long = analyst.analyse(position("reversi", "start"), true, drop);
        let short = async {
            while analyst.long_turn.try_lock().is_ok() {
                tokio::time::sleep(GLANCE / 10).await;
            }
            let running = analyst.long_stop().clone();
            let findings = analyst.analyse(position("connect4", "1212121"), false, drop).await;
            assert!(running.is_raised());
            findings.unwrap()
        };
        tokio::select! {
            _ = long => panic!("the long analysis ended first"),
            findings = short => assert_eq!(findings.worth.phrase, "has won"),
        }
    }
}
