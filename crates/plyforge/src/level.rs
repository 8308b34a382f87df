//! Playing below full strength.

use fastrand::Rng;
use plyforge_search::handicap::Handicap;

use crate::Game;

/// The skill of levels 1 to 9 in each game, spaced so that each beats the one below about as often.
/// `cargo run --release -p plyforge --example ladder -- fit` proposes such a row.
const SKILLS: [(&str, [f64; 9]); 5] = [
    ("connect4", [4.0, 15.5, 27.5, 35.0, 44.0, 54.5, 66.0, 76.5, 88.0]),
    ("kalah", [12.0, 25.0, 34.5, 43.0, 51.0, 59.0, 68.0, 78.0, 91.0]),
    ("reversi", [13.5, 26.0, 36.5, 46.5, 56.5, 66.5, 77.0, 87.5, 94.0]),
    ("gomoku", [10.0, 18.5, 28.0, 39.0, 50.5, 61.0, 72.0, 82.0, 94.0]),
    ("pente", [10.0, 17.0, 25.0, 35.5, 47.0, 58.5, 70.0, 81.5, 91.0]),
];
/// For a game that has not been measured.
const USUAL_SKILLS: [f64; 9] = [8.0, 18.0, 28.0, 38.0, 48.0, 58.0, 68.0, 78.0, 88.0];
/// The share of turns on which level 9 recalls an exact opening book. Without Connect Four's it
/// would lose every game to level 10's perfect play.
const BOOK_SHARE: f64 = 0.8;

/// A playing strength from 1 to 10. Below 10 it is set by nodes, so it is the same on any machine.
///
/// The lower the level, the more it overlooks, above all quiet moves and those deep in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Full strength.
    pub const MAX: Self = Self(10);

    /// The level, if `number` is 1 to 10.
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::MAX.0).contains(&number).then_some(Self(number))
    }

    /// 1 to 10.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Whether an opening book is used on this turn.
    pub(crate) fn recalls_book(self, rng: &mut Rng) -> bool {
        self == Self::MAX || (self.0 == Self::MAX.0 - 1 && rng.f64() < BOOK_SHARE)
    }

    /// `None` at full strength.
    pub(crate) fn handicap(self, game: &Game) -> Option<Handicap> {
        let fitted = SKILLS.iter().find(|(name, _)| *name == game.name());
        let skills = fitted.map_or(USUAL_SKILLS, |&(_, skills)| skills);
        skills.get(usize::from(self.0) - 1).copied().map(Handicap::of_skill)
    }
}
