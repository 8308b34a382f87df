//! What a game must say to be read and written.

use super::options::{GameKey, Options, RulesError};
use crate::Game;

/// A game's names, keys, setups and moves.
///
/// A refusal is a `String` that names the fault and what would be accepted. Pass any input that it
/// repeats through [`excerpt`](super::excerpt()).
pub trait Notation: Game {
    /// The game's name, then its other names.
    const NAMES: &'static [&'static str];
    /// The name that people know it by.
    const TITLE: &'static str;

    /// The start position under the rules that `options` give. Asks for every key, always.
    fn start(options: &mut Options) -> Result<Self, RulesError>;

    /// Whether `text` is meant as a setup, right or wrong, and not as a list of moves.
    fn is_setup(text: &str) -> bool;

    /// The part of a position's text that counts, where a format allows trailing remarks.
    fn strip_remarks(text: &str) -> &str {
        text
    }

    /// The position that a setup describes, under this position's rules.
    fn read_setup(&self, text: &str) -> Result<Self, String>;

    /// This position as a setup, which [`Notation::read_setup`] turns back into the same position.
    fn setup(&self) -> String;

    /// Splits a list into moves, without checking them. Brackets are already removed.
    fn split_moves<'a>(&self, text: &'a str) -> Result<Vec<&'a str>, String>;

    /// The legal move that `text` names in this unfinished game. A refusal continues the
    /// sentence "move 5 (c3) …": `flips nothing; legal: b4 d3 f6`.
    fn read_move(&self, text: &str) -> Result<Self::Move, String>;

    /// A move as text, in any position under these rules.
    fn write_move(&self, mv: Self::Move) -> String;

    /// The forced pass, which a list may leave out.
    fn forced_pass(&self) -> Option<Self::Move> {
        None
    }

    /// `legal: b4 d3 f6`, for refusals in games with few moves.
    fn legal_hint(&self) -> String {
        let moves: Vec<String> = self.moves().into_iter().map(|mv| self.write_move(mv)).collect();
        format!("legal: {}", moves.join(" "))
    }
}

impl Options {
    /// The start position under `keys` (`width=8,connect=5`), and all the game's keys.
    pub fn apply<G: Notation>(keys: &str) -> Result<(G, Vec<GameKey>), RulesError> {
        let mut options = Self::read(keys)?;
        let start = G::start(&mut options)?;
        Ok((start, options.finish(G::NAMES[0])?))
    }
}
