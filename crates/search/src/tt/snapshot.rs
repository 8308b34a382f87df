//! The table's costliest entries as bytes.
//!
//! A snapshot is little-endian words: the count of buckets, then for each entry its bucket, its
//! check word and its data.

use std::sync::atomic::Ordering::Relaxed;

use super::table::{BUCKET_WORDS, GENERATION_SHIFT, PAYLOAD_BITS, TtData, TtKey, TtView};
use super::table::{generation_of, weight_of};

/// Lighter entries stand for so few nodes that they are as quickly found again.
const MIN_WEIGHT: usize = 6;
/// Keeps a snapshot under 100 MB.
const MAX_ENTRIES: usize = 4_000_000;

impl TtView<'_> {
    /// The bucket, check word and data of each entry of this search.
    fn entries(&self) -> impl Iterator<Item = [u64; 3]> {
        self.buckets.iter().zip(0..).flat_map(move |(slots, bucket)| {
            slots.as_chunks().0.iter().filter_map(move |[check, data]| {
                let data = data.load(Relaxed);
                (generation_of(data) == self.generation)
                    .then(|| [bucket, check.load(Relaxed) ^ data, data % (1 << GENERATION_SHIFT)])
            })
        })
    }

    /// The heaviest entries of this search, and never more than half of the table.
    pub fn snapshot(&self) -> Vec<u8> {
        let mut counts = [0; 256];
        self.entries().for_each(|[_, _, data]| counts[usize::from(weight_of(data))] += 1);
        let mut room = MAX_ENTRIES.min(self.buckets.len() * BUCKET_WORDS / 4);
        for count in counts[MIN_WEIGHT..].iter_mut().rev() {
            *count = room.min(*count);
            room -= *count;
        }
        counts[..MIN_WEIGHT].fill(0);
        let mut snapshot = (self.buckets.len() as u64).to_le_bytes().to_vec();
        self.entries().for_each(|entry| {
            let left = &mut counts[usize::from(weight_of(entry[2]))];
            if *left > 0 {
                *left -= 1;
                snapshot.extend(entry.map(u64::to_le_bytes).as_flattened());
            }
        });
        snapshot
    }

    /// Adds a snapshot's entries. It may be of a table of another size: an entry then goes in every
    /// bucket that its position could have.
    pub fn restore(&self, snapshot: &[u8]) {
        let Some((then, entries)) = snapshot.as_chunks().0.split_first() else { return };
        let (then, now) = (u128::from(u64::from_le_bytes(*then)), self.buckets.len() as u128);
        for entry in entries.as_chunks::<3>().0 {
            let [bucket, check, data] = entry.map(u64::from_le_bytes);
            let stored = TtData { payload: data % (1 << PAYLOAD_BITS), weight: weight_of(data) };
            let bucket = u128::from(bucket);
            if bucket < then {
                for bucket in bucket * now / then..((bucket + 1) * now).div_ceil(then) {
                    self.store(
                        TtKey::from_parts((bucket << 64).div_ceil(now) as u64, check),
                        stored,
                    );
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tt::table::TranspositionTable;
    use crate::tt::table::tests::key;

    #[test]
    fn heavy_entries_come_back_in_a_table_of_any_size() {
        let entry = |n: u64| TtData { payload: n * n, weight: (n % 12) as u8 };
        let tt = TranspositionTable::new(1 << 20).unwrap();
        (0..200).for_each(|n| tt.view().store(key(n), entry(n)));
        let snapshot = tt.view().snapshot();
        for bytes in [1 << 20, 300_000, 7 << 20] {
            let mut other = TranspositionTable::new(bytes).unwrap();
            other.clear();
            other.view().restore(&snapshot);
            for n in 0..200 {
                let kept = Some(entry(n)).filter(|it| usize::from(it.weight) >= MIN_WEIGHT);
                assert_eq!(other.view().probe(key(n)), kept, "{n} in {bytes} bytes");
            }
        }
    }
}
