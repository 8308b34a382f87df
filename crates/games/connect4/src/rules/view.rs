//! The board as front ends show it.

use plyforge_game::view::{
    Appearance, Board, Card, Cell, Change, Colour, Diagram, Editable, EditedBoard, Look, Visible,
    make,
};

use super::diagrams::diagrams;
use crate::rules::setup::{SetupFault, TWO_LINES};
use crate::rules::{Connect4, Dimensions};

impl Visible for Connect4 {
    const SIDES: [&'static str; 2] = ["Red", "Yellow"];
    const APPEARANCE: Appearance = Appearance {
        look: Look::Columns,
        colours: [Colour::Red, Colour::Yellow],
        piece: "disc",
        score_captions: [""; 2],
    };
    const CARD: Card = Card {
        tagline: "Drop discs into the columns. The first to make a line, in any direction, wins.",
        presets: &[
            ("Standard", ""),
            ("8×7", "width=8,height=7"),
            ("9×7", "width=9,height=7"),
            ("Five in a row", "width=9,connect=5"),
        ],
        sample: ("", "44453355326"),
        notation: ("4455", "rows from the top, of . x o, with / between them"),
    };
    const EDITABLE: Editable = Editable { mover: false, score: false };

    fn rules_text(&self) -> Vec<String> {
        let (width, height, connect) = (self.dims.width, self.dims.height, self.dims.connect);
        vec![
            format!(
                "The board has {width} columns and {height} rows. The players take turns to drop a \
                 disc into a column that is not full, and it falls to the lowest empty cell."
            ),
            format!(
                "The first to have {connect} or more discs in a line wins: across, up or \
                 diagonally. A full board with no line is a draw."
            ),
        ]
    }

    fn diagrams(&self, sides: [&str; 2]) -> Vec<Diagram> {
        diagrams(self.dims.connect, sides)
    }

    fn objection(&self, cell: Cell) -> Option<&'static str> {
        (self.height_of(cell.x as usize) == self.dims.height).then_some("that column is full")
    }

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

    fn edited(&self, board: &EditedBoard) -> Result<Self, String> {
        let (width, height) = (self.dims.width as i32, self.dims.height as i32);
        let row = |y| (0..width).map(|x| board.stones.get(&Cell { x, y }).copied()).collect();
        let [red, yellow] = Self::SIDES;
        self.with_rows(&Vec::from_iter((0..height).rev().map(row))).map_err(|fault| match fault {
            SetupFault::Floating { column, .. } => {
                format!("a disc in column {} floats above an empty cell", column + 1)
            }
            SetupFault::Counts([first, second]) => format!(
                "{red} has {first} and {yellow} has {second}. {red} moves first, so must have as \
                 many discs as {yellow}, or one more"
            ),
            SetupFault::TwoLines => TWO_LINES.to_owned(),
            SetupFault::MoverHasLine(mover) => format!(
                "by the number of discs {} is to move, but already has a line",
                Self::SIDES[mover.index()]
            ),
        })
    }

    fn unwinnable(&self) -> Option<String> {
        let Dimensions { width, height, connect } = self.dims;
        (connect > width.max(height)).then(|| {
            format!(
                "a line of {connect} does not fit on a {width}×{height} board, so nobody can win"
            )
        })
    }
}
