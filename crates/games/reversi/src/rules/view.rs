//! The board as front ends show it, with row 1 at the top.

use plyforge_game::Player;
use plyforge_game::text::Notation;
use plyforge_game::view::{
    Appearance, Board, Card, Cell, Change, Colour, Diagram, EditedBoard, Look, Tally, Visible, make,
};

use super::diagrams::diagrams;
use crate::rules::bitboard::Squares;
use crate::rules::{Move, Reversi};

const DIRECTIONS: [(i32, i32); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

fn cell_of(square: u32) -> Cell {
    Cell { x: square as i32 % 8, y: 7 - square as i32 / 8 }
}

impl Visible for Reversi {
    const SIDES: [&'static str; 2] = ["Black", "White"];
    const APPEARANCE: Appearance = Appearance {
        look: Look::Squares,
        colours: [Colour::Black, Colour::White],
        piece: "disc",
        score_captions: ["disc", "discs"],
    };
    const CARD: Card = Card {
        tagline: "Enclose a line of the other colour to flip it. Whoever has more discs at the end \
                  wins.",
        presets: &[],
        sample: ("", "f5d6c3d3c4f4f6f3e6e7"),
        notation: ("f5d6c3", "64 of X O -, then the side to move"),
    };

    fn rules_text(&self) -> Vec<String> {
        [
            "The players take turns to put a disc on an empty square, so that it and another of \
             their discs enclose a straight, unbroken line of the opponent's. Every line that the \
             new disc encloses is flipped to the mover's colour.",
            "A player with no such move must pass. When neither can move, the one with more discs \
             wins, and equal counts are a draw.",
        ]
        .map(String::from)
        .into()
    }

    fn diagrams(&self, sides: [&str; 2]) -> Vec<Diagram> {
        diagrams(sides)
    }

    fn objection(&self, cell: Cell) -> Option<&'static str> {
        let square = ((7 - cell.y) * 8 + cell.x) as u32;
        if self.discs.empty() >> square & 1 == 0 {
            Some("that square is taken")
        } else if self.flips(square) == 0 {
            Some(
                "a disc there flips nothing; it must enclose your opponent's discs in a line with one of yours",
            )
        } else {
            None
        }
    }

    fn opening_name(&self) -> Option<&'static str> {
        super::openings::name(self)
    }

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

    fn edited(&self, board: &EditedBoard) -> Result<Self, String> {
        let symbols = ['X', 'O', '-'];
        let squares = board.rows(8, 8, symbols).concat();
        self.read_setup(&format!("{squares} {}", symbols[board.mover.index()]))
    }
}
