//! Keeping a long solve's work, so that it can go on after the process has ended.
//!
//! What is kept is the costliest entries of the hash table. With them back in place, the same solve
//! runs through all that was finished in a moment, on any number of threads.

use std::time::Duration;

use crate::budget::Spent;
use crate::table::Access;

/// The least time between two snapshots.
const LEAST_PERIOD: Duration = Duration::from_secs(1);
/// The search runs for at least this many times as long as the last snapshot took.
const SEARCH_PER_SNAPSHOT: u32 = 40;

/// Where a solve's snapshots are kept. They fit one position, and one version of its solver.
pub trait Journal {
    /// The last snapshot of an earlier run; empty if there was none.
    fn recall(&mut self) -> Vec<u8>;

    /// Keeps a snapshot in place of the last.
    fn keep(&mut self, snapshot: &[u8]);
}

/// Decides when a solve stops for a snapshot.
pub(crate) struct Recorder<'a> {
    journal: Option<&'a mut dyn Journal>,
    /// The request's time at which the next snapshot is taken.
    pub due: Duration,
}

impl<'a> Recorder<'a> {
    /// Puts what the journal recalls in the hash table.
    pub fn resume(journal: Option<&'a mut dyn Journal>, table: Access<'_>) -> Self {
        let Some(journal) = journal else { return Self { journal: None, due: Duration::MAX } };
        table.restore(&journal.recall());
        Self { journal: Some(journal), due: LEAST_PERIOD }
    }

    pub fn record(&mut self, table: Access<'_>, spent: &Spent) {
        if let Some(journal) = &mut self.journal {
            let started = spent.elapsed();
            journal.keep(&table.snapshot());
            let now = spent.elapsed();
            self.due = now + LEAST_PERIOD.max((now - started) * SEARCH_PER_SNAPSHOT);
        }
    }
}
