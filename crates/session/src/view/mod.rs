//! Games and positions as the page draws them, built from what each game supplies.
//!
//! The types are messages to and from the page, in which a player is 0 or 1. The functions of
//! [`supplied`] give the terminal the same facts.

mod board;
mod catalog;
mod editor;
mod position;
mod rules;
pub mod supplied;

pub use board::{BoardData, ColourName, GridData, LookName, Spot, Stone, Target};
pub use catalog::{CatalogCard, KeyField, VariantForm};
pub use editor::{EditorDraft, EditorOptions};
pub use position::{AnimationData, LastMove, Place, ScoreData, View, winner};
pub use rules::{Figure, RulesSection, rules_page, rules_views};
