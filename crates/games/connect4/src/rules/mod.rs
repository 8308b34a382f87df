//! The rules, on boards from 4×4 to 64×64 with lines of 3 to 8.

mod diagrams;
mod notation;
mod observation;
mod reasons;
mod setup;
mod symmetry;
mod view;

use plyforge_game::hash::mix;
use plyforge_game::view::Cell;
use plyforge_game::{Game, GameResult, Player};

/// The most columns or rows that a board may have: one word holds any line across it.
pub(crate) const MAX_SIDE: usize = 64;
/// One step along a column, a row and the two diagonals.
pub(crate) const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
/// The columns, rows and diagonals of the largest board.
pub(crate) const BOARD_LINES: usize = 6 * MAX_SIDE;

/// The size of the board, and the length of a winning line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dimensions {
    pub width: usize,
    pub height: usize,
    pub connect: usize,
}

impl Dimensions {
    #[inline(always)]
    pub const fn cells(self) -> usize {
        self.width * self.height
    }

    /// The value of a win by the game's `stone`th stone, or 0 if the board is full before that.
    #[inline(always)]
    pub const fn value_of_stone(self, stone: usize) -> i32 {
        ((self.cells() + 2).saturating_sub(stone) / 2) as i32
    }

    /// A bit for each column.
    pub const fn all_columns(self) -> u64 {
        u64::MAX >> (MAX_SIDE - self.width)
    }
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// The Zobrist key of a stone.
#[inline(always)]
pub(crate) fn stone_key(player: Player, column: usize, row: usize) -> u64 {
    mix(((column * MAX_SIDE + row) * 2 + player.index()) as u64)
}

/// The column, row and diagonals through a cell, each with the cell's bit in it.
#[inline(always)]
pub(crate) fn lines_through(column: usize, row: usize) -> [(usize, usize); 4] {
    [
        (column, row),
        (MAX_SIDE + row, column),
        (3 * MAX_SIDE + column - row, column),
        (4 * MAX_SIDE + column + row, column),
    ]
}

/// A Connect Four position. A move is a column, counted from 0.
#[derive(Clone, Debug)]
pub struct Connect4 {
    pub(crate) dims: Dimensions,
    /// Rotated bitboards: each player's stones in every column, row and diagonal.
    lines: [[u64; BOARD_LINES]; 2],
    heights: [u8; MAX_SIDE],
    /// The columns that are not full.
    open: u64,
    pub(crate) stone_count: usize,
    key: u64,
    /// Whether the side that moved last has a line.
    pub(crate) is_won: bool,
}

impl Connect4 {
    pub(crate) fn new(dims: Dimensions) -> Self {
        let (lines, heights, open) = ([[0; BOARD_LINES]; 2], [0; MAX_SIDE], dims.all_columns());
        Self { dims, lines, heights, open, stone_count: 0, key: 0, is_won: false }
    }

    pub(crate) fn empty_cells(&self) -> usize {
        self.dims.cells() - self.stone_count
    }

    /// The rows of a column that `player` holds.
    pub(crate) fn column_of(&self, player: Player, column: usize) -> u64 {
        self.lines[player.index()][column]
    }

    pub(crate) fn height_of(&self, column: usize) -> usize {
        self.heights[column].into()
    }

    pub(crate) fn owner(&self, column: usize, row: usize) -> Option<Player> {
        Player::BOTH.into_iter().find(|player| self.column_of(*player, column) >> row & 1 == 1)
    }

    /// The stones, column by column from the bottom up.
    pub(crate) fn stones(&self) -> impl Iterator<Item = (Cell, Player)> {
        (0..self.dims.width).flat_map(move |column| {
            (0..self.height_of(column)).filter_map(move |row| {
                Some((Cell { x: column as i32, y: row as i32 }, self.owner(column, row)?))
            })
        })
    }

    /// Whether `player` has a line through a cell that they hold.
    #[inline(always)]
    pub(crate) fn has_line_through(&self, player: Player, column: usize, row: usize) -> bool {
        lines_through(column, row).into_iter().fold(false, |found, (line, bit)| {
            let word = self.lines[player.index()][line];
            // Both counts include the cell itself.
            let run = (word >> bit).trailing_ones() + (word << (63 - bit)).leading_ones();
            found | (run as usize > self.dims.connect)
        })
    }

    /// Drops a stone of either side in an open column, and says whether it makes a line.
    #[inline(always)]
    pub(crate) fn drop_stone(&mut self, player: Player, column: usize) -> bool {
        let row = self.height_of(column);
        self.toggle(player, column, row);
        self.heights[column] += 1;
        self.open ^= u64::from(row + 1 == self.dims.height) << column;
        self.stone_count += 1;
        self.has_line_through(player, column, row)
    }

    #[inline(always)]
    fn toggle(&mut self, player: Player, column: usize, row: usize) {
        for (line, bit) in lines_through(column, row) {
            self.lines[player.index()][line] ^= 1 << bit;
        }
        self.key ^= stone_key(player, column, row);
    }

    #[inline(always)]
    fn playable(&self) -> u64 {
        if self.is_won { 0 } else { self.open }
    }
}

impl Game for Connect4 {
    type Move = u8;
    type Undo = ();

    #[inline]
    fn mover(&self) -> Player {
        Player::BOTH[self.stone_count % 2]
    }

    #[inline]
    fn result(&self) -> Option<GameResult> {
        if self.is_won {
            Some(GameResult::Win(self.mover().other()))
        } else {
            (self.open == 0).then_some(GameResult::Draw)
        }
    }

    #[inline]
    fn legal_moves(&self, moves: &mut Vec<u8>) {
        moves.extend(set_bits(self.playable()).map(|column| column as u8));
    }

    #[inline]
    fn count_moves(&self, _: &mut Vec<u8>) -> usize {
        self.playable().count_ones() as usize
    }

    #[inline]
    fn make(&mut self, column: u8) {
        self.is_won = self.drop_stone(self.mover(), column.into());
    }

    #[inline]
    fn undo(&mut self, column: u8, (): ()) {
        let column = usize::from(column);
        self.heights[column] -= 1;
        self.open |= 1 << column;
        self.stone_count -= 1;
        self.is_won = false;
        self.toggle(self.mover(), column, self.height_of(column));
    }

    #[inline]
    fn key(&self) -> u64 {
        self.key
    }
}
