//! The board as it is drawn, with row 1 at the top.

use plyforge_core::Player;
use plyforge_core::view::{Axes, Board, Cell, Change, Grid, Run, Tally, Visible};

use crate::bitboard::Squares;
use crate::rules::{Move, Reversi};

const DIRECTIONS: [(i32, i32); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

fn cell_of(square: u32) -> Cell {
    Cell { x: square as i32 % 8, y: 7 - square as i32 / 8 }
}

impl Visible for Reversi {
    const SIDES: [&'static str; 2] = ["Black", "White"];

    fn board(&self) -> Board {
        let axes = Axes {
            columns: ('a'..='h').map(String::from).collect(),
            rows: ('1'..='8').rev().map(String::from).collect(),
        };
        let discs = self.by_colour();
        let stones_of =
            |player: Player| Squares(discs[player.index()]).map(move |it| (cell_of(it), player));
        let stones = Player::BOTH.into_iter().flat_map(stones_of).collect();
        Board::Grid(Grid { axes: Some(axes), stones, winning: Vec::new() })
    }

    fn change(&self, mv: Move) -> Change {
        let Some(square) = mv.square() else { return Change::Pass };
        let cell = cell_of(square);
        let flips: Vec<Cell> = Squares(self.flips(square)).map(cell_of).collect();
        let run = |direction| {
            let mut run = Run::beyond(cell, direction, 7);
            run.cells.retain(|cell| flips.contains(cell));
            (!run.cells.is_empty()).then_some(run)
        };
        let flipped = DIRECTIONS.into_iter().filter_map(run).collect();
        Change::Place { cell, flipped, captured: Vec::new() }
    }

    fn score(&self) -> Option<Tally> {
        Some(Tally { name: "discs", counts: self.by_colour().map(u64::count_ones) })
    }
}
