//! Sum pooling of the points' features, over whole lines and over blocks of four by four.
//!
//! The square of a pool's sum holds a product for each two of its points. So the network can tell
//! chances that share a line or lie close together, and can be combined, from scattered ones.

use bytemuck::{Pod, Zeroable};
use plyforge_game::view::Cell;
use plyforge_nnue::Vectors;

use super::features::{PointFeatures, WIDTH};
use crate::rules::grid::DIRECTIONS;

/// Pools repeat after so many cells, which lets a fixed number serve a board with no edge.
const PERIOD: usize = 64;
/// The side of a block.
pub(super) const BLOCK: usize = 4;
/// Where each tiling into blocks starts. The second joins what the first cuts apart.
pub(super) const TILINGS: [i32; 2] = [0, BLOCK as i32 / 2];
pub(super) const BLOCKS_A_SIDE: usize = PERIOD / BLOCK;
/// The pools of lines come first, and then those of blocks.
const LINE_POOLS: usize = DIRECTIONS.len() * PERIOD;
/// How many pools there are.
pub const POOLS: usize = LINE_POOLS + TILINGS.len() * BLOCKS_A_SIDE * BLOCKS_A_SIDE;

/// The sums in an [`Accumulator`].
pub const TOTALS: usize = 2 * WIDTH;

/// For each player's view: the sum of all points' features, and then for lines and for blocks the
/// sum of the pools' squares, with each two neighbouring channels together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Accumulator(pub [i32; TOTALS]);

/// The parts of a view of an [`Accumulator`], in vectors.
const VIEW: usize = 4;
pub(super) const LINE_SQUARES: usize = 2;
pub(super) const BLOCK_SQUARES: usize = 3;

impl Accumulator {
    #[inline(always)]
    fn add<I: Vectors>(&mut self, isa: I, at: usize, sums: I::Vector) {
        isa.store(self, at, isa.add_i32(isa.load(self, at), sums));
    }

    #[inline(always)]
    pub(super) fn add_features(&mut self, isa: impl Vectors, features: &PointFeatures) {
        for view in 0..2 {
            let [low, high] = isa.widen_i16(isa.load(features, view));
            self.add(isa, VIEW * view, low);
            self.add(isa, VIEW * view + 1, high);
        }
    }

    #[inline(always)]
    pub(super) fn add_products(
        &mut self,
        isa: impl Vectors,
        part: usize,
        factors: [&PointFeatures; 2],
    ) {
        for view in 0..2 {
            let (one, other) = (isa.load(factors[0], view), isa.load(factors[1], view));
            let sums = isa.multiply_add_i16(isa.load(self, VIEW * view + part), one, other);
            isa.store(self, VIEW * view + part, sums);
        }
    }
}

/// Numbers the lines of a direction.
#[inline(always)]
pub(super) const fn line_number(direction: usize, (x, y): (i32, i32)) -> i32 {
    DIRECTIONS[direction].0 * y - DIRECTIONS[direction].1 * x
}

#[inline(always)]
pub(super) fn line_pool(direction: usize, number: i32) -> usize {
    direction * PERIOD + number as usize % PERIOD
}

#[inline(always)]
pub(super) fn block_pool(tiling: usize, [x, y]: [usize; 2]) -> usize {
    LINE_POOLS + (tiling * BLOCKS_A_SIDE + x % BLOCKS_A_SIDE) * BLOCKS_A_SIDE + y % BLOCKS_A_SIDE
}

/// A cell's block, and its place in that.
#[inline(always)]
pub(super) fn locate(tiling: usize, cell: Cell) -> ([usize; 2], [usize; 2]) {
    let (x, y) = ((cell.x + TILINGS[tiling]) as usize, (cell.y + TILINGS[tiling]) as usize);
    ([x / BLOCK, y / BLOCK], [x % BLOCK, y % BLOCK])
}

/// The pools that a point is in, each a number below [`POOLS`].
#[derive(Clone, Copy, Default)]
pub struct PointPools {
    /// One for each direction.
    pub lines: [u16; 4],
    /// One for each tiling.
    pub blocks: [u16; 2],
}

impl PointPools {
    /// Those of the point at `cell`.
    #[inline(always)]
    pub fn of(cell: Cell) -> Self {
        let line =
            |direction| line_pool(direction, line_number(direction, (cell.x, cell.y))) as u16;
        let block = |tiling| block_pool(tiling, locate(tiling, cell).0) as u16;
        Self { lines: [line(0), line(1), line(2), line(3)], blocks: [block(0), block(1)] }
    }
}

/// The sum of the features in each pool.
pub struct Pools(pub(super) Box<[PointFeatures; POOLS]>);

impl Default for Pools {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

impl Pools {
    /// Empties them.
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut *self.0);
    }

    /// Adds the features of one point.
    #[inline(always)]
    pub fn add(&mut self, isa: impl Vectors, pools: PointPools, features: &PointFeatures) {
        for &pool in pools.lines.iter().chain(&pools.blocks) {
            self.0[usize::from(pool)] = self.0[usize::from(pool)].plus(isa, features);
        }
    }

    /// The sums over a point's lines and over its blocks.
    #[inline(always)]
    pub fn around(&self, isa: impl Vectors, pools: PointPools) -> [PointFeatures; 2] {
        let ([a, b, c, d], [e, f]) = (pools.lines, pools.blocks);
        let sum = |pool: u16| &self.0[usize::from(pool)];
        [sum(a).plus(isa, sum(b)).plus(isa, sum(c)).plus(isa, sum(d)), sum(e).plus(isa, sum(f))]
    }

    /// The accumulator, summed afresh.
    #[inline(always)]
    pub fn accumulator(&self, isa: impl Vectors) -> Accumulator {
        let mut accumulator = Accumulator::zeroed();
        for sum in &self.0[..PERIOD] {
            accumulator.add_features(isa, sum);
        }
        for sum in &self.0[..LINE_POOLS] {
            accumulator.add_products(isa, LINE_SQUARES, [sum, sum]);
        }
        for sum in &self.0[LINE_POOLS..] {
            accumulator.add_products(isa, BLOCK_SQUARES, [sum, sum]);
        }
        accumulator
    }
}
