//! The opening book of the standard board: proven bounds of the positions that cost most to search.
//!
//! The entries are in rising order, each a big-endian number of six bytes: the position's
//! [`BookKey`], then the lower and the upper bound in six bits each.

use std::sync::LazyLock;

use plyforge_search::Bounds;
use plyforge_search::framing::{BinaryFormat, FormatError, HEADER_BYTES};

use super::bitboard::{Geometry, StandardBoard};
use super::node::SolverNode;

const FORMAT: BinaryFormat = BinaryFormat { kind: *b"PFC4BOOK", version: 1 };
pub(super) const ENTRY_BYTES: usize = 6;
const BOUND_BITS: u32 = 6;
/// Makes every bound positive. No value on this board is further from 0 than 21.
const BOUND_OFFSET: i32 = 31;
/// The most stones whose key fits in an entry.
pub(super) const MAX_STONES: usize = 16;

/// A position and its mirror image, as one number in base 3: each column's stones from the top
/// down, with a 0 between columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BookKey(pub u64);

impl BookKey {
    #[inline(always)]
    pub(super) fn of(node: &SolverNode<u64>) -> Option<Self> {
        (node.stones <= MAX_STONES).then(|| Self::of_stones(node.own, node.filled))
    }

    fn of_stones(own: u64, filled: u64) -> Self {
        let (mut forwards, mut backwards, mut backwards_unit) = (0, 0, 1);
        for column in 0..StandardBoard::DIMS.width {
            let (mut digits, mut unit) = (0, 1);
            let mut cell = 1 << (column * StandardBoard.stride());
            while filled & cell != 0 {
                digits += unit * (1 + u64::from(own & cell != 0));
                (unit, cell) = (3 * unit, cell << 1);
            }
            forwards = forwards * 3 * unit + digits;
            backwards += digits * backwards_unit;
            backwards_unit *= 3 * unit;
        }
        Self(forwards.min(backwards))
    }

    /// The columns' stones from the bottom up, `true` for the mover's.
    pub(super) fn columns(self) -> Vec<Vec<bool>> {
        let (mut columns, mut column, mut rest) =
            (vec![Vec::new(); StandardBoard::DIMS.width], 0, self.0);
        while rest != 0 && column < columns.len() {
            match rest % 3 {
                0 => column += 1,
                digit => columns[column].push(digit == 2),
            }
            rest /= 3;
        }
        columns
    }
}

/// A store of proven bounds: the book, or the log that a book is built from.
pub trait BoundsStore: Sync {
    /// The stored bounds of a position.
    fn probe(&self, key: BookKey) -> Option<Bounds>;

    /// Offers a position's bounds, with the nodes that the latest took to prove.
    fn record(&self, _: BookKey, _: Bounds, _nodes: u64) {}
}

/// A book, read in place.
#[derive(Clone, Copy)]
pub struct OpeningBook<'a>(&'a [[u8; ENTRY_BYTES]]);

fn unpack(entry: &[u8; ENTRY_BYTES]) -> (BookKey, Bounds) {
    let word = entry.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let bound = |shift: u32| (word >> shift) as i32 & ((1 << BOUND_BITS) - 1);
    let (lower, upper) = (bound(BOUND_BITS) - BOUND_OFFSET, bound(0) - BOUND_OFFSET);
    (BookKey(word >> (2 * BOUND_BITS)), Bounds { lower, upper })
}

impl OpeningBook<'static> {
    /// The book that comes with the program.
    pub fn embedded() -> &'static Self {
        static BOOK: LazyLock<OpeningBook> = LazyLock::new(|| {
            OpeningBook::read(plyforge_game::asset!("book.bin"))
                .expect("the embedded file is valid")
        });
        &BOOK
    }
}

impl<'a> OpeningBook<'a> {
    /// The book in `bytes`.
    pub fn read(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let (entries, rest) = FORMAT.decode(bytes)?.as_chunks();
        rest.is_empty().then_some(Self(entries)).ok_or(FormatError::Length)
    }

    /// How many entries a book of this size holds.
    pub fn capacity(bytes: usize) -> usize {
        bytes.saturating_sub(HEADER_BYTES) / ENTRY_BYTES
    }

    /// The bytes of a book of these entries, whose keys must differ.
    pub fn write(mut entries: Vec<(BookKey, Bounds)>) -> Vec<u8> {
        entries.sort_unstable_by_key(|&(key, _)| key);
        let mut bytes = Vec::new();
        for (key, Bounds { lower, upper }) in entries {
            let bound = |it: i32| (it.clamp(-BOUND_OFFSET, BOUND_OFFSET) + BOUND_OFFSET) as u64;
            let word = (key.0 << BOUND_BITS | bound(lower)) << BOUND_BITS | bound(upper);
            bytes.extend(&word.to_be_bytes()[8 - ENTRY_BYTES..]);
        }
        FORMAT.encode(&bytes)
    }

    /// The entries, in order.
    pub fn entries(self) -> impl ExactSizeIterator<Item = (BookKey, Bounds)> + 'a {
        self.0.iter().map(unpack)
    }
}

impl BoundsStore for OpeningBook<'_> {
    fn probe(&self, key: BookKey) -> Option<Bounds> {
        let at = self.0.binary_search_by_key(&key, |entry| unpack(entry).0).ok()?;
        Some(unpack(&self.0[at]).1)
    }
}
