//! The order in which the solver tries moves.

use super::bitboard::{Bits, Geometry};
use super::node::Node;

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

/// How promising the move from `node` to `child` looks.
#[inline(always)]
pub fn promise<G: Geometry>(geometry: &G, node: &Node<G::Bits>, child: &Node<G::Bits>) -> i32 {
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
