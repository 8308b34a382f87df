//! Games, positions and moves as text.

mod moves;
mod options;
mod position;

pub use moves::{split_coordinates, split_numbers, words};
pub use options::{GameKey, Options, RulesError, split_name};
pub use position::{MoveError, PositionError, Replay, cut_position, read_move, read_position};

use crate::Game;

/// A game's names, keys, setups and moves.
///
/// A refusal is a `String` that names the fault and what would be accepted. Pass any input that it
/// repeats through [`excerpt`].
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

    /// This position as a setup.
    fn setup(&self) -> String;

    /// Cuts a list into single moves, without judging them. Brackets are gone already.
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

/// Input made fit for a message: cut short, and with nothing that a terminal would obey.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 32;
    let mut shown = String::new();
    for (count, character) in text.chars().enumerate() {
        match character {
            _ if count == MAX_CHARS => return shown + "...",
            '\'' | '"' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_is_short_and_inert() {
        assert_eq!(excerpt("é\x1b[2J\n"), "é\\u{1b}[2J\\n");
        assert_eq!(excerpt(&"x".repeat(1000)), "x".repeat(32) + "...");
    }
}
