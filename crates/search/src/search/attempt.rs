//! What a tree's own search and prover are given, and what a prover gives back.

use super::Entry;
use crate::Meter;
use crate::busy::Company;
use crate::table::{Access, Key, Stored};

/// A win that holds against every defence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof<M> {
    /// The most plies that it takes.
    pub plies: u32,
    /// How it starts against the longest defence. If the winner is to move, never empty.
    pub line: Vec<M>,
}

/// What a tree's own search and prover work with.
pub struct Attempt<'a, 'b> {
    /// Counts nodes, and says when to give up.
    pub meter: &'b mut Meter<'a>,
    pub(crate) table: Access<'a>,
    pub(crate) company: Company<'a>,
}

impl Attempt<'_, '_> {
    /// Starts loading what is kept under a [`Tree::key`](super::Tree::key).
    #[inline]
    pub fn prefetch(&self, key: u64) {
        self.table.prefetch(Key::of_hash(key));
    }

    /// What the search knows of the position with this key, `ply` plies below the root.
    #[inline]
    pub fn entry(&self, key: u64, ply: usize) -> Option<Entry> {
        self.table.get(Key::of_hash(key)).map(|stored| Entry::unpack(stored, ply))
    }

    /// Keeps what the search has found there.
    #[inline]
    pub fn keep(&self, key: u64, ply: usize, entry: Entry) {
        self.table.put(Key::of_hash(key), entry.pack(ply));
    }

    /// Whether other threads are searching the same tree.
    #[inline]
    pub fn has_company(&self) -> bool {
        self.company.is_present()
    }

    /// Whether another thread is inside the position with this key.
    #[inline]
    pub fn is_busy(&self, key: u64) -> bool {
        self.company.is_busy(Key::of_hash(key))
    }

    /// Marks the position with this key as being searched.
    #[inline]
    pub fn enter(&self, key: u64) {
        self.company.enter(Key::of_hash(key));
    }

    /// Takes the mark off again.
    #[inline]
    pub fn leave(&self, key: u64) {
        self.company.leave(Key::of_hash(key));
    }

    /// The note kept under a well-mixed hash, which must not be a
    /// [`Tree::key`](super::Tree::key).
    #[inline]
    pub fn get(&self, hash: u64) -> Option<u32> {
        self.table.get(Key::of_hash(hash)).map(|stored| stored.payload as u32)
    }

    /// Keeps a note for later attempts too. Those that cost more `nodes` are kept longer.
    #[inline]
    pub fn put(&self, hash: u64, note: u32, nodes: u64) {
        self.table.put(Key::of_hash(hash), Stored::costing(note.into(), nodes));
    }
}
