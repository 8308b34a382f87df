//! What one stone changes in the pools around it, and so in the accumulator.

use std::mem::replace;

use bytemuck::Zeroable;
use plyforge_game::view::Cell;
use plyforge_nnue::Vectors;

use super::features::PointFeatures;
use super::pattern::PATTERN_REACH;
use super::pools::{
    Accumulator, BLOCK, BLOCK_SQUARES, BLOCKS_A_SIDE, LINE_SQUARES, Pools, TILINGS, block_pool,
    line_number, line_pool, locate,
};
use crate::rules::grid::DIRECTIONS;

/// The points whose features a stone changes: its own, and those whose patterns reach it.
pub(super) const AFFECTED_POINTS: usize = 1 + 8 * PATTERN_REACH;
/// They lie on the stone's own four lines, and on this many others.
const CROSSING_LINES: usize = 10 * PATTERN_REACH;
/// They lie in a square of this many blocks a side.
const AFFECTED_SPAN: usize = 3;
const AFFECTED_BLOCKS: usize = AFFECTED_SPAN * AFFECTED_SPAN;
const AFFECTED_LINES: usize = DIRECTIONS.len() + CROSSING_LINES;
const AFFECTED_POOLS: usize = AFFECTED_LINES + TILINGS.len() * AFFECTED_BLOCKS;

/// The offset from a stone of each of the [`AFFECTED_POINTS`]: its own, and then by line, side and
/// gap.
const fn affected_offset(at: usize) -> (i32, i32) {
    let Some(at) = at.checked_sub(1) else { return (0, 0) };
    let (ray, gap) = (at / PATTERN_REACH, at % PATTERN_REACH);
    let (steps, (across, up)) =
        ((2 * (ray % 2) as i32 - 1) * (gap as i32 + 1), DIRECTIONS[ray / 2]);
    (steps * across, steps * up)
}

/// By a stone's place in its block, which of the [`AFFECTED_BLOCKS`] each affected point is in.
const BLOCK_OF: [[[u8; AFFECTED_POINTS]; BLOCK]; BLOCK] = {
    let (mut blocks, mut index) = ([[[0; AFFECTED_POINTS]; BLOCK]; BLOCK], 0);
    while index < BLOCK * BLOCK * AFFECTED_POINTS {
        let (x, y, at) = (index % BLOCK, index / BLOCK % BLOCK, index / (BLOCK * BLOCK));
        let (across, up) = affected_offset(at);
        let column = (x + BLOCK).wrapping_add_signed(across as isize) / BLOCK;
        let row = (y + BLOCK).wrapping_add_signed(up as isize) / BLOCK;
        blocks[x][y][at] = (column * AFFECTED_SPAN + row) as u8;
        index += 1;
    }
    blocks
};

/// A line that misses a stone, but not its affected points.
#[derive(Clone, Copy)]
struct CrossingLine {
    direction: u8,
    /// Its number less that of the stone's own line in that direction.
    offset: i8,
    /// The affected points on it, padded with [`AFFECTED_POINTS`].
    points: [u8; 3],
}

const CROSSING: [CrossingLine; CROSSING_LINES] = {
    let none = CrossingLine { direction: 0, offset: 0, points: [AFFECTED_POINTS as u8; 3] };
    let (mut lines, mut len, mut index) = ([none; CROSSING_LINES], 0, 0);
    let farthest = 2 * PATTERN_REACH as i32;
    while index < DIRECTIONS.len() as i32 * (2 * farthest + 1) {
        let (direction, offset) = (index % 4, index / 4 - farthest);
        let mut line = CrossingLine { direction: direction as u8, offset: offset as i8, ..none };
        let (mut at, mut count) = (0, 0);
        while at < AFFECTED_POINTS && offset != 0 {
            if line_number(direction as usize, affected_offset(at)) == offset {
                line.points[count] = at as u8;
                count += 1;
            }
            at += 1;
        }
        if count > 0 {
            lines[len] = line;
            len += 1;
        }
        index += 1;
    }
    assert!(len == CROSSING_LINES);
    lines
};

/// Room to work out a [`PoolChange`] in.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct PointDeltas {
    /// The change in each affected point's features. The one after them stays zero.
    pub points: [PointFeatures; AFFECTED_POINTS + 1],
    /// Zero between uses.
    blocks: [[PointFeatures; AFFECTED_BLOCKS]; TILINGS.len()],
}

