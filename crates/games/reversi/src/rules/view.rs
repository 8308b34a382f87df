//! The board as interfaces draw it, with row 1 at the top.

use plyforge_game::Player;
use plyforge_game::view::{Board, Cell, Change, Tally, Visible, make};

use crate::rules::bitboard::Squares;
use crate::rules::{Move, Reversi};

const DIRECTIONS: [(i32, i32); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

fn cell_of(square: u32) -> Cell {
    Cell { x: square as i32 % 8, y: 7 - square as i32 / 8 }
}

impl Visible for Reversi {
    const SIDES: [&'static str; 2] = ["Black", "White"];

    fn board(&self) -> Board {
        let axes = make::axes(
            ('a'..='h').map(String::from).collect(),
            ('1'..='8').rev().map(String::from).collect(),
        );
        let discs = self.by_colour();
        let stones_of =
            |player: Player| Squares(discs[player.index()]).map(move |it| (cell_of(it), player));
        let stones = Player::BOTH.into_iter().flat_map(stones_of).collect();
        make::grid(Some(axes), stones, Vec::new())
    }

    fn change(&self, mv: Move) -> Change {
        let Some(square) = mv.square() else { return Change::Pass };
        let cell = cell_of(square);
        let flips: Vec<Cell> = Squares(self.flips(square)).map(cell_of).collect();
        let run = |direction| {
            let mut run = make::run(cell, direction, 7);
            run.cells.retain(|cell| flips.contains(cell));
            (!run.cells.is_empty()).then_some(run)
        };
        let flipped = DIRECTIONS.into_iter().filter_map(run).collect();
        make::place(cell, flipped, Vec::new())
    }

    fn score(&self) -> Option<Tally> {
        Some(make::tally("discs", self.by_colour().map(u64::count_ones)))
    }
}
