//! Rotations and reflections, and on the infinite board translations too.

use plyforge_game::symmetry::{Symmetric, Symmetry};
use plyforge_game::view::Cell;

use super::Gomoku;
use super::stones::MAX_COORDINATE;

/// Stones further out than this are not moved to the middle, as the board's far edge could matter.
const MAX_TRANSLATION: i32 = MAX_COORDINATE / 4;

impl Symmetric for Gomoku {
    fn symmetries(&self) -> Vec<Symmetry> {
        if let Some((width, height)) = self.stones.size() {
            return Symmetry::of_board(width, height);
        }
        let cells = self.stones.list().into_iter().map(|(cell, _)| [cell; 2]);
        let corners = cells.reduce(|[low, high], [cell, _]| {
            let low = Cell { x: low.x.min(cell.x), y: low.y.min(cell.y) };
            [low, Cell { x: high.x.max(cell.x), y: high.y.max(cell.y) }]
        });
        let is_near = |cell: &Cell| cell.x.abs().max(cell.y.abs()) <= MAX_TRANSLATION;
        let corners = corners.filter(|corners| corners.iter().all(is_near));
        Symmetry::centring(corners.unwrap_or([Cell { x: 0, y: 0 }; 2]))
    }

    fn image(&self, symmetry: Symmetry) -> Self {
        let empty = Self::new(self.rule, self.stones.size());
        let mut image = Self { mover: self.mover, result: self.result, ..empty };
        for (cell, player) in self.stones.list() {
            image.place(symmetry.apply(cell), player);
        }
        image
    }

    fn map_move(&self, cell: Cell, symmetry: Symmetry) -> Cell {
        symmetry.apply(cell)
    }
}
