//! The static evaluation: an NNUE-style accumulator over one grid, updated lazily.

pub mod network;
pub mod pattern;
mod policy;

use std::cmp::Reverse;
use std::convert::identity;
use std::f32::consts::LOG2_E;
use std::hint::select_unpredictable;
use std::sync::Arc;

use bytemuck::Zeroable;
use plyforge_game::simd::Isa;
use plyforge_game::{Player, dispatch};

use crate::engine::point::PointId;
use crate::engine::threat_grid::{PlacedStone, ThreatGrid};
use crate::engine::window::LineWindow;
use crate::rules::grid::{Content, distance};
use network::{
    ACCUMULATOR_SCALE, ExtraInputs, HIDDEN, Network, ODDS_SCALE, ONE, PointFeatures, WIDTH, dot,
    from_perspective, rounded,
};
use pattern::{PATTERN_REACH, Pattern, PointPatterns, has_stone_within, is_counted};
pub(crate) use policy::{MoveLogit, POLICY_BIT, log_sum_exp};

/// How far along a line from a stone a move may be and still be a candidate.
const CANDIDATE_REACH: usize = 3;
/// The logit of any other move.
const FAR_MOVE_LOGIT: i32 = -1000 * POLICY_BIT;
/// The policy's weights are this many bits finer than logits.
const WEIGHT_SHIFT: u32 = 8;
/// With more candidate moves than this, the accumulator is beyond what training has seen.
const MAX_MOVES: usize = 400;
/// How far from the likeliest move the points of such a board count.
const FOCUS_RADIUS: u32 = 8;
/// How many candidate moves are kept on such a board, besides those near the moves searched.
const FOCUS: usize = 300;

/// The points whose features a stone changes: its own, and those whose patterns reach it.
const AFFECTED_POINTS: usize = 1 + 8 * PATTERN_REACH;
/// More stones than any line of search moves. Past this, the oldest frames are not kept.
const MAX_FRAMES: usize = 1024;

/// The state before one stone came or went. Copying it back is cheaper than new sums.
struct AccumulatorFrame {
    stone: PlacedStone,
    /// Whether it was the first of the stones that one evaluation applied.
    is_first: bool,
    accumulator: [i32; WIDTH],
    points: [PointId; AFFECTED_POINTS],
    features: [PointFeatures; AFFECTED_POINTS],
    patterns: [PointPatterns; AFFECTED_POINTS],
    /// A bit for each of the points.
    candidates: u64,
}

/// The features of every point, and their sum, the accumulator.
pub(crate) struct Evaluator {
    network: Arc<Network>,
    /// By point.
    features: Vec<PointFeatures>,
    patterns: Vec<PointPatterns>,
    /// A bit for each point that is a candidate move.
    candidates: Vec<u64>,
    accumulator: [i32; WIDTH],
    /// The first `stack_len` are in use.
    stack: Vec<AccumulatorFrame>,
    stack_len: usize,
    /// The first layer and the mover at the last evaluation.
    last_hidden: ([f32; HIDDEN], Player),
}

/// Whether a point is a candidate move, and its patterns if the network counts it.
#[inline(always)]
fn classify_point(
    grid: &ThreatGrid,
    point: PointId,
    patterns: PointPatterns,
) -> (bool, PointPatterns) {
    let (content, windows) = (grid.content(point), grid.windows(point));
    let is_near = (content == Content::Empty) & has_stone_within(windows, CANDIDATE_REACH);
    (is_near, select_unpredictable(is_counted(content, windows), patterns, PointPatterns::NOTHING))
}

/// Sets or clears a point's bit, and gives what it was.
#[inline(always)]
fn set_bit(words: &mut [u64], point: PointId, is_set: bool) -> u64 {
    let (word, bit) = (&mut words[point.index() / 64], point.index() % 64);
    std::mem::replace(word, *word & !(1 << bit) | u64::from(is_set) << bit) >> bit & 1
}

#[inline(always)]
fn add(accumulator: &mut [i32; WIDTH], deltas: &[i16; WIDTH]) {
    for (total, &delta) in accumulator.iter_mut().zip(deltas) {
        *total += i32::from(delta);
    }
}

impl Evaluator {
    pub fn new(
        network: Arc<Network>,
        grid: &mut ThreatGrid,
        mover: Player,
        extra: ExtraInputs,
    ) -> Self {
        let (features, patterns, candidates, stack) = Default::default();
        let (accumulator, last_hidden) = ([0; WIDTH], ([0.0; HIDDEN], mover));
        let mut evaluator = Self {
            network,
            features,
            patterns,
            candidates,
            accumulator,
            stack,
            stack_len: 0,
            last_hidden,
        };
        evaluator.make_room(grid);
        for point in grid.allocated() {
            let patterns = PointPatterns::new(grid.content(point), grid.windows(point));
            let (is_near, counted) = classify_point(grid, point, patterns);
            let features = evaluator.network.features(counted);
            (evaluator.patterns[point.index()], evaluator.features[point.index()]) =
                (patterns, features);
            set_bit(&mut evaluator.candidates, point, is_near);
            add(&mut evaluator.accumulator, &features.0.map(i16::from));
        }
        let moves = evaluator.candidates.iter().map(|word| word.count_ones() as usize).sum();
        if !grid.is_small() && moves > MAX_MOVES {
            evaluator.focus(grid, moves, mover, extra);
        }
        evaluator
    }

