//! Playing a proven line on to the end of the game.

use std::time::Duration;

use super::node::Searcher;
use super::{Job, MoveOf, Tree, Window};
use crate::budget::{Budget, Spent};
use crate::{Game, Limits, Line, Meter, Stop, Stopped};

/// What the lines may still cost once the budget is spent. A proof is of little use without its line.
const GRACE_NODES: u64 = 2_000;
const GRACE_TIME: Duration = Duration::from_millis(1);

/// Extends each proven line that stops where the tree saw the result at a glance.
pub(super) fn play_out<T: Tree>(root: &T::Game, lines: &mut [Line<MoveOf<T>>], job: Job<'_>) {
    let mut attempt = |budget: Budget<'_>| {
        lines.iter_mut().try_for_each(|line| match line.verdict.plies() {
            Some(plies) if line.pv.len() < plies as usize => {
                let searcher = Searcher::new(T::new(root), job.table, Meter::alone(budget));
                extend(searcher, root.clone(), &mut line.pv, plies as usize)
            }
            _ => Ok(()),
        })
    };
    if attempt(job.budget).is_err() {
        // Under a node limit alone, a clock would make the answer differ from run to run.
        let time = job.budget.is_overdue().then_some(GRACE_TIME);
        let (spent, never) = (Spent::start(), Stop::new());
        let limits = Limits { time, nodes: Some(GRACE_NODES), depth: None };
        let _ = attempt(Budget::new(&spent, &never, limits));
    }
}

/// The prover's line, if the mover wins in `plies` by little more than a glance.
fn proven_line<T: Tree>(searcher: &mut Searcher<'_, T>, plies: usize) -> Option<Vec<MoveOf<T>>> {
    let proof = searcher.attempt(searcher.tree.mover(), 1)?;
    (proof.plies as usize <= plies).then_some(proof.line)
}

fn extend<T: Tree>(
    mut searcher: Searcher<'_, T>,
    mut position: T::Game,
    pv: &mut Vec<MoveOf<T>>,
    plies: usize,
) -> Result<(), Stopped> {
    let mut played = 0;
    while pv.len() < plies {
        for &mv in &pv[played..] {
            position.make(mv);
            searcher.tree.make(mv);
        }
        played = pv.len();
        if position.result().is_some() {
            break;
        }
        if let Some(rest) = proven_line(&mut searcher, plies - played) {
            pv.extend(rest);
            continue;
        }
        let mut candidates = Vec::new();
        searcher.tree.candidates(&mut candidates);
        let mut best = (Window::FULL.alpha, Vec::new());
        for candidate in candidates {
            let window = Window { alpha: best.0, ..Window::FULL };
            let score = searcher.try_root_move(candidate.mv, 0, window)?.score;
            if score > best.0 {
                best = (score, searcher.line_after(candidate.mv));
            }
        }
        match best.0.proof() {
            Some((_, rest)) if played + rest as usize <= plies => pv.extend(best.1),
            _ => break,
        }
    }
    Ok(())
}
