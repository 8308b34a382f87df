//! The games on offer, and the form that chooses a variant.

use plyforge::{Game, GameKey};
use plyforge_game::text::{KeyValues, key_values};
use serde::Serialize;

use super::editor::EditorOptions;
use super::position::View;
use super::supplied;

/// A game's entry in the list of games.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct CatalogCard {
    pub name: &'static str,
    pub title: &'static str,
    pub tagline: &'static str,
    /// A position for its picture.
    pub sample: View,
}

impl CatalogCard {
    /// One for each registered game.
    pub fn all() -> Result<Vec<Self>, String> {
        let card = |name| {
            let card = supplied::card(&variant(name, "")?);
            let (game, text) = (variant(name, card.sample.0)?, card.sample.1);
            let sample = View::still(&game.position(text).map_err(|it| it.to_string())?, false);
            Ok(Self { name, title: game.title(), tagline: card.tagline, sample })
        };
        Game::names().map(card).collect()
    }
}

/// A variant, with the controls that change it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct VariantForm {
    /// In the standard spelling.
    pub game: String,
    pub keys: Vec<KeyField>,
    /// Each well-known variant's label and standard spelling.
    pub presets: Vec<(&'static str, String)>,
    pub editor: EditorOptions,
    /// Why these keys make no game, although each is in its range.
    pub fault: Option<String>,
}

impl VariantForm {
    /// The form for a game's name with its keys, or why that is refused.
    pub fn read(game: &str) -> Result<Self, String> {
        let game = game.parse::<Game>().map_err(|it| it.to_string())?;
        let preset = |&(label, keys)| Ok((label, variant(game.name(), keys)?.to_string()));
        let presets = supplied::card(&game).presets.iter().map(preset);
        Ok(Self {
            game: game.to_string(),
            keys: game.keys().iter().map(KeyField::new).collect(),
            presets: presets.collect::<Result<_, String>>()?,
            editor: EditorOptions::new(&game.start()),
            fault: supplied::unwinnable(&game),
        })
    }
}

fn variant(name: &str, keys: &str) -> Result<Game, String> {
    format!("{name}:{keys}").parse::<Game>().map_err(|it| it.to_string())
}

/// A key as a field of a form.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct KeyField {
    pub name: &'static str,
    pub value: String,
    pub default: String,
    /// In words.
    pub accepts: String,
    /// The values, if they are a few words.
    pub choices: Vec<&'static str>,
    /// The least and the most, if the value is a number.
    pub range: Option<[u32; 2]>,
    /// Common values, if the value is free text.
    pub suggestions: Vec<&'static str>,
}

impl KeyField {
    fn new(key: &GameKey) -> Self {
        let (mut choices, mut range, mut suggestions) = (Vec::new(), None, Vec::new());
        match key_values(key) {
            KeyValues::Choices(words) => choices.clone_from(words),
            KeyValues::Range(numbers) => range = Some([*numbers.start(), *numbers.end()]),
            KeyValues::Text(words) => suggestions = words.to_vec(),
        }
        let GameKey { name, value, default, accepts, .. } = key.clone();
        Self { name, value, default, accepts, choices, range, suggestions }
    }
}
