//! What the classic engines of Gomoku and Pente share: the measure of longest lines.

use plyforge_game::Player;
use plyforge_game::view::Cell;

use crate::rules::grid::{Content, DIRECTIONS, StoneRun, step};

/// How far they look.
pub const PLIES: u32 = 2;
/// The value at which the odds of winning are taken to be e to 1.
pub const ODDS_SCALE: f64 = 30.0;

/// The eight points that touch `cell`.
pub fn adjacent(cell: Cell) -> impl Iterator<Item = Cell> {
    DIRECTIONS.into_iter().flat_map(move |way| [step(cell, way, -1), step(cell, way, 1)])
}

/// 2X² + 3Y², where X is the mover's longest line with a stone on `cell`, and Y the longest enemy
/// line that the stone interrupts.
pub fn line_value(board: impl Fn(Cell) -> Content, cell: Cell, mover: Player) -> i32 {
    let longest = |player| {
        let length = |way| StoneRun::through(player, |at| board(step(cell, way, at))).length();
        DIRECTIONS.into_iter().map(length).fold(1, i32::max)
    };
    let (own, enemy) = (longest(mover), longest(mover.other()) - 1);
    2 * own * own + 3 * enemy * enemy
}
