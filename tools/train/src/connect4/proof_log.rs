//! The work done towards a book: the bounds of every position that was costly to prove.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use plyforge_connect4::training::{BookKey, BoundsStore, OpeningBook};
use plyforge_search::Bounds;
use plyforge_search::framing::BinaryFormat;
use rustc_hash::FxHashMap;

use crate::files::{read, write_atomically};

const FORMAT: BinaryFormat = BinaryFormat { kind: *b"PFC4LDGR", version: 1 };
const RECORD_BYTES: usize = 8 + 2 + 4;
/// A proof of fewer nodes would never earn a place in a book.
const MIN_NODES: u64 = 4_000;

#[derive(Clone, Copy)]
struct LoggedProof {
    lower: i8,
    upper: i8,
    /// The nodes that the record saves.
    nodes: u32,
}

impl LoggedProof {
    fn bounds(self) -> Bounds {
        Bounds { lower: self.lower.into(), upper: self.upper.into() }
    }
}

#[derive(Default)]
pub struct ProofLog(Mutex<FxHashMap<BookKey, LoggedProof>>);

impl ProofLog {
    fn records(&self) -> MutexGuard<'_, FxHashMap<BookKey, LoggedProof>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn load(path: &Path) -> Result<Self> {
        let bytes = read(path)?;
        let contents =
            FORMAT.decode(&bytes).with_context(|| format!("cannot use {}", path.display()))?;
        let (rows, rest) = contents.as_chunks::<RECORD_BYTES>();
        ensure!(rest.is_empty(), "{} ends in the middle of a record", path.display());
        let mut records = FxHashMap::default();
        for (at, row) in (1..).zip(rows) {
            let [key @ .., lower, upper, a, b, c, d] = *row;
            let (key, nodes) = (BookKey(u64::from_le_bytes(key)), u32::from_le_bytes([a, b, c, d]));
            let record = LoggedProof { lower: lower as i8, upper: upper as i8, nodes };
            ensure!(record.lower <= record.upper, "record {at} of {} is bad", path.display());
            records.insert(key, record);
        }
        Ok(Self(Mutex::new(records)))
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let mut bytes = Vec::new();
        for (key, record) in self.records().iter() {
            bytes.extend(key.0.to_le_bytes());
            bytes.extend([record.lower as u8, record.upper as u8]);
            bytes.extend(record.nodes.to_le_bytes());
        }
        write_atomically(path, &FORMAT.encode(&bytes))
    }

    /// Narrows a position's logged bounds, however few nodes the proof took.
    pub fn insert(&self, key: BookKey, bounds: Bounds, nodes: u64) {
        let mut records = self.records();
        let record = records.entry(key).or_insert(LoggedProof { lower: -99, upper: 99, nodes: 0 });
        record.lower = record.lower.max(bounds.lower as i8);
        record.upper = record.upper.min(bounds.upper as i8);
        record.nodes = record.nodes.saturating_add(nodes.try_into().unwrap_or(u32::MAX));
    }

    /// The book of the records that save most, and the nodes that the least of them saves.
    pub fn book(&self, bytes: usize) -> (Vec<u8>, u32) {
        let mut records: Vec<_> = self.records().iter().map(|(&key, &it)| (key, it)).collect();
        records.sort_unstable_by_key(|&(key, record)| (std::cmp::Reverse(record.nodes), key));
        records.truncate(OpeningBook::capacity(bytes));
        let least = records.last().map_or(0, |(_, record)| record.nodes);
        (
            OpeningBook::write(records.into_iter().map(|(key, it)| (key, it.bounds())).collect()),
            least,
        )
    }
}

impl BoundsStore for ProofLog {
    fn probe(&self, key: BookKey) -> Option<Bounds> {
        self.records().get(&key).map(|record| record.bounds())
    }

    fn record(&self, key: BookKey, bounds: Bounds, nodes: u64) {
        if nodes >= MIN_NODES {
            self.insert(key, bounds, nodes);
        }
    }
}
