//! What the screen asks of a board, whether a grid or pits.

use ratatui::layout::{Position, Size};

use super::canvas::Canvas;
use super::theme::Theme;
use crate::controller::Controller;

/// A board with a cursor. It scrolls where it is larger than its place.
pub trait BoardView {
    /// The least room in which all of it is seen; `None` if it has no edge.
    fn min_size(&self) -> Option<Size>;

    /// Takes in the controller's new position.
    fn follow(&mut self, controller: &Controller);

    /// Moves the cursor to the right and upwards.
    fn shift(&mut self, right: i32, up: i32);

    /// Puts the cursor on a move, if the text names one.
    fn move_cursor_to(&mut self, mv: &str);

    /// Puts the cursor on the last move.
    fn move_cursor_to_last(&mut self);

    /// The move under the cursor.
    fn selected(&self) -> String;

    /// The move at a place on the screen, as it was last drawn.
    fn move_at(&self, place: Position) -> Option<String>;

    /// The stones that were out of view when it was last drawn.
    fn hidden_stones(&self) -> usize {
        0
    }

    /// Draws it from the canvas's top left, and returns the room that it took.
    fn draw(&mut self, canvas: &mut Canvas<'_>, controller: &Controller, theme: Theme) -> Size;
}
