//! A part of the screen to draw on. What falls outside it is cut off.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::theme::{StyleRole, Theme};

/// The bytes that a prompt takes.
pub const MAX_INPUT_BYTES: usize = 200;

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub area: Rect,
    /// The columns of the drawing that lie to the left of the area.
    pub scrolled: i32,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, area: Rect) -> Self {
        Self { area: area.intersection(buffer.area), buffer, scrolled: 0 }
    }

    fn cell(&mut self, x: i32, y: i32) -> Option<&mut ratatui::buffer::Cell> {
        let x = u16::try_from(x - self.scrolled).ok().filter(|&it| it < self.area.width)?;
        let y = u16::try_from(y).ok().filter(|&it| it < self.area.height)?;
        self.buffer.cell_mut((self.area.x + x, self.area.y + y))
    }

    /// Writes text of the program's own, whose characters are one column wide.
    pub fn put(&mut self, x: i32, y: i32, text: &str, style: Style) {
        for (x, character) in (x..).zip(text.chars()) {
            if let Some(cell) = self.cell(x, y) {
                cell.set_char(character).set_style(style);
            }
        }
    }

    /// Changes the style of a stretch of one row.
    pub fn tint(&mut self, x: i32, y: i32, width: i32, style: Style) {
        for x in x..x + width {
            if let Some(cell) = self.cell(x, y) {
                cell.set_style(style);
            }
        }
    }

    /// Writes any text, a line to a row, from row `y` down.
    pub fn lines<'t>(&mut self, y: u16, lines: impl IntoIterator<Item = Line<'t>>) {
        for (y, line) in (y..self.area.height).zip(lines) {
            self.buffer.set_line(self.area.x, self.area.y + y, &line, self.area.width);
        }
    }

    /// Writes `> ` and the end of what is being typed, then a remark. Returns the text cursor.
    pub fn prompt(&mut self, y: u16, entry: &str, remark: &str) -> Option<Position> {
        let room = usize::from(self.area.width.saturating_sub(3));
        let mut tails = entry.char_indices().map(|(at, _)| Span::raw(&entry[at..]));
        let entry = tails.find(|tail| tail.width() <= room).unwrap_or_default();
        let cursor = Position::new(self.area.x + 2 + entry.width() as u16, self.area.y + y);
        let remark = Span::styled(format!("  {remark}"), Style::new().dim());
        self.lines(y, [Line::from(vec!["> ".into(), entry, remark])]);
        self.area.contains(cursor).then_some(cursor)
    }

    /// Writes as many of these keys and their uses as fit on a row.
    pub fn keys(&mut self, y: u16, keys: &[(&str, &str)], theme: Theme) {
        let mut line = Line::default();
        for &(key, usage) in keys {
            if line.width() + key.len() + 1 + usage.len() <= self.area.width.into() {
                line.push_span(Span::styled(key, theme.style(StyleRole::Key)));
                line.push_span(format!(" {usage}  "));
            }
        }
        self.lines(y, [line]);
    }
}

/// Text as the lines that it needs at this width.
pub fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let lines = textwrap::wrap(text, usize::from(width.max(1)));
    lines.into_iter().map(|line| Line::styled(line.into_owned(), style)).collect()
}
