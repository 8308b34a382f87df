//! The board as an interface draws it.

use plyforge_core::view::{Board, Cell, Change, Grid, Run, Tally, Visible};

use crate::notation::LETTERING;
use crate::rules::{Pente, RAYS};

impl Visible for Pente {
    const SIDES: [&'static str; 2] = ["White", "Black"];

    fn board(&self) -> Board {
        let stones = self.stones();
        let winning = stones.iter().filter(|&&(cell, player)| self.is_in_five(cell, player));
        let winning = winning.map(|&(cell, _)| cell).collect();
        Board::Grid(Grid { axes: Some(LETTERING.axes()), stones, winning })
    }

    fn change(&self, cell: Cell) -> Change {
        let runs = RAYS.into_iter().zip(self.captures(cell)).filter(|&(_, run)| run > 0);
        let captured = runs.map(|(ray, run)| Run::beyond(cell, ray, run.into())).collect();
        Change::Place { cell, flipped: Vec::new(), captured }
    }

    fn score(&self) -> Option<Tally> {
        Some(Tally { name: "captured", counts: self.captured })
    }
}
