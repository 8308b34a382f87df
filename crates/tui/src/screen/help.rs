//! The list of keys, and the rules.

use plyforge::Game;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::canvas::Canvas;
use super::theme::{StyleRole, Theme};
use crate::controller::COMMANDS;
use crate::rules;

const MOVING: [(&str, &str); 4] = [
    ("Arrows", "Move the cursor; five cells with Shift. Enter plays there"),
    ("Mouse", "A click plays; the wheel scrolls"),
    ("Typing", "A move and Enter, or all the moves of a turn: 1 4"),
    ("PgUp PgDn", "Scroll the values, the report or the moves"),
];

pub fn draw(canvas: &mut Canvas<'_>, scroll: &mut usize, theme: Theme) {
    let row = |key: &str, rest: String| {
        Line::from(vec![
            Span::styled(format!("{key:<11}"), theme.style(StyleRole::Key)),
            rest.into(),
        ])
    };
    let mut lines: Vec<_> = MOVING.iter().map(|&(key, usage)| row(key, usage.to_owned())).collect();
    lines.push(format!("{:<11}{:<16}", "Key", "Or type").dim().into());
    for help in &COMMANDS {
        lines.push(row(help.key, format!("{:<16}{}", help.words.join(", "), help.meaning)));
    }
    let captured = theme.glyph("×", "#");
    lines.extend([
        format!("[ ] cursor   ( ) last move   {captured} captured   * hint   ! foul").into(),
        "Values: W5, L5 and D are proven; +3 and 54% are estimates; 1 to 9 are ranks".into(),
    ]);
    draw_scrolled(canvas, lines, scroll, theme);
}

pub fn draw_rules(canvas: &mut Canvas<'_>, game: &Game, scroll: &mut usize, theme: Theme) {
    let page = rules::page(game, canvas.area.width.min(80).into()).unwrap_or_else(|error| error);
    let lines = page.lines().map(|it| console::strip_ansi_codes(it).into_owned().into());
    draw_scrolled(canvas, lines.collect(), scroll, theme);
}

fn draw_scrolled(
    canvas: &mut Canvas<'_>,
    lines: Vec<Line<'static>>,
    scroll: &mut usize,
    theme: Theme,
) {
    let height = canvas.area.height - 1;
    *scroll = (*scroll).min(lines.len().saturating_sub(height.into()));
    let is_cut = lines.len() > height.into();
    let below = height.min(lines.len() as u16 + 1);
    canvas.lines(0, lines.into_iter().skip(*scroll).take(height.into()));
    let keys = [("Any key", "goes back"), ("Up Down", "scroll")];
    canvas.keys(below, &keys[..1 + usize::from(is_cut)], theme);
}
