//! The rules page of a variant: its paragraphs, each with its diagrams.

use plyforge::view::Change;
use plyforge::{Game, Player, Position};
use plyforge_game::view::{Diagram, Effect};
use plyforge_registry::replay;
use serde::Serialize;

use super::board::Spot;
use super::position::View;
use super::supplied;
use crate::refusal;

/// A paragraph of the rules, and the diagrams that go with it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct RulesSection<B> {
    pub text: String,
    pub figures: Vec<Figure<B>>,
}

/// A diagram, ready to be drawn.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Figure<B> {
    pub caption: String,
    /// The board before the move, unless the one after it says all.
    pub before: Option<B>,
    /// The board after the move, unless that is illegal or a pass.
    pub after: Option<B>,
    /// Where the move is made.
    pub spot: Option<Spot>,
}

/// The rules of a variant. If `swapped`, each player is named by the other's usual side.
pub fn rules_page(game: &Game, swapped: bool) -> Result<Vec<RulesSection<Position>>, String> {
    let section = |text| RulesSection { text, figures: Vec::new() };
    let mut sections: Vec<_> = supplied::rules_text(game).into_iter().map(section).collect();
    let sides = Player::BOTH.map(|it| game.side(if swapped { it.other() } else { it }));
    for diagram in replay(&game.start()).diagrams(sides) {
        sections[diagram.paragraph].figures.push(figure(game, diagram)?);
    }
    Ok(sections)
}

/// The [`rules_page`] of a game's name with its keys, as the page draws it.
pub fn rules_views(game: &str, swapped: bool) -> Result<Vec<RulesSection<View>>, String> {
    let view = |board: Option<Position>| board.map(|it| View::new(&it, swapped));
    let figure = |Figure { caption, before, after, spot }| Figure {
        caption,
        before: view(before),
        after: view(after),
        spot,
    };
    let section = |RulesSection { text, figures }| RulesSection {
        text,
        figures: figures.into_iter().map(figure).collect(),
    };
    let game = game.parse::<Game>().map_err(|it| it.to_string())?;
    Ok(rules_page(&game, swapped)?.into_iter().map(section).collect())
}

fn figure(game: &Game, diagram: Diagram) -> Result<Figure<Position>, String> {
    let Diagram { keys, position, mv, effect, caption, .. } = diagram;
    let game = format!("{}:{keys}", game.name()).parse::<Game>().map_err(|it| it.to_string())?;
    let before = game.position(&position).map_err(|it| it.to_string())?;
    let mut spot = refusal::cell_of(&before, &mv).map(Spot::from);
    if matches!(effect, Effect::Refused(_) | Effect::Passes) {
        return Ok(Figure { caption, before: Some(before), after: None, spot });
    }
    let mut after = before.clone();
    after.play(&mv).map_err(|it| it.to_string())?;
    let mut adds_only = false;
    if let Some(Change::Place { cell, flipped, captured, .. }) = after.last_change() {
        (spot, adds_only) = (Some(cell.into()), flipped.is_empty() && captured.is_empty());
    }
    Ok(Figure { caption, before: (!adds_only).then_some(before), after: Some(after), spot })
}
