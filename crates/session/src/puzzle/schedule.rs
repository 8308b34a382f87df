//! When a puzzle comes back: a Leitner system.

use serde::{Deserialize, Serialize};

use crate::clock::Timestamp;
use crate::wording::count;

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
/// The wait after each answer in a row that is right at the first try.
const INTERVAL_DAYS: [i64; 7] = [1, 3, 7, 16, 35, 80, 180];
/// Taken off each interval, so that practice need not be at a later hour every day.
const SLACK: i64 = 4 * HOUR;
/// The wait after a wrong answer.
const RELEARNING: i64 = 10 * MINUTE;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Schedule {
    /// The right answers since the last wrong one.
    pub streak: u32,
    /// In seconds since 1970.
    pub due: i64,
}

impl Schedule {
    pub fn new(now: Timestamp) -> Self {
        Self { streak: 0, due: now.as_second() }
    }

    /// The seconds until it is due; none if it is.
    pub fn wait(self, now: Timestamp) -> Option<i64> {
        Some(self.due.saturating_sub(now.as_second())).filter(|&it| it > 0)
    }

    pub fn after(self, is_solved: bool, now: Timestamp) -> Self {
        let days = INTERVAL_DAYS[(self.streak as usize).min(INTERVAL_DAYS.len() - 1)];
        match is_solved {
            true => Self {
                streak: self.streak.saturating_add(1),
                due: now.as_second() + days * DAY - SLACK,
            },
            false => Self { streak: 0, due: now.as_second() + RELEARNING },
        }
    }
}

/// `10 minutes`, `5 hours`, `3 days`.
pub(super) fn in_words(seconds: i64) -> String {
    let (unit, noun) = match seconds {
        _ if seconds >= DAY - SLACK => (DAY, "day"),
        HOUR.. => (HOUR, "hour"),
        _ => (MINUTE, "minute"),
    };
    count((seconds.saturating_add(unit / 2) / unit).max(1) as u64, noun)
}
