//! From yes-or-no tests to values, best moves and lines.

use std::cmp::Reverse;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Answer, MoveOf, Recorder, Solver, Test, Worker};
use crate::budget::Budget;
use crate::busy::{BusySet, Company};
use crate::endgame::{Growth, bytes_of};
use crate::table::Access;
use crate::threads::with_helpers;
use crate::{Bounds, Meter, Stopped, Valued};
use plyforge_game::Game;

/// A test gets threads only once it has outgrown this, as starting them costs about as much.
const SOLO_NODES: u64 = 10_000;
/// Playing out a line may cost this many nodes, or a quarter of the proof's if that is more.
const LINE_NODES: u64 = 1_000_000;

/// What to solve for, and with what.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub table: Access<'a>,
    pub busy: &'a BusySet,
    pub budget: Budget<'a>,
    pub threads: usize,
    pub lines: usize,
    /// Whether it is enough to know who wins.
    pub weak: bool,
    /// Whether the best move is to be played.
    pub plays: bool,
    /// The value that a search expects of the root, which is then the first to be tested.
    pub guess: Option<i32>,
}

impl Job<'_> {
    /// Runs `task` on every thread, and gives the first answer.
    pub(super) fn race<T: Send + Sync>(
        &self,
        budget: Budget<'_>,
        layers: &[&[u8]],
        task: impl Fn(&mut Worker<'_>) -> Result<T, Stopped> + Sync,
    ) -> Result<T, Stopped> {
        let Job { table, busy, threads, .. } = *self;
        let answered = AtomicBool::new(false);
        let attempt = |budget, company| {
            task(&mut Worker::new(Meter::new(budget, &answered), table, layers, company))
        };
        if threads == 1 {
            return attempt(budget, Company::NONE);
        }
        let solo = attempt(budget.at_most(SOLO_NODES), Company::NONE);
        if solo.is_ok() || budget.is_spent() {
            return solo;
        }
        let company = busy.fresh_company();
        let answer = OnceLock::new();
        let race = || {
            if let Ok(found) = attempt(budget, company) {
                answer.get_or_init(|| found);
                answered.store(true, Relaxed);
            }
        };
        with_helpers(threads - 1, &answered, |_| race(), race);
        answer.into_inner().ok_or(Stopped)
    }
}

/// What has been proven so far, seen from the root's mover.
pub(crate) struct Findings<M> {
    pub bounds: Bounds,
    /// Moves with their lines, best first. Each settles at least its outcome.
    pub lines: Vec<(Bounds, Vec<M>)>,
    /// A move that is worth `bounds.lower` or more.
    pub best: Option<M>,
    /// Whether all that was asked is answered.
    pub is_complete: bool,
}

impl<M> Findings<M> {
    fn new(bounds: Bounds) -> Self {
        Self { bounds, lines: Vec::new(), best: None, is_complete: false }
    }
}

/// One request's solve.
pub(crate) struct Driver<'a, S> {
    pub solver: &'a S,
    pub job: Job<'a>,
    pub endgames: Growth<'a>,
    pub recorder: Recorder<'a>,
}

