//! The board as interfaces draw it.

use plyforge_core::view::{Axes, Board, Cell, Change, Grid, Visible};

use crate::Connect4;

impl Visible for Connect4 {
    const SIDES: [&'static str; 2] = ["Red", "Yellow"];

    fn board(&self) -> Board {
        let columns = (1..=self.shape.width).map(|column| column.to_string()).collect();
        let axes = Axes { columns, rows: vec![String::new(); self.shape.height] };
        let winning = self
            .stones()
            .filter(|&(cell, owner)| self.has_line_through(owner, cell.x as usize, cell.y as usize))
            .map(|(cell, _)| cell)
            .collect();
        Board::Grid(Grid { axes: Some(axes), stones: self.stones().collect(), winning })
    }

    fn change(&self, column: u8) -> Change {
        let cell = Cell { x: column.into(), y: self.height_of(column.into()) as i32 };
        Change::Place { cell, flipped: Vec::new(), captured: Vec::new() }
    }
}
