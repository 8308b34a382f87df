//! What one thread of a search or a solver works with.

use crate::NodeCounter;
use crate::abdada::Abdada;
use crate::tt::{BoundsEntry, TtData, TtEntry, TtKey, TtView};

/// One thread's node counter, and its access to what the threads share.
pub struct SearchContext<'a> {
    /// Counts nodes, and says when to stop.
    pub counter: NodeCounter<'a>,
    /// The layers of the game's endgame table, from 0.
    pub layers: &'a [&'a [u8]],
    pub(crate) tt: TtView<'a>,
    pub(crate) abdada: Abdada<'a>,
}

impl SearchContext<'_> {
    /// Starts loading the position's bucket.
    #[inline(always)]
    pub fn prefetch(&self, key: TtKey) {
        self.tt.prefetch(key);
    }

    /// Looks up an entry in the game's own layout.
    #[inline(always)]
    pub fn probe(&self, key: TtKey) -> Option<TtData> {
        self.tt.probe(key)
    }

    /// Replaces an entry in the game's own layout.
    #[inline(always)]
    pub fn store(&self, key: TtKey, data: TtData) {
        self.tt.store(key, data);
    }

    /// Looks up a search's entry for a position `ply` plies below the root.
    #[inline(always)]
    pub fn probe_entry(&self, key: TtKey, ply: usize) -> Option<TtEntry> {
        self.probe(key).map(|data| TtEntry::unpack(data, ply))
    }

    /// Replaces a search's entry.
    #[inline(always)]
    pub fn store_entry(&self, key: TtKey, ply: usize, entry: TtEntry) {
        self.store(key, entry.pack(ply));
    }

    /// Looks up a solver's entry.
    #[inline(always)]
    pub fn probe_bounds(&self, key: TtKey) -> Option<BoundsEntry> {
        self.probe(key).map(|data| BoundsEntry::unpack(data.payload))
    }

    /// Replaces a solver's entry. Those that cost more `nodes` are kept longer.
    #[inline(always)]
    pub fn store_bounds(&self, key: TtKey, entry: BoundsEntry, nodes: u64) {
        self.store(key, TtData::from_nodes(entry.pack(), nodes));
    }

    /// Whether other threads divide the same tree with this one (ABDADA).
    #[inline(always)]
    pub fn is_parallel(&self) -> bool {
        self.abdada.is_parallel()
    }

    /// Whether another thread is searching this position.
    #[inline(always)]
    pub fn is_busy(&self, key: TtKey) -> bool {
        self.abdada.is_busy(key)
    }

    /// Marks a position as being searched. Worth it only where the subtree is large.
    #[inline(always)]
    pub fn enter(&self, key: TtKey) {
        self.abdada.enter(key);
    }

    /// Clears the mark. A search that is stopped need not.
    #[inline(always)]
    pub fn leave(&self, key: TtKey) {
        self.abdada.leave(key);
    }
}
