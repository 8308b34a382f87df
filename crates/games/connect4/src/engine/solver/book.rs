//! The opening book of the standard board: proven bounds of the positions that cost most to search.
//!
//! The entries are in rising order, each a big-endian number of six bytes: the position's
//! [`Code`], then the lower and the upper bound in six bits each.

use std::sync::LazyLock;

use plyforge_search::Bounds;
use plyforge_search::framing::{BinaryFormat, FormatError, HEADER_BYTES};

use super::bitboard::{Geometry, Standard};
use super::node::Node;

const FORMAT: BinaryFormat = BinaryFormat { kind: *b"PFC4BOOK", version: 1 };
const ENTRY_BYTES: usize = 6;
const BOUND_BITS: u32 = 6;
/// Makes every bound positive. No value on this board is further from 0 than 21.
const BOUND_OFFSET: i32 = 31;
/// The most stones whose code fits in an entry.
const MAX_STONES: usize = 16;

/// A position and its mirror image, as one number in base 3: each column's stones from the top
/// down, with a 0 between columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(pub u64);

impl Code {
    #[inline(always)]
    pub(super) fn of(node: &Node<u64>) -> Option<Self> {
        (node.stones <= MAX_STONES).then(|| Self::of_stones(node.own, node.filled))
    }

    fn of_stones(own: u64, filled: u64) -> Self {
        let (mut forwards, mut backwards, mut backwards_unit) = (0, 0, 1);
        for column in 0..Standard::SHAPE.width {
            let (mut digits, mut unit) = (0, 1);
            let mut cell = 1 << (column * Standard.stride());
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
            (vec![Vec::new(); Standard::SHAPE.width], 0, self.0);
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

/// A store of proven bounds.
pub trait Archive: Sync {
    /// What is on record of a position.
    fn recall(&self, code: Code) -> Option<Bounds>;

    /// Hears of a position's bounds, and of the nodes that the latest took to prove.
    fn note(&self, _: Code, _: Bounds, _nodes: u64) {}
}

/// A book, read in place.
#[derive(Clone, Copy)]
pub struct Book<'a>(&'a [[u8; ENTRY_BYTES]]);

fn unpack(entry: &[u8; ENTRY_BYTES]) -> (Code, Bounds) {
    let word = entry.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let bound = |shift: u32| (word >> shift) as i32 & ((1 << BOUND_BITS) - 1);
    let (lower, upper) = (bound(BOUND_BITS) - BOUND_OFFSET, bound(0) - BOUND_OFFSET);
    (Code(word >> (2 * BOUND_BITS)), Bounds { lower, upper })
}

impl Book<'static> {
    /// The book that comes with the program.
    pub fn embedded() -> &'static Self {
        static BOOK: LazyLock<Book> = LazyLock::new(|| {
            Book::read(include_bytes!("../../../assets/book.bin"))
                .expect("the embedded file is valid")
        });
        &BOOK
    }
}

impl<'a> Book<'a> {
    /// The book in `bytes`.
    pub fn read(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let (entries, rest) = FORMAT.decode(bytes)?.as_chunks();
        rest.is_empty().then_some(Self(entries)).ok_or(FormatError::Length)
    }

    /// How many entries a book of this size holds.
    pub fn capacity(bytes: usize) -> usize {
        bytes.saturating_sub(HEADER_BYTES) / ENTRY_BYTES
    }

    /// The bytes of a book of these entries, whose codes must differ.
    pub fn write(mut entries: Vec<(Code, Bounds)>) -> Vec<u8> {
        entries.sort_unstable_by_key(|&(code, _)| code);
        let mut bytes = Vec::new();
        for (code, Bounds { lower, upper }) in entries {
            let bound = |it: i32| (it.clamp(-BOUND_OFFSET, BOUND_OFFSET) + BOUND_OFFSET) as u64;
            let word = (code.0 << BOUND_BITS | bound(lower)) << BOUND_BITS | bound(upper);
            bytes.extend(&word.to_be_bytes()[8 - ENTRY_BYTES..]);
        }
        FORMAT.encode(&bytes)
    }

    /// The entries, in order.
    pub fn entries(self) -> impl ExactSizeIterator<Item = (Code, Bounds)> + 'a {
        self.0.iter().map(unpack)
    }
}

impl Archive for Book<'_> {
    fn recall(&self, code: Code) -> Option<Bounds> {
        let at = self.0.binary_search_by_key(&code, |entry| unpack(entry).0).ok()?;
        Some(unpack(&self.0[at]).1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::training::Position;

    fn after(columns: impl IntoIterator<Item = usize>) -> Position {
        columns.into_iter().fold(Position::start(), |position, column| position.after(column))
    }

    #[test]
    fn a_code_names_one_position_and_its_mirror_image() {
        let mut positions = vec![Position::start()];
        // The numbers of positions up to reflection.
        for count in [4, 25, 121, 568] {
            let moves =
                positions.iter().flat_map(|it| it.safe_moves().map(|column| it.after(column)));
            let codes: std::collections::BTreeSet<_> = moves.filter_map(|it| it.code()).collect();
            assert_eq!(codes.len(), count);
            positions = codes.into_iter().map(|code| Position::of_code(code).unwrap()).collect();
        }
    }

    #[test]
    fn the_largest_code_and_the_widest_bounds_survive_a_file() {
        let deep = after([0, 6, 6, 0, 0, 6, 6, 0, 0, 6, 6, 0, 1, 5, 5, 1]);
        assert_eq!(deep.after(3).code(), None);
        let largest = Code(3_u64.pow(MAX_STONES as u32 + 6) - 1);
        let entries = [
            (largest, Bounds { lower: -21, upper: 21 }),
            (deep.code().unwrap(), Bounds::exactly(-3)),
        ];
        let bytes = Book::write(entries.to_vec());
        let book = Book::read(&bytes).unwrap();
        for (code, bounds) in entries {
            assert_eq!(book.recall(code), Some(bounds));
        }
        assert_eq!(book.recall(Code(0)), None);
        assert!(Book::read(&bytes[..bytes.len() - ENTRY_BYTES]).is_err());
    }
}
