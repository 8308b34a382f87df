//! A board of squares or points, with its cursor and the part of it that is in view.

mod paint;

use std::ops::RangeInclusive;

use plyforge::view::{Axes, Cell, Change, Grid, Run};
use ratatui::layout::{Position, Rect, Size};

use super::board::BoardView;
use super::canvas::Canvas;
use super::theme::Theme;
use crate::sitting::Sitting;

/// As far as a board with no edge can be named.
const MAX_COORDINATE: i32 = 1_000_000_000;
/// The cells that are kept in view beyond the cursor.
const SCROLL_MARGIN: i32 = 2;
/// The columns of a cell that has a frame, and room for a value.
const FRAMED_WIDTH: i32 = 4;
/// No more legal moves than this are marked.
const MOST_MARKED: usize = 34;
/// With so few cells left, they are marked even if all are legal.
const LAST_CELLS: usize = 8;

pub struct GridView {
    grid: Grid,
    last: Option<Cell>,
    /// What the last move flipped, and what it captured.
    touched: [Vec<Run>; 2],
    cursor: Cell,
    /// `None` until it has been drawn.
    window: Option<Window>,
}

/// The part of the board that is drawn, and how.
#[derive(Clone, Copy)]
struct Window {
    /// The cell at the bottom left.
    origin: Cell,
    columns: i32,
    rows: i32,
    cell_width: i32,
    /// The columns to the left of the board, for the rows' names.
    margin: i32,
    area: Rect,
}

impl Window {
    fn is_framed(&self) -> bool {
        self.cell_width == FRAMED_WIDTH
    }

    fn contains(&self, cell: Cell) -> bool {
        (self.origin.x..self.origin.x + self.columns).contains(&cell.x)
            && (self.origin.y..self.origin.y + self.rows).contains(&cell.y)
    }

    /// The size without the names along the edges.
    fn extent(&self) -> (i32, i32) {
        let height = if self.is_framed() { 2 * self.rows + 1 } else { self.rows };
        (self.columns * self.cell_width + 1, height)
    }

    /// Where a cell's stone is drawn.
    fn place(&self, cell: Cell) -> (i32, i32) {
        let (column, row) = (cell.x - self.origin.x, self.rows - 1 - (cell.y - self.origin.y));
        let x = self.margin + column * self.cell_width + (self.cell_width + 1) / 2;
        (x, if self.is_framed() { 2 * row + 1 } else { row })
    }

    fn size(&self) -> Size {
        let (width, height) = self.extent();
        Size::new((self.margin + width) as u16, height as u16 + 1)
    }
}

impl GridView {
    pub fn new(grid: Grid) -> Self {
        let middle = |names: &[String]| names.len() as i32 / 2;
        let cursor = match &grid.axes {
            Some(axes) => Cell { x: middle(&axes.columns), y: middle(&axes.rows) },
            None => grid.stones.first().map_or(Cell { x: 0, y: 0 }, |&(cell, _)| cell),
        };
        Self { grid, last: None, touched: Default::default(), cursor, window: None }
    }

    fn axes(&self) -> Option<&Axes> {
        self.grid.axes.as_ref()
    }

    /// Whether a move names only a column, in which the stone drops.
    fn is_dropped(&self) -> bool {
        self.axes().is_some_and(|axes| axes.rows.iter().all(String::is_empty))
    }

    fn bounds(&self) -> [RangeInclusive<i32>; 2] {
        match self.axes() {
            Some(axes) => [&axes.columns, &axes.rows].map(|names| 0..=names.len() as i32 - 1),
            None => [-MAX_COORDINATE..=MAX_COORDINATE, -MAX_COORDINATE..=MAX_COORDINATE],
        }
    }

    fn clamped(&self, cell: Cell) -> Cell {
        let [across, up] = self.bounds();
        let clamp = |at: i32, range: RangeInclusive<i32>| at.clamp(*range.start(), *range.end());
        Cell { x: clamp(cell.x, across), y: clamp(cell.y, up) }
    }

    /// The cell that a move at `cell` would fill.
    fn target(&self, cell: Cell) -> Cell {
        let height = || self.grid.stones.iter().filter(|(it, _)| it.x == cell.x).count() as i32;
        self.clamped(if self.is_dropped() { Cell { x: cell.x, y: height() } } else { cell })
    }

    fn cell_of(&self, mv: &str) -> Option<Cell> {
        self.grid.cell(mv).map(|cell| self.target(cell))
    }

    /// The cells that a person may play, where those are few enough to be worth a mark.
    fn few_choices(&self, sitting: &Sitting) -> Vec<Cell> {
        let axes = self.axes().filter(|_| sitting.awaits_human() && !self.is_dropped());
        let Some((axes, legal)) = axes.zip(sitting.position().legal_moves()) else {
            return Vec::new();
        };
        let empty = axes.columns.len() * axes.rows.len() - self.grid.stones.len();
        let are_few = legal.len() <= MOST_MARKED && sitting.position().forbidden().is_empty();
        let is_marked = are_few && (legal.len() < empty || empty <= LAST_CELLS);
        legal.iter().filter(|_| is_marked).filter_map(|mv| self.cell_of(mv)).collect()
    }

