//! Keys, setups and moves as text.

use std::num::IntErrorKind;

use plyforge_game::Player;
use plyforge_game::text::{Notation, Options, RulesError, excerpt, split_numbers};

use crate::rules::setup::{SetupFault, TWO_LINES};
use crate::rules::{Connect4, Dimensions, MAX_SIDE};

/// How a setup writes each player's stones.
const LETTERS: [char; 2] = ['x', 'o'];

impl Notation for Connect4 {
    const NAMES: &'static [&'static str] = &["connect4"];
    const TITLE: &'static str = "Connect Four";

    fn start(options: &mut Options) -> Result<Self, RulesError> {
        let width = options.number("width", 7, 4..=MAX_SIDE as u32)? as usize;
        let height = options.number("height", 6, 4..=MAX_SIDE as u32)? as usize;
        let connect = options.number("connect", 4, 3..=8)? as usize;
        Ok(Self::new(Dimensions { width, height, connect }))
    }

    fn is_setup(text: &str) -> bool {
        text.contains('/') || text.starts_with("..")
    }

    fn read_setup(&self, text: &str) -> Result<Self, String> {
        self.with_rows(&read_rows(self.dims, text)?).map_err(|fault| match fault {
            SetupFault::Floating { column, row } => format!(
                "the stone in column {}, row {} from the top, floats above an empty cell",
                column + 1,
                self.dims.height - row
            ),
            SetupFault::Counts([first, second]) => format!(
                "it has {first} x and {second} o; x moves first, so has as many as o or one more"
            ),
            SetupFault::TwoLines => TWO_LINES.to_owned(),
            SetupFault::MoverHasLine(mover) => format!(
                "{} is to move but already has a line; only the side that moved last may have one",
                LETTERS[mover.index()]
            ),
        })
    }

    fn setup(&self) -> String {
        let letter = |column, row| self.owner(column, row).map_or('.', |it| LETTERS[it.index()]);
        let write = |row| (0..self.dims.width).map(|column| letter(column, row)).collect();
        (0..self.dims.height).rev().map(write).collect::<Vec<String>>().join("/")
    }

    fn split_moves<'a>(&self, text: &'a str) -> Result<Vec<&'a str>, String> {
        split_numbers(text, self.dims.width)
    }

    fn read_move(&self, text: &str) -> Result<u8, String> {
        let Dimensions { width, height, .. } = self.dims;
        let number = match text.parse::<usize>() {
            Ok(number) if !text.starts_with('+') => number,
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => usize::MAX,
            _ => return Err(format!("is not a column; columns are 1 to {width}")),
        };
        if number == 0 {
            Err(format!("is off the board; columns are 1 to {width}, and do not count from 0"))
        } else if width > 9 && number > width {
            Err(format!("is off the board; columns are 1 to {width}, with spaces between moves"))
        } else if !(1..=width).contains(&number) {
            Err(format!("is off the board; columns are 1 to {width}"))
        } else if self.height_of(number - 1) == height {
            Err(format!("is in a full column; {}", self.legal_hint()))
        } else {
            Ok(number as u8 - 1)
        }
    }

    fn write_move(&self, column: u8) -> String {
        (usize::from(column) + 1).to_string()
    }
}

/// The cells of a setup, top row first.
fn read_rows(dims: Dimensions, text: &str) -> Result<Vec<Vec<Option<Player>>>, String> {
    let count = text.split('/').count();
    if count != dims.height {
        return Err(format!("the board has {} rows, with / between, not {count}", dims.height));
    }
    let read_row = |(number, row): (usize, &str)| {
        let read_cell = |letter: char| match letter {
            '.' => Ok(None),
            'x' | 'X' => Ok(Some(Player::First)),
            'o' | 'O' => Ok(Some(Player::Second)),
            _ => Err(format!(
                "row {number} from the top has `{}`; a cell is `.`, `x` or `o`",
                excerpt(&letter.to_string())
            )),
        };
        let cells = row.trim().chars().map(read_cell).collect::<Result<Vec<_>, _>>()?;
        match cells.len() {
            found if found == dims.width => Ok(cells),
            found => Err(format!(
                "row {number} from the top has {found} cell{}; the board is {} wide",
                if found == 1 { "" } else { "s" },
                dims.width
            )),
        }
    };
    (1..).zip(text.split('/')).map(read_row).collect()
}
