//! Two rows of pits between two stores. Stones go round anticlockwise.

use plyforge::Player;
use plyforge::view::{Change, Pits};
use plyforge_session::wording;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use super::board::BoardView;
use super::canvas::Canvas;
use super::theme::{FrameRow, StyleRole, Theme};
use crate::controller::Controller;

const HEIGHT: u16 = 13;
/// The frame's first and last row.
const TOP: i32 = 3;
const BOTTOM: i32 = 9;
/// The columns of a pit with one of its walls: the least, and the most.
const PITCHES: [i32; 2] = [4, 6];

pub struct PitsView {
    pits: Pits,
    /// The board before the last move, and the pit that it sowed.
    before: Option<(Pits, Player, usize)>,
    /// Who sits at the bottom.
    near: Player,
    mover: Player,
    /// The mover's pit, from 0.
    cursor: usize,
    pitch: i32,
    scrolled: i32,
    area: Rect,
}

/// The rows on which one side's things are written.
struct Rows {
    name: i32,
    value: i32,
    number: i32,
    stones: i32,
}

const FAR: Rows = Rows { name: 0, value: 1, number: 2, stones: TOP + 1 };
const NEAR: Rows = Rows { name: 12, value: 11, number: 10, stones: TOP + 4 };

impl PitsView {
    pub fn new(pits: Pits) -> Self {
        let (near, mover, area) = (Player::First, Player::First, Rect::default());
        Self { pits, before: None, near, mover, cursor: 0, pitch: PITCHES[0], scrolled: 0, area }
    }

    fn count(&self) -> usize {
        self.pits.rows[0].len()
    }

    fn width(&self, pitch: i32) -> i32 {
        (self.count() as i32 + 2) * pitch + 1
    }

    fn rows(&self, player: Player) -> Rows {
        if player == self.near { NEAR } else { FAR }
    }

    /// The first column inside a pit. A player's store follows the last pit.
    fn left(&self, player: Player, pit: usize) -> i32 {
        let slot = if player == self.near { pit + 1 } else { self.count() - pit };
        slot as i32 * self.pitch + 1
    }

    fn centred(&self, text: impl ToString) -> String {
        format!("{:^1$}", text.to_string(), self.pitch as usize - 1)
    }

    fn frame(&self, canvas: &mut Canvas<'_>, theme: Theme, style: Style) {
        let rule = |kind, cells| theme.frame_row(kind, cells, self.pitch as usize - 1);
        let with_stores = self.count() + 2;
        for y in TOP + 1..BOTTOM {
            canvas.put(0, y, &rule(FrameRow::Walls, with_stores), style);
        }
        canvas.put(0, TOP, &rule(FrameRow::Top, with_stores), style);
        canvas.put(self.pitch, TOP + 3, &rule(FrameRow::Middle, self.count()), style);
        canvas.put(0, BOTTOM, &rule(FrameRow::Bottom, with_stores), style);
    }

    /// One player's pits and store, each with what the last move added or took.
    fn side(&self, canvas: &mut Canvas<'_>, theme: Theme, player: Player) {
        let (rows, index) = (self.rows(player), player.index());
        let holes = |pits: &Pits| [&pits.rows[index][..], &[pits.stores[index]]].concat();
        let before = self.before.as_ref().map(|(pits, ..)| holes(pits));
        for (pit, stones) in holes(&self.pits).into_iter().enumerate() {
            let (x, is_store) = (self.left(player, pit), pit == self.count());
            let y = if is_store { TOP + 3 } else { rows.stones };
            canvas.put(x, y, &self.centred(stones), theme.foreground().bold());
            let gain = before.as_ref().map_or(0, |it| i64::from(stones) - i64::from(it[pit]));
            if gain != 0 {
                canvas.put(x, y + 1, &self.centred(format!("{gain:+}")), Style::new());
            }
            let is_sown = self.before.as_ref().is_some_and(|it| (it.1, it.2) == (player, pit));
            if is_sown {
                self.tint(canvas, player, pit, theme.style(StyleRole::Last));
                canvas.put(x, rows.number, &self.centred(format!("({})", pit + 1)), Style::new());
            } else if !is_store {
                canvas.put(x, rows.number, &self.centred(pit + 1), Style::new().dim());
            }
        }
    }

    fn tint(&self, canvas: &mut Canvas<'_>, player: Player, pit: usize, style: Style) {
        let y = self.rows(player).stones;
        (y..y + 2).for_each(|y| canvas.tint(self.left(player, pit), y, self.pitch - 1, style));
    }

