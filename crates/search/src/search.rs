//! The one way into a game's heuristic search.

use plyforge_game::Game;

use crate::analysis::logistic;
use crate::{Analysis, Line, Score, SearchTask, Verdict};

/// The heuristic search of the game `G`, whose exact solver is `S`.
///
/// Most games use [`IterativeDeepening`](crate::tree::IterativeDeepening).
pub trait Search<G: Game, S> {
    /// Whether it runs before the solver here, to leave it a first guess and a table full of good
    /// moves. Otherwise it runs only if the solver does not answer.
    fn precedes_solver(_position: &G) -> bool {
        false
    }

    /// Searches an unfinished position, and calls `report` whenever it knows more. The result names
    /// a move that is not `excluded`, however soon the task is stopped. There is such a move.
    fn run(
        position: &G,
        excluded: &[G::Move],
        solver: Option<&S>,
        task: &SearchTask<'_>,
        report: &mut dyn FnMut(Analysis<G::Move>),
    ) -> SearchOutcome<G::Move>;
}

/// How a search ended.
pub struct SearchOutcome<M> {
    /// What it found.
    pub analysis: Analysis<M>,
    /// Whether it ran all its stages, so that only the solver can add to it.
    pub is_exhausted: bool,
}

/// The lines of a search that proves nothing, in a game that is won on points.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimates<M> {
    /// The best moves, best first, each as its score and its line. There is at least one.
    pub lines: Vec<(Score, Vec<M>)>,
    /// The score at which the odds of winning are e to 1.
    pub odds_scale: f64,
    /// The plies searched.
    pub depth: u32,
    /// As [`Analysis::confidence`].
    pub confidence: Option<f64>,
    /// As [`SearchOutcome::is_exhausted`].
    pub is_exhausted: bool,
}

impl<M> From<Estimates<M>> for SearchOutcome<M> {
    fn from(estimates: Estimates<M>) -> Self {
        let Estimates { lines, odds_scale, depth, confidence, is_exhausted } = estimates;
        let verdict = |score: Score| Verdict::Estimate {
            value: f64::from(score.get()) / f64::from(Score::PER_UNIT),
            win_chance: logistic(f64::from(score.get()) / odds_scale),
        };
        let lines: Vec<_> =
            lines.into_iter().map(|(score, pv)| Line::new(verdict(score), pv)).collect();
        let analysis = Analysis { confidence, ..Analysis::new(lines[0].verdict, lines, depth) };
        Self { analysis, is_exhausted }
    }
}
