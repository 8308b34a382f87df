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

    /// Takes every mark off, for threads that are about to start.
    pub fn fresh_company(&self) -> Company<'_> {
        self.0.iter().for_each(|slot| slot.store(0, Relaxed));
        Company(Some(self))
    }

    #[inline(always)]
    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.digest() as usize % SLOTS]
    }
}

/// One thread's access to the marks. A thread that is alone makes none and sees none.
#[derive(Clone, Copy)]
pub(crate) struct Company<'a>(Option<&'a BusySet>);

impl Company<'_> {
    pub const NONE: Self = Self(None);

    #[inline(always)]
    pub fn is_present(self) -> bool {
        self.0.is_some()
    }

    #[inline(always)]
    pub fn is_busy(self, key: Key) -> bool {
        self.0.is_some_and(|busy| busy.slot(key).load(Relaxed) == key.digest())
    }

    #[inline(always)]
    pub fn enter(self, key: Key) {
        if let Some(busy) = self.0 {
            busy.slot(key).store(key.digest(), Relaxed);
        }
    }

    #[inline(always)]
    pub fn leave(self, key: Key) {
        if let Some(busy) = self.0 {
            busy.slot(key).store(0, Relaxed);
        }
    }
}
