//! Why a request is not carried out.

/// The error says, in words for the player, why something was refused.
pub type Refusable<T> = Result<T, String>;

/// Any error, as the reason for a refusal.
pub fn reason(error: impl std::fmt::Display) -> String {
    error.to_string()
}
