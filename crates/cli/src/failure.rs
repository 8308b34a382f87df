//! The ways that a command can end early, and their exit statuses.

use std::fmt::Display;

use plyforge_session::wording;

pub enum Failure {
    /// Bad arguments or a bad position.
    Usage(String),
    /// A failure while running, or bad lines in a file.
    Running(String),
    /// Whoever read the output has gone, which is no fault.
    ClosedPipe,
}

impl Failure {
    pub fn usage(error: impl Display) -> Self {
        Self::Usage(error.to_string())
    }

    pub fn running(error: impl Display) -> Self {
        Self::Running(error.to_string())
    }

    /// The end of a file of which `count` lines or games were bad.
    pub fn unless_none_refused(count: u64, noun: &str) -> Result<(), Self> {
        let verb = match count {
            0 => return Ok(()),
            1 => "was",
            _ => "were",
        };
        Err(Self::Running(format!("{} {verb} refused", wording::count(count, noun))))
    }

    pub fn exit_status(&self) -> u8 {
        match self {
            Self::ClosedPipe => 0,
            Self::Running(_) => 1,
            Self::Usage(_) => 2,
        }
    }
}
