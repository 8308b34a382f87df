//! The name of a saved game.

use std::fmt;
use std::str::FromStr;

use jiff::tz::TimeZone;

use crate::clock::Timestamp;

const MAX_LENGTH: usize = 64;

/// A file's name without its extension. It has only `a-z`, `0-9` and `-`, so it is never a path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(String);

/// The text cannot name a saved game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a saved game's name is 1 to {MAX_LENGTH} of a-z, 0-9 and -")]
pub struct IdError;

impl GameId {
    /// The date in UTC and a random part.
    pub(crate) fn random(now: Timestamp) -> Self {
        Self(format!("{}-{:08x}", TimeZone::UTC.to_datetime(now).date(), fastrand::u32(..)))
    }
}

impl FromStr for GameId {
    type Err = IdError;

    fn from_str(text: &str) -> Result<Self, IdError> {
        let is_plain = text.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        let is_valid = is_plain && (1..=MAX_LENGTH).contains(&text.len());
        is_valid.then(|| Self(text.to_owned())).ok_or(IdError)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
