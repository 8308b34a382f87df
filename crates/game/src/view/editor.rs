//! What a position editor offers, and what it hands back.

use std::collections::BTreeMap;

use super::board::{Board, Cell, holes};
use crate::Player;

/// What can be edited besides the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Editable {
    /// Who moves. If not, it follows from the pieces.
    pub mover: bool,
    /// The score. If not, it follows from the pieces, or there is none.
    pub score: bool,
}

/// An editor's board, which need not be a legal position. Each player has their usual side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditedBoard {
    /// The pieces on a grid.
    pub stones: BTreeMap<Cell, Player>,
    /// The stones in each hole, in the order of [`holes`].
    pub holes: Vec<u32>,
    /// Who moves.
    pub mover: Player,
    /// The score, player 1's first.
    pub score: [u32; 2],
}

impl EditedBoard {
    /// Whether it has the cells or the holes of `board`, and no others.
    pub fn fits(&self, board: &Board) -> bool {
        match board {
            Board::Grid(grid) => {
                self.holes.is_empty() && self.stones.keys().all(|&it| grid.name(it).is_some())
            }
            Board::Pits(pits) => self.stones.is_empty() && self.holes.len() == holes(pits).len(),
        }
    }

    /// The rows of a grid from the top, in the symbols of player 1, player 2 and an empty cell.
    pub fn rows(&self, width: i32, height: i32, symbols: [char; 3]) -> Vec<String> {
        let symbol = |x, y| symbols[self.stones.get(&Cell { x, y }).map_or(2, |it| it.index())];
        (0..height).rev().map(|y| (0..width).map(|x| symbol(x, y)).collect()).collect()
    }
}
