//! What one thread of a solver works with.

use crate::busy::Company;
use crate::search::Attempt;
use crate::table::{Access, Key, Stored};
use crate::{Bounds, Meter};

/// What the hash table knows of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Known {
    /// Bounds on its value, each within 16 bits.
    pub bounds: Bounds,
    /// The solver's own note, usually its best move.
    pub hint: u8,
}

impl Known {
    /// As an entry's payload. Checkpoints depend on this layout.
    #[inline(always)]
    pub fn pack(self) -> u64 {
        let Bounds { lower, upper } = self.bounds;
        u64::from(lower as u16) | u64::from(upper as u16) << 16 | u64::from(self.hint) << 32
    }

    /// Reads what [`Known::pack`] made.
    #[inline(always)]
    pub fn unpack(payload: u64) -> Self {
        let (lower, upper) = ((payload as i16).into(), ((payload >> 16) as i16).into());
        Self { bounds: Bounds { lower, upper }, hint: (payload >> 32) as u8 }
    }
}

/// One thread's node counter and its access to what the threads share.
pub struct Worker<'a> {
    /// Counts nodes, and says when to stop.
    pub meter: Meter<'a>,
    /// The layers of the game's endgame table, from 0.
    pub layers: &'a [&'a [u8]],
    table: Access<'a>,
    company: Company<'a>,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(
        meter: Meter<'a>,
        table: Access<'a>,
        layers: &'a [&'a [u8]],
        company: Company<'a>,
    ) -> Self {
        Self { meter, layers, table, company }
    }

    /// The same meter and table, for a tree's own search.
    pub fn attempt(&mut self) -> Attempt<'a, '_> {
        Attempt { meter: &mut self.meter, table: self.table, company: Company::NONE }
    }

    /// Whether other threads are running the same test.
    #[inline(always)]
    pub fn has_company(&self) -> bool {
        self.company.is_present()
    }

    /// Starts loading the position's bucket.
    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        self.table.prefetch(key);
    }

    /// Looks a position up.
    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Known> {
        self.table.get(key).map(|stored| Known::unpack(stored.payload))
    }

    /// Replaces what is known of a position. Entries that cost more `nodes` are kept longer.
    #[inline(always)]
    pub fn put(&self, key: Key, known: Known, nodes: u64) {
        self.table.put(key, Stored::costing(known.pack(), nodes));
    }

    /// Looks up an entry in the solver's own layout.
    #[inline(always)]
    pub fn load(&self, key: Key) -> Option<Stored> {
        self.table.get(key)
    }

    /// Replaces an entry in the solver's own layout.
    #[inline(always)]
    pub fn store(&self, key: Key, stored: Stored) {
        self.table.put(key, stored);
    }

    /// Whether another thread is inside this position.
    #[inline(always)]
    pub fn is_busy(&self, key: Key) -> bool {
        self.company.is_busy(key)
    }

    /// Marks a position as being searched. Worth it only where the subtree is large.
    #[inline(always)]
    pub fn enter(&self, key: Key) {
        self.company.enter(key);
    }

    /// Takes the mark off again. A search that is stopped need not.
    #[inline(always)]
    pub fn leave(&self, key: Key) {
        self.company.leave(key);
    }
}
