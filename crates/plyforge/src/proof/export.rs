//! A checked strategy as a record with variations.

use std::cmp::Reverse;
use std::collections::HashSet;

use plyforge_proof::{NodeId, StrategyGraph, StrategyNode};
use plyforge_registry::replay;

use super::error::ProofError;
use crate::record::Record;
use crate::{Player, Position};

/// The most moves that a record may have.
const MAX_RECORD_MOVES: usize = 100_000;

pub fn strategy_record(
    start: &Position,
    graph: &StrategyGraph,
    claimant: Player,
    target: i32,
    root: NodeId,
) -> Result<Record, ProofError> {
    let mut record = Record::new(start);
    let (end, side) = (record.end(), start.side(claimant));
    let claim = match target {
        0 => "does not lose".to_owned(),
        1 => "wins".to_owned(),
        _ => format!("gets a value of {target} or more"),
    };
    record.set_comment(end, format!("From here {side} {claim}."));
    let (mut stack, mut seen, mut count) = (vec![(end, root)], HashSet::new(), start.ply());
    while let Some((place, node)) = stack.pop() {
        let position = record.position(place);
        if replay(&position).secured(claimant) >= target {
            continue;
        } else if !seen.insert(position.key()) {
            record.add_comment(place, "Transposes into an earlier line.");
            continue;
        }
        let first = stack.len();
        for (mv, next, others) in branches(&position, graph, node) {
            let child = record.play(place, &mv).map_err(ProofError::malformed)?;
            if others > 0 {
                record.set_comment(child, "Any move not listed is answered in the same way.");
            }
            stack.push((child, next));
        }
        stack[first..].reverse();
        count += stack.len() - first;
        if count > MAX_RECORD_MOVES {
            return Err(ProofError::too_large("a record holds at most 100,000 moves"));
        }
    }
    Ok(record)
}

/// The moves to show, the longest line first: each with its node, and how many others it stands for.
fn branches(
    position: &Position,
    graph: &StrategyGraph,
    node: NodeId,
) -> Vec<(String, NodeId, usize)> {
    let (named, other) = match graph.node(node) {
        StrategyNode::End => return Vec::new(),
        StrategyNode::Play(mv, next) => return vec![(mv.to_string(), *next, 0)],
        StrategyNode::Answer { named, other } => (named, *other),
    };
    let (mut position, mut branches) = (position.clone(), Vec::new());
    let mut unanswered = position.nearby_moves();
    for (text, next) in named {
        let Ok(mv) = position.play(text) else { continue };
        position.undo();
        if let Some(at) = unanswered.iter().position(|it| *it == mv) {
            branches.push((unanswered.remove(at), *next, 0));
        }
    }
    if let Some((mv, next)) = unanswered.first().zip(other) {
        branches.push((mv.clone(), next, unanswered.len() - 1));
    }
    branches.sort_by_key(|&(_, next, _)| Reverse(graph.plies(next)));
    branches
}
