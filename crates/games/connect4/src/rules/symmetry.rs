//! The mirror image.

use plyforge_game::symmetry::{Symmetric, Symmetry};
use plyforge_game::view::Cell;

use super::Connect4;

impl Symmetric for Connect4 {
    fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::of_board(self.dims.width as i32, self.dims.height as i32)[..2].to_vec()
    }

    fn image(&self, symmetry: Symmetry) -> Self {
        let mut image = Self::new(self.dims);
        for (cell, player) in self.stones() {
            image.drop_stone(player, symmetry.apply(cell).x as usize);
        }
        image.is_won = self.is_won;
        image
    }

    fn map_move(&self, column: u8, symmetry: Symmetry) -> u8 {
        symmetry.apply(Cell { x: column.into(), y: 0 }).x as u8
    }
}
