//! The eight symmetries of the board, all of which keep the opening rules.

use plyforge_game::symmetry::{Symmetric, Symmetry};
use plyforge_game::view::Cell;

use super::{Pente, SIZE};

impl Symmetric for Pente {
    fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::of_board(SIZE, SIZE)
    }

    fn image(&self, symmetry: Symmetry) -> Self {
        let (mut image, stones) = (self.clone(), self.stones());
        stones.iter().for_each(|&(cell, player)| image.remove(cell, player));
        stones.iter().for_each(|&(cell, player)| image.place(symmetry.apply(cell), player));
        image
    }

    fn map_move(&self, cell: Cell, symmetry: Symmetry) -> Cell {
        symmetry.apply(cell)
    }
}
