//! The top of the game tree, with transpositions merged, and its file.

use std::collections::HashMap;

use plyforge_game::text::excerpt;

use super::bounds::{ProvenBounds, canonical_setup};
use super::error::{SplitError, intersect};
use super::job::{bounds_by_rule, read_game};
use super::journal::{check_version, first_word, header};
use crate::{Analysis, Bounds, Game, Position};

const KIND: &str = "plyforge-tree";
const MAX_POSITIONS: usize = 1_000_000;
/// The longest path, which bounds recursion.
const MAX_PLIES: u32 = 500;
/// The index of the position that is being solved.
pub const ROOT: usize = 0;

/// A position of the tree.
#[derive(Debug)]
pub struct TopNode {
    /// Its [`canonical_setup`].
    pub setup: String,
    by_rule: Bounds,
    /// Its moves, once it is split.
    pub edges: Vec<TopEdge>,
}

/// A move of the tree.
#[derive(Clone, Copy, Debug)]
pub struct TopEdge {
    pub child: usize,
    /// Whether the other player moves next.
    pub passes_turn: bool,
    /// What a short search made of the move.
    pub estimate: f64,
}

/// What is known and what is expected of a value.
#[derive(Clone, Copy, Debug)]
pub struct BackedUp {
    pub bounds: Bounds,
    /// The minimax value of the estimates below a position that is split.
    pub estimate: Option<f64>,
}

impl TopEdge {
    /// The bounds on the move's value, and the estimate within them.
    pub fn value(self, values: &[BackedUp]) -> (Bounds, f64) {
        let BackedUp { bounds, estimate } = values[self.child];
        let (bounds, sign) = if self.passes_turn { (-bounds, -1.0) } else { (bounds, 1.0) };
        (bounds, clamped(estimate.map_or(self.estimate, |it| sign * it), bounds))
    }
}

fn clamped(estimate: f64, bounds: Bounds) -> f64 {
    estimate.clamp(bounds.lower.into(), bounds.upper.into())
}

/// The lines that start a file, but for the depth.
pub fn start_of_file(root: &Position) -> String {
    format!("{}game {}\nposition {root}\n", header(KIND), root.game())
}

/// The line that splits a position, from an analysis of all its moves.
pub fn split_line(setup: &str, analysis: &Analysis) -> String {
    let moves = analysis.lines.iter().map(|it| format!(" {}={:.2}", it.pv[0], it.verdict.value()));
    format!("split {setup}; {}{}\n", analysis.nodes, moves.collect::<String>())
}

#[derive(Debug, Default)]
pub struct TopTree {
    has_header: bool,
    game: Option<Game>,
    pub root: Option<Position>,
    /// The plies from the root to a job, unless it was split for taking too long.
    pub depth: u32,
    /// The nodes that the estimates took.
    pub search_nodes: u64,
    pub nodes: Vec<TopNode>,
    indices: HashMap<String, usize>,
}

impl TopTree {
    /// Takes in a line of the file.
    pub fn read(&mut self, line: &str) -> Result<(), SplitError> {
        match (first_word(line), self.game.clone(), self.root.is_some()) {
            ((KIND, version), ..) => check_version(version).map(|()| self.has_header = true)?,
            (("game", name), None, _) if self.has_header => self.game = Some(read_game(name)?),
            (("position", text), Some(game), false) => {
                let root = game.position(text).map_err(SplitError::invalid)?;
                self.insert(&root);
                self.root = Some(root);
            }
            (("depth", plies), _, true) => {
                self.depth = plies.parse().map_err(SplitError::invalid)?
            }
            (("split", text), Some(game), true) => self.read_split(&game, text)?,
            _ => {
                return Err(SplitError::invalid(format!(
                    "`{}` does not belong here",
                    excerpt(line)
                )));
            }
        }
        Ok(())
    }

    pub fn index_of(&self, setup: &str) -> Option<usize> {
        self.indices.get(setup).copied()
    }

    /// Refuses this many more positions if they would pass the limit.
    pub fn check_room(&self, positions: usize) -> Result<(), SplitError> {
        let reason = "the tree would pass the limit of 1,000,000 positions; use a smaller depth";
        let fits = self.nodes.len() + positions <= MAX_POSITIONS;
        fits.then_some(()).ok_or_else(|| SplitError::invalid(reason))
    }

