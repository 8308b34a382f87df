//! What can go wrong in a split solve.

use std::path::PathBuf;

use crate::Bounds;

/// Why a split solve cannot go on, or something given to it is refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SplitError {
    /// A file of the work folder cannot be read or written.
    #[error("cannot use {path:?}: {source}")]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// A game, a job, a result or a file is not one that is accepted.
    #[error("{reason}")]
    #[non_exhaustive]
    Invalid {
        /// Where and how.
        reason: String,
    },
    /// Two results cannot both be true, so a file, a machine or the solver is at fault.
    #[error(
        "contradiction: `{position}` is worth {} to {}, and also {} to {}",
        .bounds[0].lower, .bounds[0].upper, .bounds[1].lower, .bounds[1].upper
    )]
    #[non_exhaustive]
    Contradiction {
        /// The position, as a setup.
        position: String,
        /// The two bounds on its value.
        bounds: [Bounds; 2],
    },
}

impl SplitError {
    pub(super) fn invalid(reason: impl ToString) -> Self {
        Self::Invalid { reason: reason.to_string() }
    }

    /// The same error, with the place where it was found if it has none.
    pub(super) fn at(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Invalid { reason } => Self::invalid(format!("{place}: {reason}")),
            other => other,
        }
    }
}

/// What two bounds on one position's value say together.
pub fn intersect(setup: &str, one: Bounds, other: Bounds) -> Result<Bounds, SplitError> {
    let both = one.within(other);
    if both.lower > both.upper {
        return Err(SplitError::Contradiction { position: setup.to_owned(), bounds: [one, other] });
    }
    Ok(both)
}
