//! The player's rating in each variant, and the level that suits it.
//!
//! Nothing is stored but a tag on each game that counts. The rating is worked out from those games
//! by Glickman's Glicko system, with each level as an opponent of a fixed rating.

use plyforge::record::{Node, Record};
use plyforge::{Game, GameResult, Level, Player};
use serde::Serialize;

use crate::seat::Seat;
use crate::wording::count;

/// Is `yes` while a game counts. Games from before the levels were even have none.
pub(crate) const RATED: &str = "rated";

/// Level N is rated `LEVEL_STEP × (N + 1)`, so each is expected to score 76% against the one below.
const LEVEL_STEP: f64 = 200.0;
/// A new player is taken to be as strong as level 3.
const FIRST_RATING: f64 = 800.0;
const FIRST_DEVIATION: f64 = 350.0;
/// The deviation never falls below this, so that the rating follows a player who improves.
const LEAST_DEVIATION: f64 = 90.0;
/// Turns a difference in rating into the logarithm of the odds.
const LOG_ODDS_PER_POINT: f64 = std::f64::consts::LN_10 / 400.0;

/// The person and the level, if one of each plays.
fn person_and_level(seats: [Seat; 2]) -> Option<(Player, Level)> {
    match seats {
        [Seat::Human, Seat::Level(level)] => Some((Player::First, level)),
        [Seat::Level(level), Seat::Human] => Some((Player::Second, level)),
        _ => None,
    }
}

/// Tags a new game that is to count: a person's against a level, from the usual start.
pub(crate) fn enter(record: &mut Record, seats: [Seat; 2]) {
    let is_usual = record.position(Node::START).origin().is_none() && record.end() == Node::START;
    if is_usual && person_and_level(seats).is_some() {
        record.tags.insert(RATED.to_owned(), "yes".to_owned());
    }
}

/// Whether a game counts, or will once it ends.
pub fn is_rated(record: &Record) -> bool {
    record.tags.get(RATED).is_some_and(|it| it == "yes")
}

/// How strong a player is at one variant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    value: f64,
    deviation: f64,
    games: u64,
}

impl Default for Rating {
    fn default() -> Self {
        Self { value: FIRST_RATING, deviation: FIRST_DEVIATION, games: 0 }
    }
}

impl Rating {
    /// The rating after a game as well, if that is a finished, rated game of this variant.
    #[must_use]
    pub(crate) fn after(self, variant: &Game, record: &Record, seats: [Seat; 2]) -> Self {
        let counts = is_rated(record) && record.game() == variant;
        let Some(((person, level), result)) =
            person_and_level(seats).filter(|_| counts).zip(record.result())
        else {
            return self;
        };
        let score = match result {
            GameResult::Win(winner) => f64::from(winner == person),
            GameResult::Draw => 0.5,
        };
        let lead = self.value - LEVEL_STEP * f64::from(level.number() + 1);
        let expected = 1.0 / (1.0 + (-lead * LOG_ODDS_PER_POINT).exp());
        let information = LOG_ODDS_PER_POINT.powi(2) * expected * (1.0 - expected);
        let variance = 1.0 / (self.deviation.powi(-2) + information);
        Self {
            value: (self.value + LOG_ODDS_PER_POINT * variance * (score - expected)).max(0.0),
            deviation: variance.sqrt().max(LEAST_DEVIATION),
            games: self.games + 1,
        }
    }

    /// The rating, with the level nearest to it.
    pub fn report(self) -> RatingReport {
        let highest = f64::from(Level::MAX.number());
        let level = (self.value / LEVEL_STEP - 1.0).round().clamp(1.0, highest) as u8;
        let (rating, games) = (self.value.round() as u32, count(self.games, "rated game"));
        let text = match self.games {
            0 => format!("You have no rating yet. Try level {level}."),
            _ => format!("Your rating is {rating} after {games}. Level {level} suits you."),
        };
        RatingReport { rating: (self.games > 0).then_some(rating), level, text }
    }
}

/// What a board says of a [`Rating`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RatingReport {
    /// None before the first rated game.
    pub rating: Option<u32>,
    /// The level that is suggested.
    pub level: u8,
    /// Both, in two sentences.
    pub text: String,
}
