//! The solver's move ordering.

use plyforge_nnue::Vectors;
use plyforge_search::Bounds;

use super::bitboard::{Bitboard, Geometry};
use super::children::ChildBatch;
use super::node::SolverNode;

/// Brings the weights below to the scale of the history and the policy.
const SCORE_SCALE: i32 = 8;
/// A threat that cannot be blocked at once, and that no enemy threat lies under.
const THREAT: i32 = 40;
/// The extra for a threat in a cell that zugzwang would hand to its owner.
const GOOD_PARITY_THREAT: i32 = 30;
const FORCING: i32 = 10;
const STACKED_THREATS: i32 = 100;
/// Playing under one's own threat lets the enemy block it.
const WASTED_THREAT: i32 = -100;
const GOOD_PARITY_CELL: i32 = 10;
/// For each half cell away from the middle column, and from the middle row.
const OFF_CENTRE: (i32, i32) = (-6, -2);

/// The move ordering and the book of one kind of board.
pub trait Heuristics<G: Geometry, const N: usize>: Copy {
    /// Tells `score` how soon to try each safe move's column: the higher the sooner, within 16 bits.
    fn score(
        self,
        isa: impl Vectors,
        geometry: &G,
        node: &SolverNode<G::Bitboard>,
        children: &ChildBatch<G::Bitboard, N>,
        beta: i32,
        score: impl FnMut(usize, i32),
    );

    /// The book's bounds for a position.
    #[inline(always)]
    fn probe_book(self, _: &SolverNode<G::Bitboard>) -> Option<Bounds> {
        None
    }

    /// Offers a position's bounds, with the nodes that the latest took to prove.
    #[inline(always)]
    fn record(self, _: &SolverNode<G::Bitboard>, _: Bounds, _nodes: u64) {}
}

/// Ordering by threats, parity and centrality, for any board.
#[derive(Clone, Copy)]
pub struct ThreatHeuristics;

impl<G: Geometry, const N: usize> Heuristics<G, N> for ThreatHeuristics {
    #[inline(always)]
    fn score(
        self,
        _: impl Vectors,
        geometry: &G,
        node: &SolverNode<G::Bitboard>,
        children: &ChildBatch<G::Bitboard, N>,
        _: i32,
        mut score: impl FnMut(usize, i32),
    ) {
        for cell in node.safe.cells() {
            let column = geometry.column_of(cell);
            score(column, SCORE_SCALE * move_score(geometry, node, &children.node(node, column)));
        }
    }
}

/// The ordering score of the move from `node` to `child`.
#[inline(always)]
fn move_score<G: Geometry>(
    geometry: &G,
    node: &SolverNode<G::Bitboard>,
    child: &SolverNode<G::Bitboard>,
) -> i32 {
    let dims = geometry.dims();
    let (cell, threats) = (node.filled ^ child.filled, child.enemy_threats);
    let playable = geometry.playable(child.filled);
    let useful = threats & !(child.own_threats << 1) & !playable;
    let has_last_move = (dims.cells() - node.stones) % 2 == 1;
    let good_parity = if has_last_move { geometry.upper_cells() } else { !geometry.upper_cells() };
    let column = geometry.column_of(cell);
    let row = cell.first() - column * geometry.stride();
    let any = |cells: G::Bitboard| i32::from(cells.any());
    THREAT * useful.count()
        + GOOD_PARITY_THREAT * (useful & good_parity).count()
        + FORCING * any(threats & playable)
        + STACKED_THREATS * any(useful & (threats >> 1 | threats << 1))
        + WASTED_THREAT * any(node.own_threats & cell << 1)
        + GOOD_PARITY_CELL * any(cell & good_parity)
        + OFF_CENTRE.0 * (2 * column + 1).abs_diff(dims.width) as i32
        + OFF_CENTRE.1 * (2 * row + 1).abs_diff(dims.height) as i32
}
