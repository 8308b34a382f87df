//! A record's moves as a numbered list, with the links that navigation follows.

use std::collections::HashMap;

use plyforge::record::{Node, Record};
use serde::Serialize;

/// Each move that is added replays the game, so this bounds the time of one edit.
const MOST_REACHED: usize = 4096;

/// A move of a study. The start is number 0, and the moves count from 1.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct StudyMove {
    /// The number of the move before.
    pub parent: usize,
    /// The move.
    pub r#move: String,
    /// Who makes it: 0 or 1.
    pub player: usize,
    /// What is said of it.
    pub comment: String,
    /// Whether it is a foul, which ends its line.
    pub foul: bool,
    /// Whether it is on the main line.
    pub main: bool,
    /// The first move of the variation before the one that this move is in.
    pub above: Option<usize>,
    /// The same of the variation after.
    pub below: Option<usize>,
}

/// Follows a line as far as the record has it, and says how many moves that is.
pub(super) fn find(record: &Record, line: &[impl AsRef<str>]) -> (Node, usize) {
    let mut node = Node::START;
    for (found, mv) in line.iter().enumerate() {
        let Some(next) = child(record, node, mv.as_ref()) else { return (node, found) };
        node = next;
    }
    (node, line.len())
}

/// The end of a line, with any moves added that the record lacks.
pub(super) fn reach(record: &mut Record, line: &[String]) -> Result<Node, String> {
    if line.len() - find(record, line).1 > MOST_REACHED {
        return Err(format!("more than {MOST_REACHED} moves of that line are not in the study"));
    }
    line.iter().try_fold(Node::START, |node, mv| step(record, node, mv))
}

/// As [`Record::play`], but it also follows a foul, and replays nothing for a known move.
pub(super) fn step(record: &mut Record, node: Node, mv: &str) -> Result<Node, String> {
    child(record, node, mv).map_or_else(|| record.play(node, mv).map_err(|it| it.to_string()), Ok)
}

fn child(record: &Record, node: Node, mv: &str) -> Option<Node> {
    record.children(node).iter().copied().find(|&it| record.last_move(it) == Some(mv))
}

/// The nodes depth first, from the start. It does not recurse, as variations may nest 10,000 deep.
pub(crate) fn nodes(record: &Record) -> Vec<Node> {
    let (mut nodes, mut waiting) = (Vec::new(), vec![Node::START]);
    while let Some(node) = waiting.pop() {
        nodes.push(node);
        waiting.extend(record.children(node).iter().rev());
    }
    nodes
}

/// All moves, depth first, so the main line leads.
pub fn moves(record: &Record) -> Vec<StudyMove> {
    let nodes = nodes(record);
    let numbers: HashMap<Node, usize> = nodes.iter().copied().zip(0..).collect();
    // The plies to each node, and its place among its siblings.
    let mut places = vec![(0, 0); nodes.len()];
    for (number, &node) in nodes.iter().enumerate() {
        for (rank, child) in record.children(node).iter().enumerate() {
            places[numbers[child]] = (places[number].0 + 1, rank);
        }
    }
    let (mut position, main_length) = (record.position(Node::START), record.main_line().count());
    let mut moves: Vec<StudyMove> = Vec::new();
    for (number, &node) in nodes.iter().enumerate().skip(1) {
        let (ply, rank) = places[number];
        while position.ply() >= ply {
            position.undo();
        }
        let parent = record.parent(node).unwrap_or(Node::START);
        let (siblings, parent) = (record.children(parent), numbers[&parent]);
        let sibling = |rank: Option<usize>| Some(numbers[siblings.get(rank?)?]);
        let (above, below) = match (siblings, parent) {
            ([_], 1..) => (moves[parent - 1].above, moves[parent - 1].below),
            _ => (sibling(rank.checked_sub(1)), sibling(Some(rank + 1))),
        };
        let mv = record.last_move(node).unwrap_or_default();
        moves.push(StudyMove {
            parent,
            r#move: mv.to_owned(),
            player: position.viewpoint().index(),
            comment: record.comment(node).to_owned(),
            foul: position.play(mv).is_err(),
            main: number <= main_length,
            above,
            below,
        });
    }
    moves
}
