//! Times as clients send them.

use std::time::Duration;

/// A time that a client has let run below zero is no time.
pub(crate) fn milliseconds(count: i64) -> Duration {
    Duration::from_millis(count.max(0).unsigned_abs())
}
