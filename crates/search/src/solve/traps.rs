//! Playing a solved game: holding on to a win, or else choosing the move that is hardest to answer.

use super::driver::{SolveResult, SolverDriver};
use super::solver::{MoveOf, Solver, TestResult};
use crate::{Stopped, Valued};
use plyforge_game::Game;

/// What the search for any win may cost, ahead of the search for the fastest.
const ANY_WIN_NODES: u64 = 500_000;

impl<S: Solver> SolverDriver<'_, S> {
    /// Looks for a winning move, to have one in hand should the exact value take too long.
    pub(super) fn secure_win(&mut self, root: &S::Game, solved: &mut SolveResult<MoveOf<S>>) {
        let threshold = solved.bounds.lower.max(1);
        if threshold > solved.bounds.upper {
            return;
        }
        match self.test(root, threshold, self.task.budget.at_most(ANY_WIN_NODES)) {
            Ok(TestResult::AtLeast(bound, mv)) => {
                (solved.bounds.lower, solved.best) = (bound, Some(mv));
            }
            Ok(TestResult::AtMost(bound)) => solved.bounds.upper = bound,
            Err(Stopped) => {}
        }
    }

    /// Replaces `best` by the move of the same `value` that leaves the opponent fewest right
    /// answers: those that keep the outcome and, to break ties, those that keep the value too.
    /// If stopped, leaves the trickiest found so far.
    pub(super) fn set_trap(
        &mut self,
        root: &S::Game,
        value: i32,
        best: &mut MoveOf<S>,
    ) -> Result<(), Stopped> {
        let mut rivals = Vec::new();
        for mv in root.moves() {
            if mv != *best && self.achieves(root, mv, value)? {
                rivals.push(mv);
            }
        }
        if rivals.is_empty() {
            return Ok(());
        }
        let mut fewest = self.right_answers(root, *best, -value, usize::MAX)?;
        for mv in rivals {
            let answers = self.right_answers(root, mv, -value, fewest.0)?;
            if answers < fewest {
                (*best, fewest) = (mv, answers);
            }
        }
        Ok(())
    }

    /// How many answers to `mv` keep the opponent's outcome, and how many their `value`. Gives up
    /// counting beyond `enough`.
    fn right_answers(
        &mut self,
        root: &S::Game,
        mv: MoveOf<S>,
        value: i32,
        enough: usize,
    ) -> Result<(usize, usize), Stopped> {
        let position = root.after(mv);
        let (mut right, mut exact) = (0, 0);
        for answer in position.moves() {
            if right <= enough && self.achieves(&position, answer, value.min(1))? {
                right += 1;
                exact += usize::from(value <= 1 || self.achieves(&position, answer, value)?);
            }
        }
        Ok((right, exact))
    }

    /// Whether a move is worth `value` or more, in a game whose turns alternate.
    fn achieves(&mut self, position: &S::Game, mv: MoveOf<S>, value: i32) -> Result<bool, Stopped> {
        let child = position.after(mv);
        if child.result().is_some() {
            return Ok(-child.final_value() >= value);
        }
        let plain = -self.solver.bounds(&child);
        if plain.lower >= value || plain.upper < value {
            return Ok(plain.lower >= value);
        }
        Ok(matches!(self.test(&child, 1 - value, self.task.budget)?, TestResult::AtMost(_)))
    }
}
