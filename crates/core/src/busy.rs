//! The positions that some thread is inside, for the others to leave until last (ABDADA).

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::table::Key;

const SLOTS: usize = 4096;

/// A lost or stale mark costs only time.
pub(crate) struct BusySet(Box<[AtomicU64; SLOTS]>);

impl BusySet {
    pub fn new() -> Self {
        Self(Box::new([const { AtomicU64::new(0) }; SLOTS]))
    }

    pub fn clear(&self) {
        self.0.iter().for_each(|slot| slot.store(0, Relaxed));
    }

    #[inline(always)]
    pub fn contains(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.digest()
    }

    #[inline(always)]
    pub fn insert(&self, key: Key) {
        self.slot(key).store(key.digest(), Relaxed);
    }

    #[inline(always)]
    pub fn remove(&self, key: Key) {
        self.slot(key).store(0, Relaxed);
    }

    #[inline(always)]
    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.digest() as usize % SLOTS]
    }
}