    /// The margin, and the width of a cell without a frame.
    fn spacing(&self) -> (i32, i32) {
        let widest = |names: &[String]| names.iter().map(String::len).max().unwrap_or(0) as i32;
        match self.axes() {
            Some(axes) => (widest(&axes.rows) + 1, widest(&axes.columns) + 1),
            // Wide enough for any row that can be in view with the cursor.
            None => ((self.cursor.y.abs() + 500).to_string().len() as i32 + 2, 2),
        }
    }

    /// The window that fits in `area`, moved no further than the cursor requires.
    fn fit(&self, area: Rect) -> Window {
        let [across, up] = self.bounds();
        let [columns, rows] = [&across, &up].map(|it| it.end() - it.start() + 1);
        let (margin, cell_width) = self.spacing();
        let (width, height) = (i32::from(area.width) - margin - 1, i32::from(area.height) - 1);
        let is_framed = columns <= width / FRAMED_WIDTH && rows <= (height - 1) / 2;
        let cell_width = if is_framed { FRAMED_WIDTH } else { cell_width };
        let (columns, rows) = (columns.min(width / cell_width).max(1), rows.min(height).max(1));
        let before = self.window.filter(|it| (it.columns, it.rows) == (columns, rows));
        let origin = Cell {
            x: scrolled(before.map(|it| it.origin.x), columns, self.cursor.x, across),
            y: scrolled(before.map(|it| it.origin.y), rows, self.cursor.y, up),
        };
        Window { origin, columns, rows, cell_width, margin, area }
    }
}

/// The first of `length` cells in view along one axis. After a jump the cursor is in the middle.
fn scrolled(first: Option<i32>, length: i32, cursor: i32, bounds: RangeInclusive<i32>) -> i32 {
    let margin = SCROLL_MARGIN.min((length - 1) / 2);
    let first = match first.filter(|&first| (first - 1..=first + length).contains(&cursor)) {
        Some(first) => first.clamp(cursor + margin + 1 - length, cursor - margin),
        None => cursor - length / 2,
    };
    first.clamp(*bounds.start(), bounds.end() + 1 - length)
}

impl BoardView for GridView {
    fn least_size(&self) -> Option<Size> {
        let (axes, (margin, cell_width)) = (self.axes()?, self.spacing());
        let width = margin + axes.columns.len() as i32 * cell_width + 1;
        Some(Size::new(width as u16, axes.rows.len() as u16 + 1))
    }

    fn follow(&mut self, sitting: &Sitting) {
        let mut position = sitting.position().clone();
        if let Some(grid) = position.grid() {
            self.grid = grid;
        }
        // A pass leaves the mark on the move before it.
        while position.last_change() == Some(Change::Pass) {
            position.undo();
        }
        (self.last, self.touched) = match position.last_change() {
            Some(Change::Place { cell, flipped, captured, .. }) => {
                (Some(cell), [flipped, captured])
            }
            _ => Default::default(),
        };
        if self.window.is_none() {
            self.point_at_last();
        }
        let (cursor, choices) = (self.target(self.cursor), self.few_choices(sitting));
        let distance = |cell: &Cell| cell.x.abs_diff(cursor.x) + cell.y.abs_diff(cursor.y);
        self.cursor = choices.into_iter().min_by_key(distance).unwrap_or(cursor);
        if self.last.zip(self.window).is_some_and(|(last, window)| !window.contains(last)) {
            self.point_at_last();
        }
    }

    fn shift(&mut self, right: i32, up: i32) {
        let mut cell = Cell { x: self.cursor.x + right, y: self.cursor.y + up };
        match self.window.filter(|_| self.is_dropped()) {
            // There is no row to choose, so up and down only scroll.
            Some(window) if up > 0 => cell.y = window.origin.y + window.rows,
            Some(window) if up < 0 => cell.y = window.origin.y - 1,
            _ => cell = self.target(cell),
        }
        self.cursor = self.clamped(cell);
    }

    fn point_at(&mut self, mv: &str) {
        self.cursor = self.cell_of(mv).unwrap_or(self.cursor);
    }

    fn point_at_last(&mut self) {
        self.cursor = self.last.unwrap_or(self.cursor);
    }

    fn selected(&self) -> String {
        self.grid.name(self.cursor).unwrap_or_default()
    }

    fn move_at(&self, place: Position) -> Option<String> {
        let window = self.window.filter(|it| it.area.contains(place))?;
        let x = i32::from(place.x - window.area.x) - window.margin - window.cell_width % 2;
        let y = i32::from(place.y - window.area.y);
        // A column's name is as good as the column.
        let is_column = self.is_dropped() && y <= window.extent().1;
        let row = if is_column { 0 } else { y / if window.is_framed() { 2 } else { 1 } };
        let x = window.origin.x + x.div_euclid(window.cell_width);
        let cell = Cell { x, y: window.origin.y + window.rows - 1 - row };
        self.grid.name(cell).filter(|_| window.contains(cell))
    }

    fn hidden_stones(&self) -> usize {
        let is_hidden = |cell| self.window.is_some_and(|window| !window.contains(cell));
        self.grid.stones.iter().filter(|&&(cell, _)| is_hidden(cell)).count()
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, sitting: &Sitting, theme: Theme) -> Size {
        let window = self.fit(canvas.area);
        self.window = Some(window);
        paint::Painter { view: self, window, canvas, sitting, theme }.paint();
        window.size()
    }
}
