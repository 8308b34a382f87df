//! Keeping a long solve's work, so that it can go on after the process has ended.
//!
//! What is kept is the costliest entries of the transposition table. With them back in place, the same solve
//! runs through all that was finished in a moment, on any number of threads.

use std::time::Duration;

use crate::budget::Usage;
use crate::tt::TtView;

/// The least time between two snapshots.
const MIN_PERIOD: Duration = Duration::from_secs(1);
/// The search runs for at least this many times as long as the last snapshot took.
const SEARCH_PER_SNAPSHOT: u32 = 40;

/// Where a solve's snapshots are kept. They fit one position, and one version of its solver.
pub trait SnapshotStore {
    /// The last snapshot of an earlier run; empty if there was none.
    fn load(&mut self) -> Vec<u8>;

    /// Saves a snapshot in place of the last.
    fn save(&mut self, snapshot: &[u8]);
}

/// Decides when a solve stops for a snapshot.
pub(crate) struct SnapshotTimer<'a> {
    store: Option<&'a mut dyn SnapshotStore>,
    /// The request's time at which the next snapshot is taken.
    pub due: Duration,
}

impl<'a> SnapshotTimer<'a> {
    /// Puts the last snapshot back in the transposition table.
    pub fn resume(store: Option<&'a mut dyn SnapshotStore>, tt: TtView<'_>) -> Self {
        let Some(store) = store else { return Self { store: None, due: Duration::MAX } };
        tt.restore(&store.load());
        Self { store: Some(store), due: MIN_PERIOD }
    }

    pub fn record(&mut self, tt: TtView<'_>, usage: &Usage) {
        if let Some(store) = &mut self.store {
            let started = usage.elapsed();
            store.save(&tt.snapshot());
            let now = usage.elapsed();
            self.due = now + MIN_PERIOD.max((now - started) * SEARCH_PER_SNAPSHOT);
        }
    }
}
