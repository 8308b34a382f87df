//! What the screen asks of a board, whether a grid or pits.

use plyforge::view::Board;
use ratatui::layout::{Position, Size};

use super::canvas::Canvas;
use super::grid::GridView;
use super::pits::PitsView;
use super::theme::Theme;
use crate::sitting::Sitting;

/// A board with a cursor. It scrolls where it is larger than its place.
pub trait BoardView {
    /// The least room in which all of it is seen; `None` if it has no edge.
    fn least_size(&self) -> Option<Size>;

    /// Takes in the sitting's new position.
    fn follow(&mut self, sitting: &Sitting);

    /// Moves the cursor to the right and upwards.
    fn shift(&mut self, right: i32, up: i32);

    /// Puts the cursor on a move, if the text names one.
    fn point_at(&mut self, mv: &str);

    /// Puts the cursor on the last move.
    fn point_at_last(&mut self);

    /// The move under the cursor.
    fn selected(&self) -> String;

    /// The move at a place on the screen, as it was last drawn.
    fn move_at(&self, place: Position) -> Option<String>;

    /// The stones that were out of view when it was last drawn.
    fn hidden_stones(&self) -> usize {
        0
    }

    /// Draws it from the canvas's top left, and returns the room that it took.
    fn draw(&mut self, canvas: &mut Canvas<'_>, sitting: &Sitting, theme: Theme) -> Size;
}

pub fn view(sitting: &Sitting) -> Box<dyn BoardView> {
    let mut view: Box<dyn BoardView> = match sitting.position().board() {
        Board::Grid(grid) => Box::new(GridView::new(grid)),
        Board::Pits(pits) => Box::new(PitsView::new(pits)),
        _ => unreachable!("every game is played on a grid or on pits"),
    };
    view.follow(sitting);
    view
}
