//! Choosing jobs: the open leaves of the likeliest proof tree of one null-window test.

use super::tree::{BackedUp, ROOT, TopTree};
use crate::{Bounds, Goal};

/// A position whose value a test still needs.
#[derive(Clone, Copy, Debug)]
pub struct OpenLeaf {
    pub index: usize,
    pub at_least: i32,
    /// The plies from the root.
    pub ply: u32,
    /// How far the estimate is from the threshold, on the side that the proof needs.
    margin: f64,
}

/// The next test at the root, in the manner of MTD(f); `None` once the goal is reached.
pub fn next_threshold(tree: &TopTree, known: Bounds, goal: Goal) -> Option<i32> {
    // The backed-up estimate is better, but it moves with each result, and a test that is dropped
    // half done is work lost.
    let guess = tree.nodes[ROOT].edges.iter().map(|edge| edge.estimate).reduce(f64::max);
    match goal {
        _ if known.lower == known.upper => None,
        Goal::AtLeast(value) => known.is_at_least(value).is_none().then_some(value),
        Goal::Outcome => known.outcome().is_none().then_some(i32::from(known.upper > 0)),
        _ => Some((guess.unwrap_or(0.0).round() as i32).clamp(known.lower + 1, known.upper)),
    }
}

/// The leaves that the test needs if the estimates are right. The one most likely to prove them
/// wrong comes first, as its failure makes others needless.
pub fn open_leaves(tree: &TopTree, values: &[BackedUp], threshold: i32) -> Vec<OpenLeaf> {
    let estimate = values[ROOT].estimate.unwrap_or(0.0);
    let mut leaves = Vec::new();
    let mut is_seen = vec![false; tree.nodes.len()];
    let mut stack = vec![(ROOT, threshold, estimate > boundary(threshold), estimate, 0)];
    while let Some((index, at_least, should_hold, estimate, ply)) = stack.pop() {
        let is_open = values[index].bounds.is_at_least(at_least).is_none();
        if std::mem::replace(&mut is_seen[index], true) || !is_open {
            continue;
        }
        let moves = tree.nodes[index].edges.iter().map(|&edge| (edge, edge.value(values)));
        let mut moves: Vec<_> = moves.filter(|(_, (bounds, _))| bounds.upper >= at_least).collect();
        moves.sort_by(|(_, (_, one)), (_, (_, other))| other.total_cmp(one));
        if moves.is_empty() {
            let margin = (estimate - boundary(at_least)) * if should_hold { 1.0 } else { -1.0 };
            leaves.push(OpenLeaf { index, at_least, ply, margin });
        }
        // One move shows that a value is reached, and it takes all to show that it is not.
        moves.truncate(if should_hold { 1 } else { usize::MAX });
        stack.extend(moves.into_iter().rev().map(|(edge, (_, estimate))| match edge.passes_turn {
            true => (edge.child, 1 - at_least, !should_hold, -estimate, ply + 1),
            false => (edge.child, at_least, should_hold, estimate, ply + 1),
        }));
    }
    leaves.sort_by(|one, other| one.margin.total_cmp(&other.margin));
    leaves
}

/// The estimate above which a value is expected to reach `threshold`.
fn boundary(threshold: i32) -> f64 {
    f64::from(threshold) - 0.5
}

/// About how many jobs the exact value still needs, if it is the one expected.
pub fn jobs_left(tree: &TopTree, values: &[BackedUp]) -> u64 {
    let value = values[ROOT].estimate.unwrap_or(0.0).round() as i32;
    let leaves = [value, value + 1].into_iter().flat_map(|it| open_leaves(tree, values, it));
    // A proof tree branches on every other ply.
    let growth = (tree.nodes[ROOT].edges.len() as f64).sqrt();
    let jobs = leaves.map(|leaf| growth.powf(tree.depth.saturating_sub(leaf.ply).into()));
    jobs.sum::<f64>().ceil() as u64
}
