//! Extending a proven line to the end of the game.

use std::time::Duration;

use plyforge_game::{Game, Outcome, Player};

use super::thread::SearchThread;
use super::traits::{MoveOf, Tree};
use crate::abdada::Abdada;
use crate::budget::{Budget, Usage};
use crate::{Goal, Limits, Line, NodeCounter, SearchTask, Stop, Stopped, Window};

/// What the lines may still cost once the budget is spent. A proof is of little use without its line.
const GRACE_NODES: u64 = 2_000;
const GRACE_TIME: Duration = Duration::from_millis(1);
/// That time is given once for so many lines, and at most so often.
const GRACE_LINES: usize = 32;
const MAX_GRACES: usize = 20;
/// How deep a solve looks for the rest of a line. Play needs only the first move.
const SOLVING_DEPTH: i32 = 8;

/// Extends each proven line that stops short of the end of the game.
pub(super) fn extend_pvs<T: Tree>(
    root: &T::Game,
    lines: &mut [Line<MoveOf<T>>],
    task: &SearchTask<'_>,
) {
    let is_short = |line: &Line<_>| line.verdict.plies() > Some(line.pv.len() as u32);
    let graces = lines.iter().filter(|line| is_short(line)).count().div_ceil(GRACE_LINES);
    if graces == 0 {
        return;
    }
    // One of each for all lines, as making them takes time in proportion to the stones.
    let (tree, mut position) = (T::new(root, task.weights), root.clone());
    let mut extend = |tree: T, budget: Budget<'_>, last_depth: i32| {
        let thread =
            SearchThread::new(tree, task.context(NodeCounter::alone(budget), Abdada::NONE));
        let mut extender = PvExtender { thread, position: &mut position, last_depth };
        let ended = lines.iter_mut().filter(|line| is_short(line)).try_for_each(|line| {
            // A line that is known without search counts no nodes, so no counter would notice the time.
            extender.extend(line).and(if budget.is_overdue() { Err(Stopped) } else { Ok(()) })
        });
        ended.err().map(|_| extender.thread.tree)
    };
    let last_depth = if task.goal == Goal::BestMove { 0 } else { SOLVING_DEPTH };
    if let Some(tree) = extend(tree, task.budget, last_depth) {
        // Under a node limit alone, a clock would make the answer differ from run to run.
        let time = task.budget.is_overdue().then_some(GRACE_TIME * graces.min(MAX_GRACES) as u32);
        let (usage, never) = (Usage::start(), Stop::new());
        let limits = Limits { time, nodes: Some(GRACE_NODES), depth: None };
        extend(tree, Budget::new(&usage, &never, limits), 0);
    }
}

/// A tree and a position that walk along a line together.
struct PvExtender<'a, T: Tree> {
    thread: SearchThread<'a, T>,
    position: &'a mut T::Game,
    last_depth: i32,
}

impl<T: Tree> PvExtender<'_, T> {
    /// Adds what it can to a line from the root, and comes back there.
    fn extend(&mut self, line: &mut Line<MoveOf<T>>) -> Result<(), Stopped> {
        let (plies, mover) = (line.verdict.plies().unwrap_or(0) as usize, self.position.mover());
        let winner =
            if line.verdict.outcome() == Some(Outcome::Win) { mover } else { mover.other() };
        let mut path = Vec::new();
        let mut ended = Ok(());
        while path.len() < line.pv.len() && line.pv.len() < plies {
            for &mv in &line.pv[path.len()..] {
                path.push((mv, self.position.make(mv), self.thread.tree.make(mv)));
            }
            if self.position.result().is_none() {
                ended =
                    self.continuation(winner, plies - path.len()).map(|rest| line.pv.extend(rest));
            }
        }
        for (mv, in_position, in_tree) in path.into_iter().rev() {
            self.position.undo(mv, in_position);
            self.thread.tree.undo(mv, in_tree);
        }
        ended
    }

    /// The next moves of a win in `plies` at most; none if it is not found again.
    fn continuation(&mut self, winner: Player, plies: usize) -> Result<Vec<MoveOf<T>>, Stopped> {
        for depth in 0..=self.last_depth {
            // Each further ply of the search is worth four times the nodes of the prover's.
            let proof = self.thread.prove(winner, 1 << (2 * depth));
            if let Some(proof) =
                proof.filter(|it| it.plies as usize <= plies && !it.line.is_empty())
            {
                return Ok(proof.line);
            }
            let mut candidates = Vec::new();
            self.thread.tree.candidates(&mut candidates);
            let mut best = (Window::FULL.alpha, Vec::new());
            for candidate in candidates {
                let window = Window { alpha: best.0, ..Window::FULL };
                let score = self.thread.search_root_move(candidate.mv, depth, window)?.score;
                if score > best.0 {
                    best = (score, self.thread.pv(candidate.mv));
                }
            }
            if best.0.proof().is_some_and(|(_, rest)| rest as usize <= plies) {
                return Ok(best.1);
            }
        }
        Ok(Vec::new())
    }
}