    /// The values, the hint and the cursor.
    fn choices(&self, canvas: &mut Canvas<'_>, controller: &Controller, theme: Theme) {
        let (mover, rows) = (self.mover, self.rows(self.mover));
        let hint = controller.hint().and_then(|mv| self.pit_of(mv));
        if let Some(pit) = hint {
            let style = theme.style(StyleRole::Hint);
            canvas.put(self.left(mover, pit), rows.value, &self.centred("*"), style);
        }
        if let Some(values) = controller.values() {
            for line in &values.analysis.lines {
                let Some(pit) = self.pit_of(&line.pv[0]) else { continue };
                let badge = self.centred(wording::badge(line.verdict, values.unit()));
                canvas.put(self.left(mover, pit), rows.value, &badge, Style::new());
            }
        }
        if controller.awaits_human() {
            self.tint(canvas, mover, self.cursor, theme.style(StyleRole::Cursor));
            let number = self.centred(format!("[{}]", self.cursor + 1));
            let style = Style::new().bold().not_dim();
            canvas.put(self.left(mover, self.cursor), rows.number, &number, style);
        }
    }

    fn pit_of(&self, mv: &str) -> Option<usize> {
        mv.parse::<usize>().ok()?.checked_sub(1).filter(|&pit| pit < self.count())
    }
}

impl BoardView for PitsView {
    fn min_size(&self) -> Option<Size> {
        Some(Size::new(self.width(PITCHES[0]) as u16, HEIGHT))
    }

    fn follow(&mut self, controller: &Controller) {
        let mut position = controller.position().clone();
        if let Some(pits) = position.pits() {
            self.pits = pits;
        }
        self.mover = position.viewpoint();
        self.near = controller.humans().first().copied().unwrap_or(Player::First);
        self.before = match (position.last_change(), position.undo(), position.pits()) {
            (Some(Change::Sow { pit, .. }), _, Some(pits)) => {
                Some((pits, position.viewpoint(), pit))
            }
            _ => None,
        };
        // The cursor rests on a pit that can be played.
        let row = &self.pits.rows[self.mover.index()];
        let playable = (0..row.len()).filter(|&pit| row[pit] > 0 && controller.is_human_turn());
        self.cursor = playable.min_by_key(|pit| pit.abs_diff(self.cursor)).unwrap_or(self.cursor);
    }

    fn shift(&mut self, right: i32, _: i32) {
        let step = if self.mover == self.near { right } else { -right };
        let row = &self.pits.rows[self.mover.index()];
        let playable = (0..row.len()).filter(|&pit| row[pit] > 0);
        let onward = playable.filter(|&pit| (pit as i32 - self.cursor as i32) * step > 0);
        let aim = self.cursor as i32 + step;
        self.cursor = onward.min_by_key(|&pit| aim.abs_diff(pit as i32)).unwrap_or(self.cursor);
    }

    fn move_cursor_to(&mut self, mv: &str) {
        self.cursor = self.pit_of(mv).unwrap_or(self.cursor);
    }

    fn move_cursor_to_last(&mut self) {
        if let Some((_, sower, pit)) = self.before {
            self.cursor = if sower == self.mover { pit } else { self.count() - 1 - pit };
        }
    }

    fn selected(&self) -> String {
        (self.cursor + 1).to_string()
    }

    fn move_at(&self, place: Position) -> Option<String> {
        self.area.contains(place).then_some(())?;
        let x = i32::from(place.x - self.area.x) + self.scrolled;
        let (y, rows) = (i32::from(place.y - self.area.y), self.rows(self.mover));
        let is_in_row = [rows.number, rows.value, rows.stones, rows.stones + 1].contains(&y);
        let is_hit = |&pit: &usize| (0..self.pitch).contains(&(x - self.left(self.mover, pit)));
        (0..self.count()).find(is_hit).filter(|_| is_in_row).map(|pit| (pit + 1).to_string())
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, controller: &Controller, theme: Theme) -> Size {
        self.area = canvas.area;
        let room = i32::from(self.area.width);
        self.pitch = ((room - 1) / (self.count() as i32 + 2)).clamp(PITCHES[0], PITCHES[1]);
        let (width, position) = (self.width(self.pitch), controller.position());
        self.scrolled = (self.left(self.mover, self.cursor) - room / 2).min(width - room).max(0);
        canvas.scrolled = self.scrolled;
        self.frame(canvas, theme, theme.background(position));
        for player in Player::BOTH {
            self.side(canvas, theme, player);
            let name = match player == self.near {
                true => format!("{} {}", position.side(player), theme.glyph("→", "->")),
                false => format!("{} {}", theme.glyph("←", "<-"), position.side(player)),
            };
            let x = (width - name.chars().count() as i32) / 2;
            canvas.put(x, self.rows(player).name, &name, Style::new());
        }
        self.choices(canvas, controller, theme);
        Size::new(width.min(room) as u16, HEIGHT)
    }
}
