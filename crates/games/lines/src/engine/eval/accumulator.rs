//! The features of every point and their pools, which follow a grid's stones when they are asked to.
//!
//! Most positions are evaluated and then left. So the change that one stone makes is first only
//! previewed, and is committed when the policy or a later stone needs the points' features.

use std::mem::{replace, swap};

use bytemuck::Zeroable;
use plyforge_nnue::Vectors;

use super::features::{PatternRows, PointFeatures};
use super::network::Network;
use super::pattern::{PATTERN_REACH, Pattern, PointPatterns, has_stone_within, is_counted};
use super::pool_change::{AFFECTED_POINTS, PointDeltas, PoolChange};
use super::pools::{Accumulator, PointPools, Pools};
use crate::engine::point::PointId;
use crate::engine::threat_grid::{PlacedStone, ThreatGrid};
use crate::engine::window::LineWindow;
use crate::rules::grid::Content;

/// How far along a line from a stone a move may be and still be a candidate.
pub(super) const CANDIDATE_REACH: usize = 3;
/// More stones than any line of search moves. Past this, the oldest frames are not kept.
const MAX_FRAMES: usize = 1024;

/// The state around a stone that came or went: the new one in a preview, and the old one once that
/// is committed. Copying it back is cheaper than new sums.
#[derive(Clone)]
struct AccumulatorFrame {
    stone: PlacedStone,
    /// Whether it was the first of the stones that were committed together.
    is_first: bool,
    accumulator: Accumulator,
    points: [PointId; AFFECTED_POINTS],
    features: [PointFeatures; AFFECTED_POINTS],
    patterns: [PointPatterns; AFFECTED_POINTS],
    /// A bit for each of the points, once committed.
    candidates: u64,
    change: PoolChange,
}

impl AccumulatorFrame {
    /// Works out the features of the point at `at`, which has none unless it `counts`, and gives
    /// their change.
    #[inline(always)]
    fn set_features(
        &mut self,
        isa: impl Vectors,
        rows: PatternRows<'_>,
        (at, counts): (usize, bool),
        old: &PointFeatures,
    ) -> PointFeatures {
        let new =
            rows.features(isa, if counts { self.patterns[at] } else { PointPatterns::NOTHING });
        self.features[at] = new;
        new.minus(isa, old)
    }
}

/// The committed state, and the frames that led to it.
pub(super) struct AccumulatorStack {
    /// By point.
    pub features: Vec<PointFeatures>,
    patterns: Vec<PointPatterns>,
    pub point_pools: Vec<PointPools>,
    pub pools: Pools,
    /// A bit for each point that is a candidate move.
    pub candidates: Vec<u64>,
    pub accumulator: Accumulator,
    deltas: PointDeltas,
    /// The first `len` are committed.
    frames: Vec<AccumulatorFrame>,
    len: usize,
    /// Whether the frame after those is a preview.
    has_preview: bool,
}

#[inline(always)]
fn is_candidate(grid: &ThreatGrid, point: PointId) -> bool {
    (grid.content(point) == Content::Empty) & has_stone_within(grid.windows(point), CANDIDATE_REACH)
}

/// Sets or clears a point's bit, and gives what it was.
#[inline(always)]
pub(super) fn set_bit(words: &mut [u64], point: PointId, is_set: bool) -> u64 {
    let (word, bit) = (&mut words[point.index() / 64], point.index() % 64);
    replace(word, *word & !(1 << bit) | u64::from(is_set) << bit) >> bit & 1
}

impl AccumulatorStack {
    #[inline(always)]
    pub fn new(isa: impl Vectors, network: &Network, grid: &ThreatGrid) -> Self {
        let mut stack = Self {
            features: Vec::new(),
            patterns: Vec::new(),
            point_pools: Vec::new(),
            pools: Pools::default(),
            candidates: Vec::new(),
            accumulator: Accumulator::zeroed(),
            deltas: PointDeltas::zeroed(),
            frames: Vec::new(),
            len: 0,
            has_preview: false,
        };
        stack.make_room(grid);
        for point in grid.allocated() {
            let (content, windows) = (grid.content(point), grid.windows(point));
            let patterns = PointPatterns::new(content, windows);
            stack.patterns[point.index()] = patterns;
            if is_counted(content, windows) {
                stack.features[point.index()] = network.rows().features(isa, patterns);
            }
            set_bit(&mut stack.candidates, point, is_candidate(grid, point));
        }
        stack.pool(isa, grid, |_| true);
        stack
    }

    /// Fills the pools and the accumulator afresh, with the points that are `wanted`.
    #[inline(always)]
    pub fn pool(&mut self, isa: impl Vectors, grid: &ThreatGrid, wanted: impl Fn(PointId) -> bool) {
        self.pools.clear();
        for point in grid.allocated().filter(|&it| wanted(it)) {
            self.pools.add(isa, self.point_pools[point.index()], &self.features[point.index()]);
        }
        self.accumulator = self.pools.accumulator(isa);
    }

    #[inline(always)]
    fn make_room(&mut self, grid: &ThreatGrid) {
        if self.features.len() < grid.allocated().len() {
            self.add_points(grid);
        }
    }

    /// New points had no stone in reach at the last update, and so no features.
    #[cold]
    fn add_points(&mut self, grid: &ThreatGrid) {
        let count = grid.allocated().len();
        for point in (self.features.len() as u32..count as u32).map(PointId) {
            let edges = grid.windows(point).map(LineWindow::without_stones);
            self.patterns.push(PointPatterns::new(Content::Empty, edges));
            self.point_pools.push(PointPools::of(grid.cell(point)));
        }
        self.features.resize(count, PointFeatures::zeroed());
        self.candidates.resize(count.div_ceil(64), 0);
    }

