//! The board as interfaces draw it.

use plyforge_game::view::{Board, Cell, Change, Tally, Visible, make};

use crate::rules::notation::LETTERING;
use crate::rules::{Pente, RAYS};

impl Visible for Pente {
    const SIDES: [&'static str; 2] = ["White", "Black"];

    fn board(&self) -> Board {
        let stones = self.stones();
        let winning = stones.iter().filter(|&&(cell, player)| self.is_in_five(cell, player));
        let winning = winning.map(|&(cell, _)| cell).collect();
        make::grid(Some(LETTERING.axes()), stones, winning)
    }

    fn change(&self, cell: Cell) -> Change {
        let runs = RAYS.into_iter().zip(self.captures(cell)).filter(|&(_, run)| run > 0);
        let captured = runs.map(|(ray, run)| make::run(cell, ray, run.into())).collect();
        make::place(cell, Vec::new(), captured)
    }

    fn score(&self) -> Option<Tally> {
        Some(make::tally("captured", self.captured))
    }
}
