//! Actions and planes of stones, both row by row from the top. `points` runs column by column.

use plyforge_game::Player;
use plyforge_game::view::Cell;

use super::grid::Content;

/// Every point of a board with edges, in the order of its actions.
pub fn actions(width: i32, height: i32) -> Vec<Cell> {
    (0..height).rev().flat_map(|y| (0..width).map(move |x| Cell { x, y })).collect()
}

/// A point's place among the [`actions`].
#[inline]
pub fn action(cell: Cell, width: i32, height: i32) -> usize {
    ((height - 1 - cell.y) * width + cell.x) as usize
}

/// Sets the actions of the empty points.
pub fn mark_empty(points: &[Content], height: i32, mask: &mut [bool]) {
    let height = height as usize;
    for (y, row) in (0..height).rev().zip(mask.chunks_exact_mut(points.len() / height)) {
        for (cell, column) in row.iter_mut().zip(points.chunks_exact(height)) {
            *cell = matches!(column[y], Content::Empty);
        }
    }
}

/// Writes a plane of `player`'s stones, and one of the opponent's.
pub fn observe_stones(points: &[Content], height: i32, player: Player, planes: &mut [i16]) {
    let (height, width) = (height as usize, points.len() / height as usize);
    let (own, other) = planes.split_at_mut(points.len());
    let (first, second) = if player == Player::First { (own, other) } else { (other, own) };
    let rows = first.chunks_exact_mut(width).zip(second.chunks_exact_mut(width));
    for (y, (first, second)) in (0..height).rev().zip(rows) {
        for ((first, second), column) in
            first.iter_mut().zip(second).zip(points.chunks_exact(height))
        {
            *first = matches!(column[y], Content::Stone(Player::First)).into();
            *second = matches!(column[y], Content::Stone(Player::Second)).into();
        }
    }
}
