//! A game's own search, which runs before its solver and leaves it a table full of good moves.

use super::{Job, Worker};
use crate::analysis::logistic;
use crate::busy::Company;
use crate::{Analysis, Goal, Line, Meter, Score, Stopped, Verdict};

/// What a game's own search is asked, and the threads that it has.
pub struct Crew<'a> {
    pub(crate) job: Job<'a>,
    /// What the request is after. Unless it is the best move, the search only serves the solver.
    pub goal: Goal,
    /// The most plies to search.
    pub depth: Option<u32>,
}

impl Crew<'_> {
    /// How many of the best moves to value: at least one.
    pub fn lines(&self) -> usize {
        self.job.lines
    }

    /// Runs `task` on every thread until one has the answer. It must be safe to start again.
    pub fn race<T: Send + Sync>(
        &self,
        task: impl Fn(&mut Worker<'_>) -> Result<T, Stopped> + Sync,
    ) -> Result<T, Stopped> {
        self.job.race(self.job.budget, &[], task)
    }

    /// Runs `task` on this thread alone. It starts even if the budget is spent, so it can always
    /// read the table.
    pub fn alone<T>(&self, task: impl FnOnce(&mut Worker<'_>) -> T) -> T {
        task(&mut Worker::new(Meter::alone(self.job.budget), self.job.table, &[], Company::NONE))
    }
}

/// What a game's own search expects. None of it is proven.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast<M> {
    /// The best moves, best first, each as its score and its line. There is at least one.
    pub lines: Vec<(Score, Vec<M>)>,
    /// The score at which the odds of winning are e to 1.
    pub odds_scale: f64,
    /// The plies searched.
    pub depth: u32,
    /// As [`Analysis::confidence`].
    pub confidence: Option<f64>,
    /// Whether only the solver can add to it.
    pub is_ripe: bool,
}

impl<M> Forecast<M> {
    /// The value expected, in the game's unit.
    pub(crate) fn guess(&self) -> i32 {
        (self.lines[0].0.get() + Score::PER_UNIT / 2).div_euclid(Score::PER_UNIT)
    }

    pub(crate) fn analysis(self) -> Analysis<M> {
        let verdict = |score: Score| Verdict::Estimate {
            value: f64::from(score.get()) / f64::from(Score::PER_UNIT),
            win_chance: logistic(f64::from(score.get()) / self.odds_scale),
        };
        let lines: Vec<_> =
            self.lines.into_iter().map(|(score, pv)| Line::new(verdict(score), pv)).collect();
        Analysis {
            confidence: self.confidence,
            ..Analysis::new(lines[0].verdict, lines, self.depth)
        }
    }
}
