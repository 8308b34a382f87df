//! Keys, moves (`b2`, `swap`, `a1+b2`) and setups (`x../.o./...`) as text.
//!
//! A setup holds all the state, so it may end in `swapped` or in the squares on offer.

use plyforge_game::Game;
use plyforge_game::text::{Notation, Options, RulesError, excerpt, split_coordinates};
use plyforge_game::view::Cell;

use crate::rules::{FirstMoveRule, SIDE, TicTacToe, TicTacToeMove, cells, in_lines, square};

pub const COLUMNS: [char; 3] = ['a', 'b', 'c'];
/// X, O and an empty square.
pub const SYMBOLS: [char; 3] = ['x', 'o', '.'];
const OPENINGS: [(&str, FirstMoveRule); 3] =
    [("free", FirstMoveRule::Free), ("swap", FirstMoveRule::Swap), ("offer", FirstMoveRule::Offer)];

impl Notation for TicTacToe {
    const NAMES: &'static [&'static str] = &["tic-tac-toe"];
    const TITLE: &'static str = "Tic-tac-toe";

    fn start(options: &mut Options) -> Result<Self, RulesError> {
        Ok(Self::new(options.choice("opening", &OPENINGS)?))
    }

    fn is_setup(text: &str) -> bool {
        text.contains('/')
    }

    fn read_setup(&self, text: &str) -> Result<Self, String> {
        let text = text.to_ascii_lowercase();
        let (board, state) = text.split_once(' ').unwrap_or((&text, ""));
        let rows: Vec<&str> = board.split('/').rev().collect();
        if rows.len() != 3
            || rows.iter().any(|it| it.len() != 3 || !it.trim_matches(SYMBOLS).is_empty())
        {
            return Err("a setup is three rows from the top, such as x../.o./...".to_owned());
        }
        let symbols = rows.concat();
        let marks = |side: usize| symbols.match_indices(SYMBOLS[side]).map(|it| 1 << it.0).sum();
        let mut position = Self { marks: [marks(0), marks(1)], ..Self::new(self.opening) };
        let [x, o] = position.marks.map(u16::count_ones);
        if x != o && x != o + 1 {
            return Err(format!("it has {x} x and {o} o; x has as many as o or one more"));
        } else if in_lines(position.marks[position.next_side()]) != 0 {
            return Err("only the side that moved last may have a line".to_owned());
        }
        match (state.trim(), position.read_move(state.trim())) {
            ("", _) => {}
            ("swapped", _) if self.opening == FirstMoveRule::Swap && x > 0 => {
                position.is_swapped = true;
            }
            (_, Ok(TicTacToeMove::Offer(squares))) => position.offered = squares,
            (state, _) => return Err(format!("`{}` cannot follow this board", excerpt(state))),
        }
        Ok(position)
    }

    fn setup(&self) -> String {
        let side = |x, y| self.marks.iter().position(|set| set & square(Cell { x, y }) != 0);
        let row = |y| (0..SIDE).map(|x| SYMBOLS[side(x, y).unwrap_or(2)]).collect();
        let board = (0..SIDE).rev().map(row).collect::<Vec<String>>().join("/");
        match self.offered {
            0 if self.is_swapped => format!("{board} swapped"),
            0 => board,
            squares => format!("{board} {}", self.write_move(TicTacToeMove::Offer(squares))),
        }
    }

    fn split_moves<'a>(&self, text: &'a str) -> Result<Vec<&'a str>, String> {
        Ok(split_coordinates(text))
    }

    fn read_move(&self, text: &str) -> Result<TicTacToeMove, String> {
        // The squares of an offer may come in either order.
        let reversed = Vec::from_iter(text.rsplit('+')).join("+");
        let is_named = |&mv: &TicTacToeMove| {
            [text, &reversed].iter().any(|it| it.eq_ignore_ascii_case(&self.write_move(mv)))
        };
        let found = self.moves().into_iter().find(is_named);
        found.ok_or_else(|| format!("cannot be played; {}", self.legal_hint()))
    }

    fn write_move(&self, mv: TicTacToeMove) -> String {
        let (TicTacToeMove::Mark(set) | TicTacToeMove::Offer(set)) = mv else {
            return "swap".to_owned();
        };
        let names = cells(set).map(|Cell { x, y }| format!("{}{}", COLUMNS[x as usize], y + 1));
        Vec::from_iter(names).join("+")
    }
}