    /// The accumulator of the grid as it is.
    #[inline(always)]
    pub fn update(
        &mut self,
        isa: impl Vectors,
        network: &Network,
        grid: &mut ThreatGrid,
    ) -> &Accumulator {
        self.make_room(grid);
        self.has_preview = false;
        self.pop_stale_frames(isa, grid);
        if self.len > MAX_FRAMES {
            self.len = 0;
        }
        // Patterns are read from the grid, so several stones cannot be applied but all together.
        let stones = grid.dirty_stones();
        for (at, &stone) in stones.iter().enumerate() {
            self.preview(isa, network, grid, stone, at == 0);
            if stones.len() == 1 {
                self.has_preview = true;
                return &self.frames[self.len].accumulator;
            }
            self.push_frame(isa, grid);
        }
        grid.clear_dirty();
        &self.accumulator
    }

    /// Makes the points' features those of the grid, which is as it was at the last update.
    #[inline(always)]
    pub fn commit(&mut self, isa: impl Vectors, grid: &mut ThreatGrid) {
        self.make_room(grid);
        if replace(&mut self.has_preview, false) {
            debug_assert_eq!(grid.dirty_stones(), [self.frames[self.len].stone]);
            self.push_frame(isa, grid);
            grid.clear_dirty();
        }
    }

    /// Pops the frames that were committed together if any of their stones has changed again,
    /// latest first.
    #[inline(always)]
    fn pop_stale_frames(&mut self, isa: impl Vectors, grid: &mut ThreatGrid) {
        while let Some(first) = self.frames[..self.len].iter().rposition(|frame| frame.is_first) {
            let frames = &self.frames[first..self.len];
            if !frames.iter().any(|frame| grid.dirty_stones().contains(&frame.stone)) {
                break;
            }
            for frame in frames.iter().rev() {
                let (features, patterns, candidates) =
                    (&mut self.features[..], &mut self.patterns[..], &mut self.candidates[..]);
                for (at, &point) in frame.points.iter().enumerate() {
                    features[point.index()] = frame.features[at];
                    patterns[point.index()] = frame.patterns[at];
                    set_bit(candidates, point, frame.candidates >> at & 1 == 1);
                }
                frame.change.revert(isa, &mut self.pools);
                grid.toggle_dirty(frame.stone);
            }
            (self.accumulator, self.len) = (frames[0].accumulator, first);
        }
    }

    /// Fills the next frame with the state after a stone has come or gone.
    #[inline(always)]
    fn preview(
        &mut self,
        isa: impl Vectors,
        network: &Network,
        grid: &ThreatGrid,
        stone: PlacedStone,
        is_first: bool,
    ) {
        if self.len == self.frames.len() {
            self.grow(stone);
        }
        let (frame, (point, _)) = (&mut self.frames[self.len], stone);
        (frame.stone, frame.is_first) = (stone, is_first);
        let (rows, count) = (network.rows(), grid.allocated().len());
        let (features, patterns) = (&self.features[..count], &self.patterns[..count]);
        let deltas = &mut self.deltas.points;
        let (content, windows) = (grid.content(point), grid.windows(point));
        (frame.points[0], frame.patterns[0]) = (point, PointPatterns::new(content, windows));
        let counts = is_counted(content, windows);
        deltas[0] = frame.set_features(isa, rows, (0, counts), &features[point.index()]);
        for (line, rays) in grid.played_neighbours(point).iter().enumerate() {
            for (side, ray) in rays.iter().enumerate() {
                for (gap, &near) in ray[..PATTERN_REACH].iter().enumerate() {
                    let at = 1 + (2 * line + side) * PATTERN_REACH + gap;
                    let pattern = Pattern::new(grid.content(near), grid.window(near, line));
                    (frame.points[at], frame.patterns[at]) =
                        (near, patterns[near.index()].with(line, pattern));
                    let counts = match content {
                        Content::Empty => is_counted(grid.content(near), grid.windows(near)),
                        _ => near != PointId::OUTSIDE,
                    };
                    deltas[at] =
                        frame.set_features(isa, rows, (at, counts), &features[near.index()]);
                }
            }
        }
        let (deltas, before) =
            ((grid.cell(point), &mut self.deltas), (&self.pools, self.accumulator));
        frame.accumulator = frame.change.preview(isa, deltas, before);
    }

    /// Exchanges the state for the next frame's.
    #[inline(always)]
    fn push_frame(&mut self, isa: impl Vectors, grid: &ThreatGrid) {
        let (frame, mut were_candidates) = (&mut self.frames[self.len], 0);
        self.len += 1;
        let (features, patterns, candidates) =
            (&mut self.features[..], &mut self.patterns[..], &mut self.candidates[..]);
        // The outside may come more than once, but it has no features and is no candidate.
        for (at, &point) in frame.points.iter().enumerate() {
            // `swap` would move a word at a time.
            frame.features[at] = replace(&mut features[point.index()], frame.features[at]);
            swap(&mut frame.patterns[at], &mut patterns[point.index()]);
            were_candidates |= set_bit(candidates, point, is_candidate(grid, point)) << at;
        }
        frame.change.apply(isa, &mut self.pools);
        frame.candidates = were_candidates;
        frame.accumulator = replace(&mut self.accumulator, frame.accumulator);
    }

    #[cold]
    fn grow(&mut self, stone: PlacedStone) {
        self.frames.push(AccumulatorFrame {
            stone,
            is_first: false,
            accumulator: self.accumulator,
            points: [stone.0; _],
            features: [PointFeatures::zeroed(); _],
            patterns: [PointPatterns::NOTHING; _],
            candidates: 0,
            change: PoolChange::zeroed(),
        });
    }
}
