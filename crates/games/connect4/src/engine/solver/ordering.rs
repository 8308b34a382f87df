//! The order in which the solver tries moves.

use plyforge_search::Bounds;

use super::bitboard::{Bits, Geometry};
use super::children::Children;
use super::node::Node;

/// Brings the weights below to the scale of the history and the policy.
const RANK_SCALE: i32 = 8;
/// A threat that cannot be blocked at once, and that no enemy threat lies under.
const THREAT: i32 = 40;
/// The extra for a threat in a cell that zugzwang would hand to its owner.
const DUE_THREAT: i32 = 30;
const FORCING: i32 = 10;
const STACKED_THREATS: i32 = 100;
/// Playing under one's own threat lets the enemy block it.
const SPENT_THREAT: i32 = -100;
const DUE_CELL: i32 = 10;
/// For each half cell away from the middle column, and from the middle row.
const OFF_CENTRE: (i32, i32) = (-6, -2);

/// What the search knows of a board beyond its rules.
pub trait Guide<G: Geometry, const N: usize>: Copy {
    /// Tells `rank` how soon to try each safe move's column: the higher the sooner, within 16 bits.
    fn rank(
        self,
        geometry: &G,
        node: &Node<G::Bits>,
        children: &Children<G::Bits, N>,
        beta: i32,
        rank: impl FnMut(usize, i32),
    );

    /// What is on record of a position.
    #[inline(always)]
    fn recall(self, _: &Node<G::Bits>) -> Option<Bounds> {
        None
    }

    /// Hears of a position's bounds, and of the nodes that the latest took to prove.
    #[inline(always)]
    fn note(self, _: &Node<G::Bits>, _: Bounds, _nodes: u64) {}
}

/// The guide for any board.
#[derive(Clone, Copy)]
pub struct RulesOfThumb;

impl<G: Geometry, const N: usize> Guide<G, N> for RulesOfThumb {
    #[inline(always)]
    fn rank(
        self,
        geometry: &G,
        node: &Node<G::Bits>,
        children: &Children<G::Bits, N>,
        _: i32,
        mut rank: impl FnMut(usize, i32),
    ) {
        for cell in node.safe.cells() {
            let column = geometry.column_of(cell);
            rank(column, RANK_SCALE * promise(geometry, node, &children.node(node, column)));
        }
    }
}

/// How promising the move from `node` to `child` looks.
#[inline(always)]
fn promise<G: Geometry>(geometry: &G, node: &Node<G::Bits>, child: &Node<G::Bits>) -> i32 {
    let shape = geometry.shape();
    let (cell, threats) = (node.filled ^ child.filled, child.enemy_threats);
    let playable = geometry.playable(child.filled);
    let useful = threats & !(child.own_threats << 1) & !playable;
    let has_last_move = (shape.cells() - node.stones) % 2 == 1;
    let due = if has_last_move { geometry.uppers() } else { !geometry.uppers() };
    let column = geometry.column_of(cell);
    let row = cell.first() - column * geometry.stride();
    let any = |cells: G::Bits| i32::from(cells.any());
    THREAT * useful.count()
        + DUE_THREAT * (useful & due).count()
        + FORCING * any(threats & playable)
        + STACKED_THREATS * any(useful & (threats >> 1 | threats << 1))
        + SPENT_THREAT * any(node.own_threats & cell << 1)
        + DUE_CELL * any(cell & due)
        + OFF_CENTRE.0 * (2 * column + 1).abs_diff(shape.width) as i32
        + OFF_CENTRE.1 * (2 * row + 1).abs_diff(shape.height) as i32
}
