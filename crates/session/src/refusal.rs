//! Why a move is illegal, in a player's terms.

use plyforge::view::{Board, Cell};
use plyforge::{MoveError, Position};
use plyforge_registry::replay;

/// The cell or the mover's pit that a move names, legal or not.
pub(crate) fn cell_of(position: &Position, mv: &str) -> Option<Cell> {
    match position.board() {
        Board::Grid(grid) => grid.cell(mv),
        Board::Pits(pits) => {
            let pit = (1..=pits.rows[0].len()).position(|pit| pit.to_string() == mv)?;
            Some(Cell { x: pit as i32, y: position.viewpoint().index() as i32 })
        }
        _ => None,
    }
}

/// What the rules have against a move that names a cell or a pit: `that column is full`.
pub fn objection(position: &Position, mv: &str) -> Option<&'static str> {
    replay(position).objection(cell_of(position, mv.trim())?)
}

/// A refused move with its [`objection`], or else with what the notation says of it.
pub fn explain(position: &Position, error: &MoveError) -> String {
    match objection(position, &error.text) {
        Some(objection) => format!("{}: {objection}", error.text),
        None => error.to_string(),
    }
}
