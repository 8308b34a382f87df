//! ABDADA: threads mark the positions that they are searching, and defer those that others have marked.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::tt::TtKey;

const SLOTS: usize = 4096;

/// A lost or stale mark costs only time.
pub(crate) struct AbdadaTable(Box<[AtomicU64; SLOTS]>);

impl AbdadaTable {
    pub fn new() -> Self {
        Self(Box::new([const { AtomicU64::new(0) }; SLOTS]))
    }

    /// Clears the marks, for threads that are about to start.
    pub fn start(&self) -> Abdada<'_> {
        self.0.iter().for_each(|slot| slot.store(0, Relaxed));
        Abdada(Some(self))
    }

    #[inline(always)]
    fn slot(&self, key: TtKey) -> &AtomicU64 {
        &self.0[key.digest() as usize % SLOTS]
    }
}

/// One thread's access to the marks. A thread that is alone makes none and sees none.
#[derive(Clone, Copy)]
pub(crate) struct Abdada<'a>(Option<&'a AbdadaTable>);

impl Abdada<'_> {
    pub const NONE: Self = Self(None);

    #[inline(always)]
    pub fn is_parallel(self) -> bool {
        self.0.is_some()
    }

    #[inline(always)]
    pub fn is_busy(self, key: TtKey) -> bool {
        self.0.is_some_and(|busy| busy.slot(key).load(Relaxed) == key.digest())
    }

    #[inline(always)]
    pub fn enter(self, key: TtKey) {
        if let Some(busy) = self.0 {
            busy.slot(key).store(key.digest(), Relaxed);
        }
    }

    #[inline(always)]
    pub fn leave(self, key: TtKey) {
        if let Some(busy) = self.0 {
            busy.slot(key).store(0, Relaxed);
        }
    }
}