    /// Evaluates a crowded board by the part around its likeliest move, and by what changes
    /// anywhere. This also keeps the cost of a node from growing with the crowd.
    fn focus(&mut self, grid: &mut ThreatGrid, moves: usize, mover: Player, extra: ExtraInputs) {
        let share = (MAX_MOVES / 4) as f64 / moves as f64;
        self.accumulator = self.accumulator.map(|total| (f64::from(total) * share) as i32);
        self.static_eval(grid, mover, extra);
        let mut logits = Vec::new();
        self.candidate_logits(&mut logits);
        logits.sort_by_key(|it| Reverse(it.logit));
        let centre = grid.cell(logits[0].point);
        self.accumulator = [0; WIDTH];
        for (point, features) in grid.allocated().zip(&self.features) {
            if distance(grid.cell(point), centre) <= FOCUS_RADIUS {
                add(&mut self.accumulator, &features.0.map(i16::from));
            }
        }
        for MoveLogit { point, .. } in logits.into_iter().skip(FOCUS) {
            set_bit(&mut self.candidates, point, false);
        }
    }

    #[cfg(test)]
    pub fn accumulator(&self) -> [i32; WIDTH] {
        self.accumulator
    }

    #[inline(always)]
    fn make_room(&mut self, grid: &ThreatGrid) {
        if self.features.len() < grid.allocated().len() {
            self.add_points(grid);
        }
    }

    /// New points had no stone in reach at the last evaluation, and so no features.
    #[cold]
    fn add_points(&mut self, grid: &ThreatGrid) {
        let count = grid.allocated().len();
        for point in (self.features.len() as u32..count as u32).map(PointId) {
            let patterns = PointPatterns::new(
                Content::Empty,
                grid.windows(point).map(LineWindow::without_stones),
            );
            self.patterns.push(patterns);
        }
        self.features.resize(count, PointFeatures::zeroed());
        self.candidates.resize(count.div_ceil(64), 0);
    }

    /// Pops the frames of each evaluation whose stones have changed again, latest first.
    #[inline(always)]
    fn pop_stale_frames(&mut self, grid: &mut ThreatGrid) {
        while let Some(first) =
            self.stack[..self.stack_len].iter().rposition(|frame| frame.is_first)
        {
            let frames = &self.stack[first..self.stack_len];
            if !frames.iter().any(|frame| grid.dirty_stones().contains(&frame.stone)) {
                break;
            }
            for frame in frames.iter().rev() {
                let (features, patterns, candidates) =
                    (&mut self.features[..], &mut self.patterns[..], &mut self.candidates[..]);
                // In reverse, as the outside may be among them more than once.
                for (at, &point) in frame.points.iter().enumerate().rev() {
                    features[point.index()] = frame.features[at];
                    patterns[point.index()] = frame.patterns[at];
                    set_bit(candidates, point, frame.candidates >> at & 1 == 1);
                }
                grid.toggle_dirty(frame.stone);
            }
            (self.accumulator, self.stack_len) = (frames[0].accumulator, first);
        }
    }

    /// Pushes a frame, and applies a stone that has come or gone.
    #[inline(always)]
    fn push_stone(&mut self, grid: &ThreatGrid, stone: PlacedStone, is_first: bool) {
        if self.stack_len == self.stack.len() {
            self.grow_stack(stone);
        }
        let frame = &mut self.stack[self.stack_len];
        (frame.stone, frame.is_first, frame.accumulator) = (stone, is_first, self.accumulator);
        self.stack_len += 1;
        let (features, patterns, candidates) =
            (&mut self.features[..], &mut self.patterns[..], &mut self.candidates[..]);
        let (network, neighbours) = (&*self.network, grid.played_neighbours(stone.0));
        // The patterns come first, so that the rows that they select can all be fetched at once.
        let (mut counted, mut was_near) = ([PointPatterns::NOTHING; AFFECTED_POINTS], 0);
        let mut update_patterns = identity(
            #[inline(always)]
            |at: usize, point: PointId, line: Option<usize>| {
                let (content, old) = (grid.content(point), patterns[point.index()]);
                let new = match line {
                    Some(line) => old.with(line, Pattern::new(content, grid.windows(point)[line])),
                    None => PointPatterns::new(content, grid.windows(point)),
                };
                let is_near;
                (is_near, counted[at]) = classify_point(grid, point, new);
                network.prefetch(new, line.unwrap_or(0));
                (frame.points[at], frame.patterns[at], patterns[point.index()]) = (point, old, new);
                was_near |= set_bit(candidates, point, is_near) << at;
            },
        );
        update_patterns(0, stone.0, None);
        for (line, rays) in neighbours.iter().enumerate() {
            for (side, ray) in rays.iter().enumerate() {
                for (gap, &point) in ray[..PATTERN_REACH].iter().enumerate() {
                    update_patterns(1 + (2 * line + side) * PATTERN_REACH + gap, point, Some(line));
                }
            }
        }
        frame.candidates = was_near;
        let mut deltas = [0; WIDTH];
        for ((point, saved), &counted) in frame.points.iter().zip(&mut frame.features).zip(&counted)
        {
            let (old, new) = (features[point.index()], network.features(counted));
            (*saved, features[point.index()]) = (old, new);
            for ((delta, new), old) in deltas.iter_mut().zip(&new.0).zip(&old.0) {
                *delta += i16::from(new.wrapping_sub(*old));
            }
        }
        add(&mut self.accumulator, &deltas);
    }

