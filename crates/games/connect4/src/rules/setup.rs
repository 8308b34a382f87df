//! Checking a board that was set up, in a file or in an editor.

use plyforge_game::{Game, Player};

use crate::rules::Connect4;

pub(crate) const TWO_LINES: &str = "both sides have a line; the game ends at the first";

/// Why no game reaches a board.
pub(crate) enum SetupFault {
    /// Both count from 0, at the bottom left.
    Floating {
        column: usize,
        row: usize,
    },
    Counts([usize; 2]),
    TwoLines,
    MoverHasLine(Player),
}

impl Connect4 {
    /// The position with these cells, top row first.
    pub(crate) fn with_rows(&self, rows: &[Vec<Option<Player>>]) -> Result<Self, SetupFault> {
        let mut position = Self::new(self.dims);
        let (mut counts, mut has_line) = ([0_usize; 2], [false; 2]);
        for (row, cells) in rows.iter().rev().enumerate() {
            for (column, &cell) in cells.iter().enumerate() {
                let Some(player) = cell else { continue };
                if position.height_of(column) != row {
                    return Err(SetupFault::Floating { column, row });
                }
                counts[player.index()] += 1;
                has_line[player.index()] |= position.drop_stone(player, column);
            }
        }
        let ([first, second], mover) = (counts, position.mover());
        if first != second && first != second + 1 {
            return Err(SetupFault::Counts(counts));
        } else if has_line == [true; 2] {
            return Err(SetupFault::TwoLines);
        } else if has_line[mover.index()] {
            return Err(SetupFault::MoverHasLine(mover));
        }
        position.is_won = has_line[mover.other().index()];
        Ok(position)
    }
}
