//! The lock-free transposition table, shared by all threads and by search and solver alike.
//!
//! A slot is two words: the data, and the data XORed with the key's check word (Hyatt and Mann's
//! lockless hashing). A slot torn by two writers fails the check and reads as a miss.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::memory::{Words, prefetch};
use crate::{OutOfMemory, Stop};
use plyforge_game::hash::{mix, wide_mul};

/// Four slots fill one cache line.
pub(super) const BUCKET_WORDS: usize = 8;
const BUCKET_BYTES: usize = BUCKET_WORDS * size_of::<u64>();
pub(super) const PAYLOAD_BITS: u32 = 40;
pub(super) const GENERATION_SHIFT: u32 = 48;

/// Where a position is kept, and how it is recognised there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtKey {
    place: u64,
    check: u64,
}

impl TtKey {
    /// The key of a position that fits in two words. Two positions that share a bucket are
    /// confused with a chance of 2⁻⁶⁴.
    #[inline(always)]
    pub const fn from_pair(first: u64, second: u64) -> Self {
        let check = mix(first) ^ second;
        Self { place: mix(check) ^ first.wrapping_mul(0x9e37_79b9_7f4a_7c15), check }
    }

    /// A key that the game has mixed itself. The high bits of `place` choose the bucket, and
    /// positions there are told apart by `check` alone.
    #[inline(always)]
    pub const fn from_parts(place: u64, check: u64) -> Self {
        Self { place, check }
    }

    /// The key of a well-mixed hash, such as a Zobrist key.
    #[inline(always)]
    pub const fn from_hash(hash: u64) -> Self {
        Self { place: hash, check: hash }
    }

    /// A well-mixed word that stands for the position.
    #[inline(always)]
    pub(crate) const fn digest(self) -> u64 {
        self.place
    }
}

/// What the table holds for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtData {
    /// The owner's data, 40 bits.
    pub payload: u64,
    /// How much the entry cost. The lightest in a bucket makes room first.
    pub weight: u8,
}

impl TtData {
    /// An entry that took this many `nodes` to find. Its weight is their logarithm.
    #[inline(always)]
    pub const fn from_nodes(payload: u64, nodes: u64) -> Self {
        Self { payload, weight: (nodes | 1).ilog2() as u8 }
    }
}

/// Buckets of four slots, with a generation for ageing entries.
pub(crate) struct TranspositionTable {
    words: Words,
    generation: u16,
    /// Entries of earlier generations count as empty. At least 1, so zeroed slots do too.
    oldest: u16,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { words: Words::zeroed(bytes.max(BUCKET_BYTES))?, generation: 1, oldest: 1 })
    }

    /// Makes the system back the whole table now, unless `stop` comes first.
    pub fn touch(&mut self, stop: &Stop) {
        self.words.touch(stop);
    }

    /// Starts a new search: what is stored stays readable, but is replaced first.
    pub fn new_search(&mut self) {
        if self.generation == u16::MAX {
            self.words.clear();
            (self.generation, self.oldest) = (0, 1);
        }
        self.generation += 1;
    }

    /// Makes the table behave exactly as a new one, in constant time.
    pub fn clear(&mut self) {
        self.new_search();
        self.oldest = self.generation;
    }

    /// A handle for a thread's hot loop.
    pub fn view(&self) -> TtView<'_> {
        let buckets = self.words.get().as_chunks().0;
        TtView { buckets, generation: self.generation, oldest: self.oldest }
    }
}

/// Reads and writes a [`TranspositionTable`].
#[derive(Clone, Copy)]
pub(crate) struct TtView<'a> {
    pub(super) buckets: &'a [[AtomicU64; BUCKET_WORDS]],
    pub(super) generation: u16,
    oldest: u16,
}

