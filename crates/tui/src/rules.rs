//! The rules page as text.

use console::{Alignment, measure_text_width, pad_str};
use plyforge::view::Cell;
use plyforge::{Game, Position};
use plyforge_session::view::{Figure, rules_page};

use crate::draw;

/// What stands between a board and the one that follows it.
const GAP: usize = 6;

/// The rules of a variant with their diagrams, in lines of at most `width` where the boards allow.
pub fn page(game: &Game, width: usize) -> Result<String, String> {
    let mut parts = Vec::new();
    for section in rules_page(game, false)? {
        parts.push(textwrap::fill(&section.text, width));
        parts.extend(section.figures.iter().map(|it| figure(it, width)));
    }
    Ok(parts.join("\n\n"))
}

fn figure(figure: &Figure<Position>, width: usize) -> String {
    let cell = figure.spot.map(|it| Cell { x: it.x, y: it.y });
    let boards: Vec<_> = [&figure.before, &figure.after].into_iter().flatten().collect();
    let drawn: Vec<_> = boards.iter().map(|it| draw::diagram(it, cell, boards[0])).collect();
    let drawn = match &drawn[..] {
        [before, after] => {
            beside(before, after, width).unwrap_or(format!("{before}becomes\n{after}"))
        }
        _ => drawn.concat(),
    };
    let key = draw::key(boards[0]).map(|it| it + "\n").unwrap_or_default();
    let caption = textwrap::fill(&figure.caption, width.saturating_sub(2));
    textwrap::indent(&format!("{drawn}{key}{caption}"), "  ")
}

/// Two boards with an arrow between them, if they fit.
fn beside(before: &str, after: &str, width: usize) -> Option<String> {
    let (wide, middle) =
        (before.lines().map(measure_text_width).max()?, before.lines().count() / 2);
    let row = |(index, (left, right))| {
        let arrow = if index + 1 == middle { "->" } else { "" };
        format!("{}{arrow:^GAP$}{right}\n", pad_str(left, wide, Alignment::Left, None))
    };
    let rows = before.lines().zip(after.lines()).enumerate().map(row);
    (2 * wide + GAP + 2 <= width).then(|| rows.collect())
}
