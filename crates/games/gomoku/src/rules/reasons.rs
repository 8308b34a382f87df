//! Reasons for moves: the rows of five in a row, with Renju's fouls.

use plyforge_game::Player;
use plyforge_game::reason::{Explained, Fact, PlayedLine};
use plyforge_game::view::Cell;
use plyforge_lines::rules::LineRule;
use plyforge_lines::rules::grid::Content;
use plyforge_lines::rules::reasons::{FiveInARow, row_faults, row_merits};

use super::foul::foul;
use crate::rules::Gomoku;

impl FiveInARow for Gomoku {
    fn content(&self, cell: Cell) -> Content {
        self.stones.at(cell)
    }

    fn winning_rows(&self, player: Player) -> LineRule {
        self.rule.line_rule(player)
    }

    fn is_foul(&self, board: &dyn Fn(Cell) -> Content, player: Player, cell: Cell) -> bool {
        self.winning_rows(player) == LineRule::RenjuBlack && foul(&board, cell).is_some()
    }
}

impl Explained for Gomoku {
    fn merits(line: &PlayedLine<Self>) -> Vec<Fact> {
        row_merits(line)
    }

    fn faults(line: &PlayedLine<Self>) -> Vec<Fact> {
        row_faults(line)
    }
}
