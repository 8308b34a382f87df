//! Why a request is not carried out.

/// The error says, in words for the player, why something was refused.
pub type Refusable<T> = Result<T, String>;

pub fn reason(error: impl std::fmt::Display) -> String {
    error.to_string()
}
