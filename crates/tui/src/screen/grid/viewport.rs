//! The part of a grid that is in view.

use plyforge::view::Cell;
use ratatui::layout::{Rect, Size};

/// The columns of a cell that has a frame, and room for a value.
pub const FRAMED_WIDTH: i32 = 4;

/// The part of the board that is drawn, and how.
#[derive(Clone, Copy)]
pub struct Viewport {
    /// The cell at the bottom left.
    pub origin: Cell,
    pub columns: i32,
    pub rows: i32,
    pub cell_width: i32,
    /// The columns to the left of the board, for the rows' names.
    pub margin: i32,
    pub area: Rect,
}

impl Viewport {
    pub fn is_framed(&self) -> bool {
        self.cell_width == FRAMED_WIDTH
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (self.origin.x..self.origin.x + self.columns).contains(&cell.x)
            && (self.origin.y..self.origin.y + self.rows).contains(&cell.y)
    }

    /// The size without the names along the edges.
    pub fn extent(&self) -> (i32, i32) {
        let height = if self.is_framed() { 2 * self.rows + 1 } else { self.rows };
        (self.columns * self.cell_width + 1, height)
    }

    /// Where a cell's stone is drawn.
    pub fn place(&self, cell: Cell) -> (i32, i32) {
        let (column, row) = (cell.x - self.origin.x, self.rows - 1 - (cell.y - self.origin.y));
        let x = self.margin + column * self.cell_width + (self.cell_width + 1) / 2;
        (x, if self.is_framed() { 2 * row + 1 } else { row })
    }

    pub fn size(&self) -> Size {
        let (width, height) = self.extent();
        Size::new((self.margin + width) as u16, height as u16 + 1)
    }
}