impl<S: Solver> Driver<'_, S> {
    /// Solves an unfinished position, as far as the budget allows.
    pub fn run(
        mut self,
        root: &S::Game,
        report: &mut dyn FnMut(&Findings<MoveOf<S>>),
    ) -> Findings<MoveOf<S>> {
        let mut findings = Findings::new(self.solver.bounds(root));
        findings.is_complete = self.fill(root, &mut findings, report).is_ok();
        self.recorder.record(self.job.table, self.job.budget.spent);
        self.endgames.settle(self.job.budget.spent.nodes());
        findings
    }

    fn fill(
        &mut self,
        root: &S::Game,
        findings: &mut Findings<MoveOf<S>>,
        report: &mut dyn FnMut(&Findings<MoveOf<S>>),
    ) -> Result<(), Stopped> {
        if S::SETS_TRAPS && self.job.plays {
            self.secure_win(root, findings);
        }
        self.narrow(root, self.job.guess, findings, report)?;
        let mut best = match findings.best {
            Some(best) => best,
            None => self.move_worth(root, findings.bounds.lower, self.job.budget)?,
        };
        if S::SETS_TRAPS && self.job.plays && findings.bounds.upper <= 0 {
            // A stop costs only the trap: the move is as good as any.
            let _ = self.set_trap(root, findings.bounds.upper, &mut best);
        }
        findings.best = Some(best);
        findings.lines.push((findings.bounds, self.line(root, best, findings.bounds)));
        if self.job.lines == 1 {
            return Ok(());
        }
        for mv in root.moves().into_iter().filter(|&mv| mv != best) {
            report(findings);
            let bounds = self.value_move(root, mv, findings.bounds.upper)?;
            findings.lines.push((bounds, self.line(root, mv, bounds)));
            // `best` stays first: the others are at most as good, unless only outcomes were asked.
            findings.lines[1..].sort_by_key(|&(bounds, _)| Reverse(bounds.surest()));
        }
        Ok(())
    }

    /// Runs tests until the bounds say what was asked.
    fn narrow(
        &mut self,
        position: &S::Game,
        mut guess: Option<i32>,
        findings: &mut Findings<MoveOf<S>>,
        report: &mut dyn FnMut(&Findings<MoveOf<S>>),
    ) -> Result<(), Stopped> {
        let mut tests = Vec::new();
        loop {
            let known = findings.bounds;
            let threshold = match self.job.weak {
                _ if known.lower >= known.upper => return Ok(()),
                true if known.outcome().is_some() => return Ok(()),
                true => i32::from(known.upper > 0),
                false if let Some(guess) = guess.take() => guess,
                false => self.solver.next_threshold(position, known, &tests),
            }
            .clamp(known.lower + 1, known.upper);
            let bound = match self.test(position, threshold, self.job.budget)? {
                Answer::AtLeast(bound, mv) => {
                    (findings.bounds.lower, findings.best) = (bound, Some(mv));
                    bound
                }
                Answer::AtMost(bound) => {
                    findings.bounds.upper = bound;
                    bound
                }
            };
            tests.push(Test { threshold, bound });
            report(findings);
        }
    }

    /// The worth of a root move, which is known to be at most `ceiling`.
    fn value_move(
        &mut self,
        root: &S::Game,
        mv: MoveOf<S>,
        ceiling: i32,
    ) -> Result<Bounds, Stopped> {
        let child = root.after(mv);
        let turned = |bounds: Bounds| if child.mover() == root.mover() { bounds } else { -bounds };
        if child.result().is_some() {
            return Ok(turned(Bounds::exactly(child.final_value())));
        }
        let plain = turned(self.solver.bounds(&child));
        let mut findings =
            Findings::new(turned(Bounds { upper: plain.upper.min(ceiling), ..plain }));
        self.narrow(&child, None, &mut findings, &mut |_| {})?;
        Ok(turned(findings.bounds))
    }

    /// A move that is worth `value`, which the position is known to be worth.
    fn move_worth(
        &mut self,
        position: &S::Game,
        value: i32,
        budget: Budget<'_>,
    ) -> Result<MoveOf<S>, Stopped> {
        match self.test(position, value, budget)? {
            Answer::AtLeast(_, mv) => Ok(mv),
            // Only a clash of hash keys leads here, and no answer is better than a wrong one.
            Answer::AtMost(_) => Err(Stopped),
        }
    }

    /// The line of best play after `first`, as far as it is known and cheap to find.
    fn line(&mut self, root: &S::Game, first: MoveOf<S>, bounds: Bounds) -> Vec<MoveOf<S>> {
        let mut line = vec![first];
        if bounds.lower != bounds.upper {
            return line;
        }
        let budget = self.job.budget.at_most(LINE_NODES.max(self.job.budget.spent.nodes() / 4));
        let mut position = root.after(first);
        while position.result().is_none() {
            let value = if position.mover() == root.mover() { bounds.lower } else { -bounds.lower };
            let Ok(mv) = self.move_worth(&position, value, budget) else { break };
            position.make(mv);
            line.push(mv);
        }
        line
    }

    /// Runs a test, breaking off whenever the endgame table is due to grow or a snapshot is due.
    /// The hash table keeps the work done until then.
    pub(super) fn test(
        &mut self,
        position: &S::Game,
        threshold: i32,
        budget: Budget<'_>,
    ) -> Result<Answer<MoveOf<S>>, Stopped> {
        loop {
            let nodes = budget.nodes.min(self.endgames.due());
            let stretch = Budget { nodes, time: budget.time.min(self.recorder.due), ..budget };
            let (solver, layers) = (self.solver, bytes_of(self.endgames.layers()));
            let answer = self.job.race(stretch, &layers, |it| solver.test(position, threshold, it));
            if answer.is_ok() || budget.is_spent() || !stretch.is_spent() {
                return answer;
            } else if budget.spent.elapsed() >= self.recorder.due {
                self.recorder.record(self.job.table, budget.spent);
            } else {
                self.endgames.grow(budget, self.job.threads);
            }
        }
    }
}
