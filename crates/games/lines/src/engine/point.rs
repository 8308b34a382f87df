//! The indices of a grid's points, and sets of them.

use crate::engine::window::REACH;

/// A point of one [`ThreatGrid`](crate::engine::threat_grid::ThreatGrid).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PointId(pub(crate) u32);

impl PointId {
    /// Stands for every point off the board.
    pub(crate) const OUTSIDE: Self = Self(0);

    /// A small number of its own.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The points in line with one, by line, side and gap as in a
/// [`LineWindow`](crate::engine::window::LineWindow).
pub type Neighbours = [[[PointId; REACH]; 2]; 4];

/// A set of points.
#[derive(Clone, Debug, Default)]
pub struct PointSet {
    words: Vec<u64>,
    len: usize,
}

impl PointSet {
    /// Makes room for the first `count` points.
    pub fn reserve(&mut self, count: usize) {
        self.words.resize(count.div_ceil(64), 0);
    }

    /// Adds a point that is not in the set, or removes one that is.
    #[inline(always)]
    pub fn toggle(&mut self, point: PointId) {
        let (word, bit) = (&mut self.words[point.index() / 64], point.0 % 64);
        *word ^= 1 << bit;
        self.len = self.len + 2 * (*word >> bit & 1) as usize - 1;
    }

    /// The number of points.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The points, the highest index first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = PointId> {
        let (mut at, mut word) = (self.words.len(), 0);
        (0..self.len).map(move |_| {
            while word == 0 {
                at -= 1;
                word = self.words[at];
            }
            let bit = word.ilog2();
            word ^= 1 << bit;
            PointId(at as u32 * 64 + bit)
        })
    }
}
