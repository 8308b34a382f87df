//! Why a match fails.

/// Why a match cannot start or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MatchError {
    /// What was asked for is at fault, and no game has been played.
    #[error("{0}")]
    Setup(String),
    /// Something failed on the way.
    #[error("{0}")]
    Running(String),
}
