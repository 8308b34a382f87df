//! Glyphs and colours, as far as the terminal has them. Nothing is told by colour alone.

use plyforge::{Player, Position};
use plyforge_session::view::supplied::{self, Colour, Look};
use ratatui::style::{Color, Modifier, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub has_unicode: bool,
    pub has_colour: bool,
}

/// What a part of the screen is there for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StyleRole {
    Cursor,
    Last,
    /// Flipped, captured or sown by the last move.
    Touched,
    Winning,
    Hint,
    Error,
    Key,
}

/// A kind of row in a frame around cells.
#[derive(Clone, Copy)]
pub enum FrameRow {
    Top,
    /// Between two rows of cells.
    Middle,
    Bottom,
    /// Through the cells, of which it draws the walls.
    Walls,
}

impl Theme {
    /// The theme that the environment's variables call for.
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name: &str| variable(name).filter(|it| !it.is_empty());
        let term = set("TERM").unwrap_or_default();
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        let is_utf8 =
            locale.map_or(cfg!(windows), |it| it.to_lowercase().replace('-', "").contains("utf8"));
        // These have neither the glyphs nor 256 colours.
        let is_basic = term.starts_with("vt") || ["linux", "ansi"].contains(&term.as_str());
        Self {
            has_unicode: is_utf8 && !is_basic,
            has_colour: set("NO_COLOR").is_none() && !is_basic,
        }
    }

    pub fn glyph(self, unicode: &'static str, ascii: &'static str) -> &'static str {
        if self.has_unicode { unicode } else { ascii }
    }

    /// One row of a frame around so many `cells`, each `width` columns wide inside.
    pub fn frame_row(self, rule: FrameRow, cells: usize, width: usize) -> String {
        let [left, fill, crossing, right] = match (rule, self.has_unicode) {
            (FrameRow::Top, true) => ["┌", "─", "┬", "┐"],
            (FrameRow::Middle, true) => ["├", "─", "┼", "┤"],
            (FrameRow::Bottom, true) => ["└", "─", "┴", "┘"],
            (FrameRow::Walls, true) => ["│", " ", "│", "│"],
            (FrameRow::Walls, false) => ["|", " ", "|", "|"],
            (_, false) => ["+", "-", "+", "+"],
        };
        format!("{left}{}{right}", vec![fill.repeat(width); cells].join(crossing))
    }

    fn coloured(self, style: Style, otherwise: Modifier) -> Style {
        if self.has_colour { style } else { Style::new().add_modifier(otherwise) }
    }

    /// The bare board, with its lines and points.
    pub fn background(self, position: &Position) -> Style {
        let (lines, background) = match supplied::appearance(position.game()).look {
            Look::Columns => (69, 19),
            Look::Squares => (22, 28),
            Look::Pits => (180, 94),
            Look::Points => (58, 137),
        };
        self.coloured(indexed(lines, background), Modifier::empty())
    }

    /// Writing on the board.
    pub fn foreground(self) -> Style {
        self.coloured(Style::new().fg(Color::Indexed(231)), Modifier::empty())
    }

    pub fn stone(self, position: &Position, player: Player) -> (&'static str, Style) {
        let is_first_side = position.side(player) == position.game().side(Player::First);
        let (is_dark, colour) = match supplied::colour(position, player) {
            Colour::Black => (true, 16),
            Colour::White => (false, 231),
            Colour::Red => (true, 203),
            Colour::Yellow => (false, 226),
            Colour::Green => (true, 120),
            Colour::Orange => (false, 214),
        };
        // Without colour, a filled circle would be white on one terminal and black on another.
        let glyph = match self.has_unicode && self.has_colour {
            true => ["◉", "●"][usize::from(is_dark)],
            false => ["O", "X"][usize::from(is_first_side)],
        };
        (glyph, self.coloured(Style::new().fg(Color::Indexed(colour)), Modifier::BOLD))
    }

    pub fn style(self, role: StyleRole) -> Style {
        let behind = |colour| Style::new().bg(Color::Indexed(colour));
        match role {
            StyleRole::Cursor => self.coloured(behind(31), Modifier::REVERSED),
            StyleRole::Last => self.coloured(behind(97), Modifier::empty()),
            StyleRole::Touched => self.coloured(behind(65), Modifier::empty()).underlined(),
            StyleRole::Winning => self.coloured(behind(36), Modifier::REVERSED).bold(),
            StyleRole::Hint => self.coloured(indexed(16, 220), Modifier::BOLD),
            StyleRole::Error => self.coloured(Style::new().fg(Color::LightRed), Modifier::BOLD),
            StyleRole::Key => self.coloured(Style::new().fg(Color::Cyan), Modifier::empty()).bold(),
        }
    }
}

fn indexed(front: u8, back: u8) -> Style {
    Style::new().fg(Color::Indexed(front)).bg(Color::Indexed(back))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_environment_says_what_the_terminal_has() {
        for (variables, has_unicode, has_colour) in [
            ("LANG=en_GB.UTF-8 TERM=xterm", true, true),
            ("LANG=C.utf8 NO_COLOR=1", true, false),
            ("LANG=C.utf8 LC_ALL=C NO_COLOR=", false, true),
            ("LANG=C.utf8 TERM=vt100", false, false),
        ] {
            let theme = Theme::detect(|name| {
                let mut pairs = variables.split(' ').filter_map(|it| it.split_once('='));
                pairs.find(|pair| pair.0 == name).map(|pair| pair.1.to_owned())
            });
            assert_eq!(theme, Theme { has_unicode, has_colour }, "{variables}");
        }
    }
}
