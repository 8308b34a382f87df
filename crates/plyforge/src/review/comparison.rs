//! Comparing two moves of one position, as a review does.

use plyforge_search::backup;

use super::budget::SearchCost;
use super::judgement::Mark;
use super::reason::Reason;
use super::searcher::MoveSearcher;
use crate::{Engine, Goal, Limits, MoveError, Outcome, Position, Stop, Verdict};

/// A move beside the best one known. The verdicts are seen from their player.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The value of the move in question.
    pub tried: Verdict,
    /// The value of the best move.
    pub best: Verdict,
    /// Why the move is worse, if it would get a mark and the rules show why.
    pub reason: Option<Reason>,
}

impl Comparison {
    /// The mark that the move would get in a review.
    pub fn mark(&self) -> Option<Mark> {
        Mark::of(self.best, self.tried)
    }
}

impl Engine {
    /// Compares a move with the best one known, within `limits` for all of the work.
    ///
    /// It first tries to prove the outcome of `tried`. Failing that, both moves are searched to the
    /// same depth. The engine's level plays no part.
    pub fn compare_moves(
        &mut self,
        position: &Position,
        tried: &str,
        best: &str,
        limits: Limits,
        stop: &Stop,
    ) -> Result<Comparison, MoveError> {
        let mut position = position.clone();
        for mv in [tried, best] {
            position.play(mv)?;
            position.undo();
        }
        let part = |parts: u32| {
            let nodes = limits.nodes.map(|it| it / u64::from(parts));
            limits.with_time(limits.time.map(|it| it / parts)).with_nodes(nodes)
        };
        let mut searcher =
            MoveSearcher { engine: self, position, stop, cost: SearchCost::default() };
        let line = searcher.line_after(tried, Goal::Outcome, part(2));
        let [tried, best] = match line.verdict.outcome() {
            Some(Outcome::Win) => {
                let best = backup::of_position(line.verdict);
                return Ok(Comparison { tried: line.verdict, best, reason: None });
            }
            Some(_) => [line, searcher.line_after(best, Goal::Outcome, part(2))],
            None => {
                let lines = searcher.siblings([tried, best], part(6));
                searcher.equalise(lines, part(6))
            }
        };
        let reason = Mark::of(best.verdict, tried.verdict)
            .and_then(|_| Reason::against(&searcher.position, &tried.moves, &best.moves));
        Ok(Comparison { tried: tried.verdict, best: best.verdict, reason })
    }
}
