//! The eight symmetries of the board.

use plyforge_game::Game;
use plyforge_game::symmetry::{Symmetric, Symmetry};
use plyforge_game::view::Cell;

use super::bitboard::{Discs, Squares};
use super::{Move, Reversi};

fn map_square(square: u32, symmetry: Symmetry) -> u32 {
    let Cell { x, y } = symmetry.apply(Cell { x: square as i32 % 8, y: square as i32 / 8 });
    (y * 8 + x) as u32
}

impl Symmetric for Reversi {
    fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::of_board(8, 8)
    }

    fn image(&self, symmetry: Symmetry) -> Self {
        let map = |set| Squares(set).fold(0, |image, it| image | 1 << map_square(it, symmetry));
        Self::new(Discs { own: map(self.discs.own), enemy: map(self.discs.enemy) }, self.mover())
    }

    fn map_move(&self, mv: Move, symmetry: Symmetry) -> Move {
        mv.square().map_or(mv, |square| Move::to(map_square(square, symmetry)))
    }
}
