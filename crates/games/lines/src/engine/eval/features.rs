//! The network's first layer. Each of a point's four patterns has a row of weights, and the squares
//! of their clipped sums are the point's *features*, once as each player sees it.

use bytemuck::{Pod, Zeroable};
use plyforge_nnue::{Vectors, WORDS};

use super::pattern::PointPatterns;

/// The features of a point as one player sees it, which fill a vector.
pub const CHANNELS: usize = WORDS;
/// The features of a point.
pub const WIDTH: usize = 2 * CHANNELS;
/// A row weight of 1.
pub const ROW_ONE: f32 = 64.0;
/// The largest row weight, so that two never overflow.
pub const MAX_WEIGHT: i8 = 63;
/// The bits dropped from a square, so that the sum over a line fits in 16.
const SQUARE_SHIFT: u32 = 5;
/// A feature of 1.
pub const FEATURE_ONE: f32 = ROW_ONE * ROW_ONE / (1 << SQUARE_SHIFT) as f32;

/// A weight for each channel, as the first player sees it and then as the second does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct PatternRow(pub [i8; WIDTH]);

/// The features of a point or a sum of such, in the order of a [`PatternRow`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct PointFeatures(pub [i16; WIDTH]);

impl PointFeatures {
    /// The features of a point whose rows add up to `sum`.
    #[inline(always)]
    pub fn of(isa: impl Vectors, sum: PatternRow) -> Self {
        let mut features = Self::zeroed();
        for (view, sums) in isa.widen_i8(isa.load(&sum, 0)).into_iter().enumerate() {
            let squares = isa.shift_right_i16(isa.mul_i16(sums, sums), SQUARE_SHIFT);
            isa.store(&mut features, view, squares);
        }
        features
    }

    /// The sum, which wraps, so that a subtraction always undoes it.
    #[inline(always)]
    #[must_use]
    pub(super) fn plus(mut self, isa: impl Vectors, other: &Self) -> Self {
        for view in 0..2 {
            let sum = isa.add_i16(isa.load(&self, view), isa.load(other, view));
            isa.store(&mut self, view, sum);
        }
        self
    }

    /// The difference.
    #[inline(always)]
    #[must_use]
    pub(super) fn minus(mut self, isa: impl Vectors, other: &Self) -> Self {
        for view in 0..2 {
            let difference = isa.sub_i16(isa.load(&self, view), isa.load(other, view));
            isa.store(&mut self, view, difference);
        }
        self
    }
}

/// The row of each pattern.
#[derive(Clone, Copy)]
pub struct PatternRows<'a>(pub(super) &'a [PatternRow; PointPatterns::LIMIT]);

impl PatternRows<'_> {
    /// The clipped sum of a point's rows.
    #[inline(always)]
    pub fn sum(self, isa: impl Vectors, patterns: PointPatterns) -> PatternRow {
        let row = |line: usize| &self.0[patterns.get(line)];
        let one = isa.add_i8(isa.load(row(0), 0), isa.load(row(1), 0));
        let other = isa.add_i8(isa.load(row(2), 0), isa.load(row(3), 0));
        bytemuck::cast(isa.max_i8(isa.saturating_add_i8(one, other), isa.zero()))
    }

    /// The features of a point.
    #[inline(always)]
    pub fn features(self, isa: impl Vectors, patterns: PointPatterns) -> PointFeatures {
        PointFeatures::of(isa, self.sum(isa, patterns))
    }
}
