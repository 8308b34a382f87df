//! The board as interfaces draw it.

use plyforge_game::view::{Board, Cell, Change, Visible, make};
use plyforge_game::{Game, GameResult};
use plyforge_lines::rules::notation::Lettering;

use crate::rules::Gomoku;

impl Visible for Gomoku {
    const SIDES: [&'static str; 2] = ["Black", "White"];

    fn board(&self) -> Board {
        let stones = self.stones.list();
        let winning = stones.iter().filter(|&&(cell, player)| {
            self.result() == Some(GameResult::Win(player)) && self.wins(cell, player)
        });
        let winning = winning.map(|&(cell, _)| cell).collect();
        make::grid(self.lettering().map(Lettering::axes), stones, winning)
    }

    fn change(&self, cell: Cell) -> Change {
        make::place(cell, Vec::new(), Vec::new())
    }

    fn forbidden(&self) -> Vec<Cell> {
        if !self.mover_has_fouls() || self.result().is_some() {
            return Vec::new();
        }
        self.stones.empty_points().into_iter().filter(|&cell| self.foul(cell).is_some()).collect()
    }
}