/// What one stone adds to the pools around it.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct PoolChange {
    pools: [u16; AFFECTED_POOLS],
    deltas: [PointFeatures; AFFECTED_POOLS],
}

impl PoolChange {
    /// Becomes the change that follows from `deltas` around a stone on `cell`, and gives the
    /// accumulator after it.
    #[inline(always)]
    pub fn preview(
        &mut self,
        isa: impl Vectors,
        (cell, deltas): (Cell, &mut PointDeltas),
        (pools, mut accumulator): (&Pools, Accumulator),
    ) -> Accumulator {
        let PointDeltas { points, blocks } = deltas;
        let places = [locate(0, cell), locate(1, cell)];
        let [one, other] = places.map(|(_, [x, y])| &BLOCK_OF[x][y]);
        // Both tilings share a loop, as each sum waits for the last store to its block.
        for ((&one, &other), delta) in one.iter().zip(other).zip(&*points) {
            blocks[0][usize::from(one)] = blocks[0][usize::from(one)].plus(isa, delta);
            blocks[1][usize::from(other)] = blocks[1][usize::from(other)].plus(isa, delta);
        }
        let (mut numbers, mut total) = ([0; DIRECTIONS.len()], PointFeatures::zeroed());
        for (direction, rays) in points[1..].chunks_exact(2 * PATTERN_REACH).enumerate() {
            let mut sum = PointFeatures::zeroed();
            for delta in rays {
                sum = sum.plus(isa, delta);
            }
            total = total.plus(isa, &sum);
            numbers[direction] = line_number(direction, (cell.x, cell.y));
            let pool = (line_pool(direction, numbers[direction]), sum.plus(isa, &points[0]));
            self.set::<LINE_SQUARES>(isa, direction, pool, (pools, &mut accumulator));
        }
        accumulator.add_features(isa, &total.plus(isa, &points[0]));
        for (at, line) in (DIRECTIONS.len()..).zip(&CROSSING) {
            let point = |at: usize| &points[usize::from(line.points[at])];
            let direction = usize::from(line.direction) % DIRECTIONS.len();
            let pool = line_pool(direction, numbers[direction] + i32::from(line.offset));
            let sum = point(0).plus(isa, point(1)).plus(isa, point(2));
            self.set::<LINE_SQUARES>(isa, at, (pool, sum), (pools, &mut accumulator));
        }
        for (tiling, ([column, row], _)) in places.into_iter().enumerate() {
            let (column, row) = (column + BLOCKS_A_SIDE - 1, row + BLOCKS_A_SIDE - 1);
            for (at, sum) in blocks[tiling].iter_mut().enumerate() {
                let block = [column + at / AFFECTED_SPAN, row + at % AFFECTED_SPAN];
                let pool = (block_pool(tiling, block), replace(sum, PointFeatures::zeroed()));
                let at = AFFECTED_LINES + tiling * AFFECTED_BLOCKS + at;
                self.set::<BLOCK_SQUARES>(isa, at, pool, (pools, &mut accumulator));
            }
        }
        accumulator
    }

    #[inline(always)]
    fn set<const PART: usize>(
        &mut self,
        isa: impl Vectors,
        at: usize,
        (pool, delta): (usize, PointFeatures),
        (pools, accumulator): (&Pools, &mut Accumulator),
    ) {
        // A square grows by the delta times the sum of its old and new roots.
        let old = &pools.0[pool];
        accumulator.add_products(isa, PART, [&delta, &old.plus(isa, old).plus(isa, &delta)]);
        (self.pools[at], self.deltas[at]) = (pool as u16, delta);
    }

    /// Makes the change.
    #[inline(always)]
    pub fn apply(&self, isa: impl Vectors, Pools(sums): &mut Pools) {
        for (&pool, delta) in self.pools.iter().zip(&self.deltas) {
            sums[usize::from(pool)] = sums[usize::from(pool)].plus(isa, delta);
        }
    }

    /// Takes it back.
    #[inline(always)]
    pub fn revert(&self, isa: impl Vectors, Pools(sums): &mut Pools) {
        for (&pool, delta) in self.pools.iter().zip(&self.deltas) {
            sums[usize::from(pool)] = sums[usize::from(pool)].minus(isa, delta);
        }
    }
}
