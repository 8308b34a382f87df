//! Where a book's moves lead, and minimax over that.

use std::collections::{BTreeMap, HashMap};

use crate::Position;
use crate::opening::{Book, StoredMove};

/// Where a stored move leads.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The canonical key of the position after it.
    pub child: u64,
    /// Whether the same player moves next.
    pub keeps_turn: bool,
}

pub(super) struct BookNode {
    /// In canonical form.
    pub position: Position,
    /// One for each of its stored moves.
    pub edges: Vec<Edge>,
    /// The stored moves with their images.
    pub covered: Vec<String>,
    /// Whether there are no other moves, or on the infinite board none near the stones.
    pub is_complete: bool,
}

/// A book with the positions behind its keys, as far as they are reached from its roots.
pub(super) struct BookGraph {
    pub book: Book,
    pub nodes: BTreeMap<u64, BookNode>,
}

impl BookGraph {
    pub fn new(book: Book) -> Self {
        let mut graph = Self { book, nodes: BTreeMap::new() };
        graph.book.roots.clone().iter().for_each(|root| graph.discover(root));
        graph
    }

    /// Adds the nodes of a position and of all that follow it in the book.
    pub fn discover(&mut self, position: &Position) {
        let mut waiting = vec![position.canonical().position().clone()];
        while let Some(position) = waiting.pop() {
            let key = position.key();
            if self.nodes.contains_key(&key) {
                continue;
            }
            let Some(moves) = self.book.entries.get_mut(&key) else { continue };
            let (edges, covered) = (Vec::new(), Vec::new());
            let mut node = BookNode { position, edges, covered, is_complete: false };
            moves.retain(|stored| node.link(&stored.mv).map(|it| waiting.push(it)).is_some());
            if moves.is_empty() {
                self.book.entries.remove(&key);
            } else {
                self.nodes.insert(key, node);
            }
        }
    }

    /// Adds a move to a canonical position, and that to the book if it is new. Says whether it did:
    /// the move may be there already.
    pub fn add_move(&mut self, position: &Position, stored: StoredMove) -> bool {
        let key = position.key();
        let Some(node) = self.nodes.get_mut(&key) else {
            self.book.entries.insert(key, vec![stored]);
            self.discover(position);
            return self.nodes.contains_key(&key);
        };
        let Some(child) = node.link(&stored.mv) else { return false };
        self.book.entries.entry(key).or_default().push(stored);
        self.discover(&child);
        true
    }

    /// The keys of the nodes, each before all that follow it. No game here repeats a position.
    pub fn topological_order(&self) -> Vec<u64> {
        let mut parents: HashMap<u64, usize> = self.nodes.keys().map(|&key| (key, 0)).collect();
        for edge in self.nodes.values().flat_map(|node| &node.edges) {
            parents.entry(edge.child).and_modify(|count| *count += 1);
        }
        let mut order: Vec<u64> =
            self.nodes.keys().copied().filter(|it| parents[it] == 0).collect();
        for at in 0.. {
            let Some(key) = order.get(at) else { break };
            for edge in &self.nodes[key].edges {
                if let Some(count) = parents.get_mut(&edge.child) {
                    *count -= 1;
                    order.extend((*count == 0).then_some(edge.child));
                }
            }
        }
        order
    }

    /// Gives each move that leads to a book position the value of the best move there.
    pub fn back_up(&mut self, order: &[u64]) {
        let entries = &mut self.book.entries;
        for key in order.iter().rev() {
            for (at, edge) in self.nodes[key].edges.iter().enumerate() {
                let replies = entries.get(&edge.child).into_iter().flatten();
                let best = replies.map(|it| (it.score, it.depth)).max();
                if let Some((score, depth)) = best
                    && let Some(moves) = entries.get_mut(key)
                {
                    moves[at].score = if edge.keeps_turn { score } else { -score };
                    moves[at].depth = (depth + 1).min(u16::MAX.into());
                }
            }
        }
    }
}

impl BookNode {
    /// Adds the edge of a legal move that it has not yet, and gives the canonical position after it.
    fn link(&mut self, mv: &str) -> Option<Position> {
        let images = self.position.equivalent_moves(mv).ok()?;
        let mut child = self.position.clone();
        child.play(mv).ok().filter(|mv| !self.covered.contains(mv))?;
        self.covered.extend(images);
        self.is_complete = self.position.nearby_moves().iter().all(|it| self.covered.contains(it));
        let keeps_turn = child.viewpoint() == self.position.viewpoint();
        let child = child.canonical().position().clone();
        self.edges.push(Edge { child: child.key(), keeps_turn });
        Some(child)
    }
}