    fn insert(&mut self, position: &Position) -> usize {
        *self.indices.entry(canonical_setup(position)).or_insert_with_key(|setup| {
            let by_rule = bounds_by_rule(position);
            self.nodes.push(TopNode { setup: setup.clone(), by_rule, edges: Vec::new() });
            self.nodes.len() - 1
        })
    }

    /// The moves come from the rules. The line only orders them, so no fault in it can alter a value.
    fn read_split(&mut self, game: &Game, text: &str) -> Result<(), SplitError> {
        let form = || SplitError::invalid("a split is `split POSITION; NODES MOVE=ESTIMATE ...`");
        let (position, words) = text.split_once(';').ok_or_else(form)?;
        let mut position = game.position(position).map_err(SplitError::invalid)?;
        let mut words = words.split_whitespace();
        let nodes: u64 = words.next().and_then(|it| it.parse().ok()).ok_or_else(form)?;
        let estimates = words.map(|word| {
            let (mv, estimate) = word.split_once('=')?;
            Some((mv, estimate.parse().ok().filter(|it: &f64| it.is_finite())?))
        });
        let estimates: HashMap<&str, f64> = estimates.collect::<Option<_>>().ok_or_else(form)?;
        self.check_room(0)?;
        let worst = estimates.values().copied().reduce(f64::min).unwrap_or(0.0);
        let (parent, mover, mut edges) = (self.insert(&position), position.viewpoint(), Vec::new());
        for mv in position.nearby_moves() {
            position.play(&mv).map_err(SplitError::invalid)?;
            let (child, passes_turn) = (self.insert(&position), position.viewpoint() != mover);
            let estimate = estimates.get(&*mv).copied().unwrap_or(worst);
            edges.push(TopEdge { child, passes_turn, estimate });
            position.undo();
        }
        self.nodes[parent].edges = edges;
        self.search_nodes = self.search_nodes.saturating_add(nodes);
        Ok(())
    }

    /// The value of each position by minimax over what is proven, unless that contradicts itself.
    pub fn back_up(&self, proven: &ProvenBounds) -> Result<Vec<BackedUp>, SplitError> {
        let unknown = self.nodes.iter().map(|it| BackedUp { bounds: it.by_rule, estimate: None });
        let (mut values, mut heights) = (unknown.collect::<Vec<_>>(), vec![None; self.nodes.len()]);
        for index in 0..self.nodes.len() {
            self.visit(index, 0, proven, &mut values, &mut heights)?;
        }
        Ok(values)
    }

    /// Fills in a position's value after its children's, and returns the longest path from it.
    fn visit(
        &self,
        index: usize,
        ply: u32,
        proven: &ProvenBounds,
        values: &mut [BackedUp],
        heights: &mut [Option<u32>],
    ) -> Result<u32, SplitError> {
        if ply + heights[index].unwrap_or(0) > MAX_PLIES {
            return Err(SplitError::invalid("the tree is deeper than the limit of 500 plies"));
        } else if let Some(height) = heights[index] {
            return Ok(height);
        }
        let (TopNode { setup, by_rule, edges }, mut height) = (&self.nodes[index], 0);
        for edge in edges {
            height = height.max(1 + self.visit(edge.child, ply + 1, proven, values, heights)?);
        }
        let best = edges.iter().map(|edge| edge.value(values)).reduce(|one, other| {
            let (lower, upper) = (one.0.lower.max(other.0.lower), one.0.upper.max(other.0.upper));
            (Bounds { lower, upper }, one.1.max(other.1))
        });
        let mut known = proven.bounds.get(setup).copied().into_iter().chain(best.map(|it| it.0));
        let bounds = known.try_fold(*by_rule, |one, other| intersect(setup, one, other))?;
        values[index] = BackedUp { bounds, estimate: best.map(|it| clamped(it.1, bounds)) };
        heights[index] = Some(height);
        Ok(height)
    }

    /// The bounds that minimax adds to `proven`, so that the file serves as a book.
    pub fn derived<'a>(
        &'a self,
        proven: &'a ProvenBounds,
        values: &'a [BackedUp],
    ) -> impl Iterator<Item = (&'a str, Bounds)> {
        self.nodes.iter().zip(values).filter_map(|(node, &BackedUp { bounds, .. })| {
            let known = proven.bounds.get(&node.setup).copied().unwrap_or(node.by_rule);
            (known != bounds).then_some((&*node.setup, bounds))
        })
    }
}