impl TtView<'_> {
    #[inline(always)]
    fn slots(&self, key: TtKey) -> &[[AtomicU64; 2]] {
        let (_, index) = wide_mul(key.place, self.buckets.len() as u64);
        self.buckets[index as usize].as_chunks().0
    }

    #[inline(always)]
    pub fn prefetch(&self, key: TtKey) {
        let slot = &self.slots(key)[0];
        if cfg!(target_family = "wasm") {
            // There is no prefetch, but no compiler drops an atomic load, and nothing waits for it.
            slot[0].load(Relaxed);
        } else {
            prefetch(slot);
        }
    }

    #[inline(always)]
    pub fn probe(&self, key: TtKey) -> Option<TtData> {
        self.slots(key).iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            (check.load(Relaxed) ^ data == key.check && generation_of(data) >= self.oldest)
                .then_some(TtData {
                    payload: data & ((1 << PAYLOAD_BITS) - 1),
                    weight: weight_of(data),
                })
        })
    }

    /// Overwrites the position's entry, or else the one least worth keeping.
    #[inline(always)]
    pub fn store(&self, key: TtKey, stored: TtData) {
        debug_assert!(stored.payload >> PAYLOAD_BITS == 0);
        let slots = self.slots(key);
        let (mut victim, mut least) = (&slots[0], u32::MAX);
        for slot in slots {
            let data = slot[1].load(Relaxed);
            let priority = match generation_of(data) {
                generation if generation < self.oldest => 0,
                _ if slot[0].load(Relaxed) ^ data == key.check => {
                    victim = slot;
                    break;
                }
                generation if generation < self.generation => 0x100 | u32::from(weight_of(data)),
                _ => 0x200 | u32::from(weight_of(data)),
            };
            if priority < least {
                (victim, least) = (slot, priority);
            }
        }
        let data = stored.payload
            | u64::from(stored.weight) << PAYLOAD_BITS
            | u64::from(self.generation) << GENERATION_SHIFT;
        victim[0].store(key.check ^ data, Relaxed);
        victim[1].store(data, Relaxed);
    }
}

#[inline(always)]
pub(super) fn generation_of(data: u64) -> u16 {
    (data >> GENERATION_SHIFT) as u16
}

#[inline(always)]
pub(super) fn weight_of(data: u64) -> u8 {
    (data >> PAYLOAD_BITS) as u8
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub fn key(n: u64) -> TtKey {
        TtKey::from_parts(mix(n), n)
    }

    fn entry(n: u64) -> TtData {
        TtData { payload: mix(n) >> 24, weight: n as u8 }
    }

    #[test]
    fn a_full_bucket_gives_up_its_lightest_entry() {
        let tt = TranspositionTable::new(0).unwrap();
        let view = tt.view();
        for n in [5, 2, 9, 7, 1] {
            view.store(key(n), entry(n));
        }
        assert_eq!(view.probe(key(2)), None);
        for n in [5, 9, 7, 1] {
            assert_eq!(view.probe(key(n)), Some(entry(n)));
        }
    }

    #[test]
    fn ageing_keeps_entries_and_forgetting_drops_them_for_good() {
        let mut tt = TranspositionTable::new(0).unwrap();
        assert_eq!(tt.view().probe(key(0)), None);
        tt.view().store(key(3), entry(3));
        tt.new_search();
        assert_eq!(tt.view().probe(key(3)), Some(entry(3)));
        tt.clear();
        for _ in 0..70_000 {
            assert_eq!(tt.view().probe(key(3)), None);
            tt.new_search();
        }
    }

    #[test]
    fn racing_writers_never_show_one_position_the_data_of_another() {
        let tt = TranspositionTable::new(0).unwrap();
        std::thread::scope(|scope| {
            for thread in 0..3 {
                let view = tt.view();
                scope.spawn(move || {
                    for step in 0..200_000 {
                        let (written, read) = ((step * 3 + thread) % 11, step % 11);
                        view.store(key(written), entry(written));
                        assert!(view.probe(key(read)).is_none_or(|e| e == entry(read)));
                    }
                });
            }
        });
    }

    #[test]
    fn an_impossible_size_is_an_error() {
        assert!(TranspositionTable::new(usize::MAX / 4).is_err());
    }
}
