//! The features of every point and their sum, which follow a grid's stones when they are asked to.
//!
//! Most positions are evaluated and then left. So the change that one stone makes is first only
//! previewed, and is committed when the policy or a later stone needs the points' features.

use std::mem::{replace, swap};

use bytemuck::Zeroable;
use plyforge_nnue::{Vectors, WORDS};

use super::network::{Accumulator, Network, PatternRows, PointFeatures, WIDTH};
use super::pattern::{PATTERN_REACH, Pattern, PointPatterns, has_stone_within, is_counted};
use crate::engine::point::PointId;
use crate::engine::threat_grid::{PlacedStone, ThreatGrid};
use crate::engine::window::LineWindow;
use crate::rules::grid::Content;

/// How far along a line from a stone a move may be and still be a candidate.
pub(super) const CANDIDATE_REACH: usize = 3;
/// The points whose features a stone changes: its own, and those whose patterns reach it.
const AFFECTED_POINTS: usize = 1 + 8 * PATTERN_REACH;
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
}

impl AccumulatorFrame {
    /// Works out the features of the point at `at`, which has none unless it `counts`, and adds
    /// their change to `deltas`.
    #[inline(always)]
    fn set_features<I: Vectors>(
        &mut self,
        isa: I,
        rows: PatternRows<'_>,
        (at, counts): (usize, bool),
        old: &PointFeatures,
        deltas: &mut [[I::Vector; 2]; WIDTH / (2 * WORDS)],
    ) {
        let new =
            rows.features(isa, if counts { self.patterns[at] } else { PointPatterns::NOTHING });
        for (part, [low, high]) in deltas.iter_mut().enumerate() {
            let delta = isa.widen_i8(isa.sub_i8(isa.load(&new, part), isa.load(old, part)));
            (*low, *high) = (isa.add_i16(*low, delta[0]), isa.add_i16(*high, delta[1]));
        }
        self.features[at] = new;
    }
}

/// The committed state, and the frames that led to it.
pub(super) struct AccumulatorStack {
    /// By point.
    pub features: Vec<PointFeatures>,
    patterns: Vec<PointPatterns>,
    /// A bit for each point that is a candidate move.
    pub candidates: Vec<u64>,
    pub accumulator: Accumulator,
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

impl Accumulator {
    /// Adds the features of one point.
    #[inline(always)]
    pub fn add(&mut self, features: &PointFeatures) {
        self.0.iter_mut().zip(features.0).for_each(|(total, it)| *total += i32::from(it));
    }
}

impl AccumulatorStack {
    #[inline(always)]
    pub fn new(isa: impl Vectors, network: &Network, grid: &ThreatGrid) -> Self {
        let (features, patterns, candidates, frames, len, has_preview) = Default::default();
        let accumulator = Accumulator::zeroed();
        let mut stack =
            Self { features, patterns, candidates, accumulator, frames, len, has_preview };
        stack.make_room(grid);
        for point in grid.allocated() {
            let (content, windows) = (grid.content(point), grid.windows(point));
            let patterns = PointPatterns::new(content, windows);
            stack.patterns[point.index()] = patterns;
            if is_counted(content, windows) {
                stack.features[point.index()] = network.rows().features(isa, patterns);
                stack.accumulator.add(&stack.features[point.index()]);
            }
            set_bit(&mut stack.candidates, point, is_candidate(grid, point));
        }
        stack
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
        self.pop_stale_frames(grid);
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
            self.push_frame(grid);
        }
        grid.clear_dirty();
        &self.accumulator
    }

    /// Makes the points' features those of the grid, which is as it was at the last update.
    #[inline(always)]
    pub fn commit(&mut self, grid: &mut ThreatGrid) {
        self.make_room(grid);
        if replace(&mut self.has_preview, false) {
            debug_assert_eq!(grid.dirty_stones(), [self.frames[self.len].stone]);
            self.push_frame(grid);
            grid.clear_dirty();
        }
    }

    /// Pops the frames that were committed together if any of their stones has changed again,
    /// latest first.
    #[inline(always)]
    fn pop_stale_frames(&mut self, grid: &mut ThreatGrid) {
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
        let mut deltas = [[isa.zero(); 2]; WIDTH / (2 * WORDS)];
        let (content, windows) = (grid.content(point), grid.windows(point));
        (frame.points[0], frame.patterns[0]) = (point, PointPatterns::new(content, windows));
        let counts = is_counted(content, windows);
        frame.set_features(isa, rows, (0, counts), &features[point.index()], &mut deltas);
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
                    frame.set_features(
                        isa,
                        rows,
                        (at, counts),
                        &features[near.index()],
                        &mut deltas,
                    );
                }
            }
        }
        for (at, &delta) in deltas.as_flattened().iter().enumerate() {
            for (half, delta) in isa.widen_i16(delta).into_iter().enumerate() {
                let total = isa.add_i32(isa.load(&self.accumulator, 2 * at + half), delta);
                isa.store(&mut frame.accumulator, 2 * at + half, total);
            }
        }
    }

    /// Exchanges the state for the next frame's.
    #[inline(always)]
    fn push_frame(&mut self, grid: &ThreatGrid) {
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
        });
    }
}
