//! Where games and studies are kept. A store holds bytes by name, and knows nothing of either.

use std::fmt;
use std::hash::{DefaultHasher, Hasher};

use crate::clock::Timestamp;
use crate::id::GameId;

/// Identifies what a store holds under one name. It is a hash of the bytes, so that an edit by
/// hand or by another program counts as a new version too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version(u64);

impl Version {
    /// The version that these bytes are.
    pub fn of(bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self(hasher.finish())
    }

    /// Reads a version as it is displayed.
    pub fn read(text: &str) -> Option<Self> {
        u64::from_str_radix(text, 16).ok().map(Self)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:x}", self.0)
    }
}

/// Why a game cannot be saved, loaded or deleted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// No game has this name.
    #[error("there is no saved game {0}")]
    Missing(GameId),
    /// The store does not hold the version that the writer expected.
    #[error("the game has been changed elsewhere")]
    Conflict,
    /// What is stored is not one saved game.
    #[error("{location} is damaged: {reason}")]
    Damaged {
        /// Where it is.
        location: String,
        /// What is wrong with it.
        reason: String,
    },
    /// The store cannot be used, for this reason.
    #[error("{0}")]
    Unavailable(String),
}

/// Saved games or studies, which several boards may read and write at once.
pub trait GameStore {
    /// What is stored under a name.
    fn read(&self, id: &GameId) -> Result<Vec<u8>, StoreError>;

    /// Compare and swap: stores `bytes` only if the name holds the version `expected`, or nothing
    /// if that is `None`. Whatever happens, it then holds either these bytes or what it held before.
    fn write(&self, id: &GameId, bytes: &[u8], expected: Option<Version>)
    -> Result<(), StoreError>;

    /// Changes when a name was last written, in a store that keeps such dates.
    fn set_modified(&self, _id: &GameId, _modified: Timestamp) -> Result<(), StoreError> {
        Ok(())
    }

    /// Removes what a name holds, only if that is the version `expected`.
    fn delete(&self, id: &GameId, expected: Version) -> Result<(), StoreError>;

    /// Every name, with when it was last written, the latest first.
    fn list(&self) -> Result<Vec<(GameId, Timestamp)>, StoreError>;

    /// Where a person finds a game.
    fn location(&self, id: &GameId) -> String;
}