    #[cold]
    fn grow_stack(&mut self, stone: PlacedStone) {
        let (points, features, patterns) =
            ([stone.0; _], [PointFeatures::zeroed(); _], [PointPatterns::NOTHING; _]);
        self.stack.push(AccumulatorFrame {
            stone,
            is_first: false,
            accumulator: self.accumulator,
            points,
            features,
            patterns,
            candidates: 0,
        });
    }

    /// The mover's static evaluation. The policy is that of the position last evaluated.
    pub fn static_eval(&mut self, grid: &mut ThreatGrid, mover: Player, extra: ExtraInputs) -> i32 {
        dispatch!(isa => isa.enter(#[inline(always)] || self.static_eval_kernel(grid, mover, extra)))
    }

    #[inline(always)]
    fn static_eval_kernel(
        &mut self,
        grid: &mut ThreatGrid,
        mover: Player,
        extra: ExtraInputs,
    ) -> i32 {
        self.make_room(grid);
        self.pop_stale_frames(grid);
        if self.stack_len > MAX_FRAMES {
            self.stack_len = 0;
        }
        for (at, &stone) in grid.dirty_stones().iter().enumerate() {
            self.push_stone(grid, stone, at == 0);
        }
        grid.clear_dirty();
        let mut inputs = [0.0; WIDTH];
        for (input, total) in inputs.iter_mut().zip(from_perspective(self.accumulator, mover)) {
            *input = total as f32 * ACCUMULATOR_SCALE;
        }
        let head = &self.network.head;
        self.last_hidden = (head.first_layer(&inputs, extra), mover);
        (dot(&head.second_layer(&self.last_hidden.0), &head.value) * ODDS_SCALE) as i32
    }

    #[inline(always)]
    fn policy_weights(&self) -> [i16; WIDTH] {
        const SCALE: f32 = LOG2_E * (POLICY_BIT << WEIGHT_SHIFT) as f32 / ONE;
        let exact = self.network.head.policy_weights(&self.last_hidden.0);
        let mut weights = [0; WIDTH];
        for (weight, exact) in weights.iter_mut().zip(exact) {
            *weight = rounded(exact * SCALE);
        }
        from_perspective(weights, self.last_hidden.1)
    }

    #[inline(always)]
    fn logit(&self, point: PointId, weights: &[i16; WIDTH]) -> i32 {
        let features = self.features[point.index()].0.iter();
        let products = features.zip(weights).map(|(&a, &b)| i32::from(a) * i32::from(b));
        products.sum::<i32>() >> WEIGHT_SHIFT
    }

    /// Sets `logits` to the candidate moves with their logits.
    pub fn candidate_logits(&self, logits: &mut Vec<MoveLogit>) {
        logits.clear();
        dispatch!(isa => isa.enter(#[inline(always)] || {
            let weights = self.policy_weights();
            for (at, mut word) in self.candidates.iter().copied().enumerate() {
                while word != 0 {
                    let point = PointId(at as u32 * 64 + word.trailing_zeros());
                    logits.push(MoveLogit { logit: self.logit(point, &weights), point });
                    word &= word - 1;
                }
            }
        }));
    }

    /// Sets `logits` to these empty points with their logits.
    pub fn move_logits(
        &mut self,
        grid: &ThreatGrid,
        points: &[PointId],
        logits: &mut Vec<MoveLogit>,
    ) {
        self.make_room(grid);
        logits.clear();
        dispatch!(isa => isa.enter(#[inline(always)] || {
            let weights = self.policy_weights();
            for &point in points {
                let is_near = has_stone_within(grid.windows(point), CANDIDATE_REACH);
                let logit = if is_near { self.logit(point, &weights) } else { FAR_MOVE_LOGIT };
                logits.push(MoveLogit { logit, point });
            }
        }));
    }
}
