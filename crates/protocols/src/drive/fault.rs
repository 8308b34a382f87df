//! How an external engine can fail.

/// Why an engine gave no move. After any of these it must be started afresh.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineFault {
    /// It exited or closed its output.
    #[error("{0}")]
    Crash(String),
    /// It did not answer in time.
    #[error("gave no answer to `{0}` in time")]
    Timeout(String),
    /// It refused a command, or its answer made no sense.
    #[error("{0}")]
    Protocol(String),
    /// It gave the game up.
    #[error("resigned")]
    Resignation,
    /// The stop was raised, which is no fault of the engine's.
    #[error("was interrupted")]
    Stopped,
}

/// The start of an engine's line, made safe to print.
pub fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 160;
    let shown = text.chars().take(MAX_CHARS).map(|it| if it.is_control() { ' ' } else { it });
    format!("`{}`", shown.collect::<String>())
}
