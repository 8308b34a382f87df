//! The board as interfaces draw it.

use plyforge_game::view::{Board, Cell, Change, Visible, make};

use crate::rules::Connect4;

impl Visible for Connect4 {
    const SIDES: [&'static str; 2] = ["Red", "Yellow"];

    fn board(&self) -> Board {
        let columns = (1..=self.dims.width).map(|column| column.to_string()).collect();
        let axes = make::axes(columns, vec![String::new(); self.dims.height]);
        let winning = self
            .stones()
            .filter(|&(cell, owner)| self.has_line_through(owner, cell.x as usize, cell.y as usize))
            .map(|(cell, _)| cell)
            .collect();
        make::grid(Some(axes), self.stones().collect(), winning)
    }

    fn change(&self, column: u8) -> Change {
        let cell = Cell { x: column.into(), y: self.height_of(column.into()) as i32 };
        make::place(cell, Vec::new(), Vec::new())
    }
}
