//! A tab that shows a game or a study. Its host polls, as browsers slow the timers of hidden tabs.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::messages::Answer;

/// What a tab wants to hear of whenever it changes.
#[derive(Clone, Serialize, Deserialize)]
pub enum Watch {
    /// A saved game, whose clock runs for as long as it is polled.
    Game(String),
    /// A saved study.
    Study(String),
}

impl Watch {
    /// The time between two polls.
    pub fn interval(&self) -> Duration {
        Duration::from_millis(match self {
            Self::Game(_) => 200,
            Self::Study(_) => 400,
        })
    }

    /// The progress to send when a poll gives a new `version`.
    pub fn progress(&self, version: String) -> Answer {
        match self {
            Self::Game(_) => Answer::Watch(version),
            Self::Study(_) => Answer::Follow(version),
        }
    }
}
