//! Why a proof is not made or not accepted.

use plyforge_proof::CheckError;

/// Why a proof is not made or not accepted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The text is no proof file, or is past a limit of the format.
    #[error("{reason}")]
    #[non_exhaustive]
    Malformed {
        /// Where and how.
        reason: String,
    },
    /// A strategy does not secure what is claimed.
    #[error("the proof fails {}: {reason}", place(.line))]
    #[non_exhaustive]
    Fails {
        /// The moves from the proof's position to the failure.
        line: Vec<String>,
        /// What is wrong there.
        reason: String,
    },
    /// The board has no edge.
    #[error("the defences on the infinite board are countless, so no proof of them can be checked")]
    Countless,
    /// The proof is past a limit.
    #[error("the proof is too large: {reason}")]
    #[non_exhaustive]
    TooLarge {
        /// Which limit.
        reason: String,
    },
    /// The analysis proves nothing, or the engine could not find its proof again.
    #[error("there is no proven result to give a strategy for")]
    Unproven,
    /// The request's stop was raised.
    #[error("interrupted before the proof was whole")]
    Stopped,
}

fn place(line: &[String]) -> String {
    if line.is_empty() { "at its start".into() } else { format!("after {}", line.join(" ")) }
}

impl ProofError {
    pub(super) fn too_large(reason: impl Into<String>) -> Self {
        Self::TooLarge { reason: reason.into() }
    }

    pub(super) fn malformed(reason: impl ToString) -> Self {
        Self::Malformed { reason: reason.to_string() }
    }

    pub(super) fn of_check(error: CheckError) -> Self {
        match error {
            CheckError::Fails { reversed_line, reason } => {
                Self::Fails { line: reversed_line.into_iter().rev().collect(), reason }
            }
            CheckError::Countless => Self::Countless,
            CheckError::TooLong => Self::too_large("checking it takes more moves than the limit"),
        }
    }
}
