//! The evaluation: a network's view of one field, brought up to date only when it is asked for.

pub mod network;
pub mod pattern;
mod rating;

use std::cmp::Reverse;
use std::convert::identity;
use std::f32::consts::LOG2_E;
use std::hint::select_unpredictable;
use std::sync::Arc;

use bytemuck::Zeroable;
use plyforge_game::simd::Isa;
use plyforge_game::{Player, dispatch};

use crate::engine::field::{Field, Stone};
use crate::engine::point::Point;
use crate::engine::window::Window;
use crate::rules::grid::{Content, distance};
use network::{
    Context, Features, HIDDEN, Network, ODDS_SCALE, ONE, TOTAL_SCALE, WIDTH, dot, facing, rounded,
};
use pattern::{Pattern, Patterns, SIGHT, has_stone_within, is_counted};
pub(crate) use rating::{BIT, Rated, certainty};

/// How far along a line from a stone a move may be and still be thought of.
const NEAR: usize = 3;
/// The logit of any other move.
const UNTHINKABLE: i32 = -1000 * BIT;
/// The weights that rate moves are this many bits finer than logits.
const WEIGHT_SHIFT: u32 = 8;
/// With more moves to think of than this, the totals are beyond what training has seen.
const MAX_MOVES: usize = 400;
/// How far from the likeliest move the points of such a board count.
const FOCUS_RADIUS: u32 = 8;
/// How many moves are thought of on such a board, besides those near the moves searched.
const FOCUS: usize = 300;

/// The points whose features a stone changes: its own, and those in sight.
const SEERS: usize = 1 + 8 * SIGHT;
/// More stones than any line of search moves. Past this, the oldest steps are not kept.
const MAX_TRAIL: usize = 1024;

/// How things stood before one stone came or went. Copying them back is cheaper than new sums.
struct Step {
    stone: Stone,
    /// Whether it was the first of the stones that one estimate took in.
    is_first: bool,
    totals: [i32; WIDTH],
    points: [Point; SEERS],
    features: [Features; SEERS],
    patterns: [Patterns; SEERS],
    /// A bit for each of the points.
    near: u64,
}

/// The features of every point, and their totals.
pub(crate) struct Evaluator {
    network: Arc<Network>,
    /// By point.
    features: Vec<Features>,
    patterns: Vec<Patterns>,
    /// A bit for each point on which a move is thought of.
    near: Vec<u64>,
    totals: [i32; WIDTH],
    /// The first `steps` are in use.
    trail: Vec<Step>,
    steps: usize,
    /// The first layer and the mover at the last estimate.
    latest: ([f32; HIDDEN], Player),
}

/// Whether a move on a point is thought of, and the patterns that count of those that it has.
#[inline(always)]
fn survey(field: &Field, point: Point, patterns: Patterns) -> (bool, Patterns) {
    let (content, windows) = (field.content(point), field.windows(point));
    let is_near = (content == Content::Empty) & has_stone_within(windows, NEAR);
    (is_near, select_unpredictable(is_counted(content, windows), patterns, Patterns::NOTHING))
}

/// Sets or clears a point's bit, and gives what it was.
#[inline(always)]
fn set_bit(words: &mut [u64], point: Point, is_set: bool) -> u64 {
    let (word, bit) = (&mut words[point.index() / 64], point.index() % 64);
    std::mem::replace(word, *word & !(1 << bit) | u64::from(is_set) << bit) >> bit & 1
}

#[inline(always)]
fn add(totals: &mut [i32; WIDTH], gains: &[i16; WIDTH]) {
    for (total, &gain) in totals.iter_mut().zip(gains) {
        *total += i32::from(gain);
    }
}

impl Evaluator {
    pub fn new(network: Arc<Network>, field: &mut Field, mover: Player, context: Context) -> Self {
        let (features, patterns, near, trail) = Default::default();
        let (totals, latest) = ([0; WIDTH], ([0.0; HIDDEN], mover));
        let mut evaluator =
            Self { network, features, patterns, near, totals, trail, steps: 0, latest };
        evaluator.make_room(field);
        for point in field.numbered() {
            let patterns = Patterns::new(field.content(point), field.windows(point));
            let (is_near, counted) = survey(field, point, patterns);
            let features = evaluator.network.features(counted);
            (evaluator.patterns[point.index()], evaluator.features[point.index()]) =
                (patterns, features);
            set_bit(&mut evaluator.near, point, is_near);
            add(&mut evaluator.totals, &features.0.map(i16::from));
        }
        let moves = evaluator.near.iter().map(|word| word.count_ones() as usize).sum();
        if !field.is_small() && moves > MAX_MOVES {
            evaluator.focus(field, moves, mover, context);
        }
        evaluator
    }

    /// Judges a crowded board by its liveliest part, and by what changes anywhere. This also keeps
    /// the cost of a node from growing with the crowd.
    fn focus(&mut self, field: &mut Field, moves: usize, mover: Player, context: Context) {
        let share = (MAX_MOVES / 4) as f64 / moves as f64;
        self.totals = self.totals.map(|total| (f64::from(total) * share) as i32);
        self.estimate(field, mover, context);
        let mut rated = Vec::new();
        self.rate_near(&mut rated);
        rated.sort_by_key(|it| Reverse(it.logit));
        let centre = field.cell(rated[0].point);
        self.totals = [0; WIDTH];
        for (point, features) in field.numbered().zip(&self.features) {
            if distance(field.cell(point), centre) <= FOCUS_RADIUS {
                add(&mut self.totals, &features.0.map(i16::from));
            }
        }
        for Rated { point, .. } in rated.into_iter().skip(FOCUS) {
            set_bit(&mut self.near, point, false);
        }
    }

    #[inline(always)]
    fn make_room(&mut self, field: &Field) {
        if self.features.len() < field.numbered().len() {
            self.add_points(field);
        }
    }

    /// New points had no stone in sight at the last estimate, and so no features.
    #[cold]
    fn add_points(&mut self, field: &Field) {
        let count = field.numbered().len();
        for point in (self.features.len() as u32..count as u32).map(Point) {
            let patterns =
                Patterns::new(Content::Empty, field.windows(point).map(Window::without_stones));
            self.patterns.push(patterns);
        }
        self.features.resize(count, Features::zeroed());
        self.near.resize(count.div_ceil(64), 0);
    }

    /// Goes back to before each estimate whose stones have changed again, latest first.
    #[inline(always)]
    fn retreat(&mut self, field: &mut Field) {
        while let Some(first) = self.trail[..self.steps].iter().rposition(|step| step.is_first) {
            let steps = &self.trail[first..self.steps];
            if !steps.iter().any(|step| field.changes().contains(&step.stone)) {
                break;
            }
            for step in steps.iter().rev() {
                let (features, patterns, near) =
                    (&mut self.features[..], &mut self.patterns[..], &mut self.near[..]);
                // In reverse, as the outside may be among them more than once.
                for (at, &point) in step.points.iter().enumerate().rev() {
                    features[point.index()] = step.features[at];
                    patterns[point.index()] = step.patterns[at];
                    set_bit(near, point, step.near >> at & 1 == 1);
                }
                field.note_change(step.stone);
            }
            (self.totals, self.steps) = (steps[0].totals, first);
        }
    }

    /// Takes in a stone that has come or gone.
    #[inline(always)]
    fn advance(&mut self, field: &Field, stone: Stone, is_first: bool) {
        if self.steps == self.trail.len() {
            self.lengthen_trail(stone);
        }
        let step = &mut self.trail[self.steps];
        (step.stone, step.is_first, step.totals) = (stone, is_first, self.totals);
        self.steps += 1;
        let (features, patterns, near) =
            (&mut self.features[..], &mut self.patterns[..], &mut self.near[..]);
        let (network, star) = (&*self.network, field.played_star(stone.0));
        // The patterns come first, so that the rows that they select can all be fetched at once.
        let (mut counted, mut was_near) = ([Patterns::NOTHING; SEERS], 0);
        let mut note = identity(
            #[inline(always)]
            |at: usize, point: Point, line: Option<usize>| {
                let (content, old) = (field.content(point), patterns[point.index()]);
                let new = match line {
                    Some(line) => old.with(line, Pattern::new(content, field.windows(point)[line])),
                    None => Patterns::new(content, field.windows(point)),
                };
                let is_near;
                (is_near, counted[at]) = survey(field, point, new);
                network.prefetch(new, line.unwrap_or(0));
                (step.points[at], step.patterns[at], patterns[point.index()]) = (point, old, new);
                was_near |= set_bit(near, point, is_near) << at;
            },
        );
        note(0, stone.0, None);
        for (line, rays) in star.iter().enumerate() {
            for (side, ray) in rays.iter().enumerate() {
                for (gap, &point) in ray[..SIGHT].iter().enumerate() {
                    note(1 + (2 * line + side) * SIGHT + gap, point, Some(line));
                }
            }
        }
        step.near = was_near;
        let mut gains = [0; WIDTH];
        for ((point, saved), &counted) in step.points.iter().zip(&mut step.features).zip(&counted) {
            let (old, new) = (features[point.index()], network.features(counted));
            (*saved, features[point.index()]) = (old, new);
            for ((gain, new), old) in gains.iter_mut().zip(&new.0).zip(&old.0) {
                *gain += i16::from(new.wrapping_sub(*old));
            }
        }
        add(&mut self.totals, &gains);
    }

    #[cold]
    fn lengthen_trail(&mut self, stone: Stone) {
        let (points, features, patterns) =
            ([stone.0; _], [Features::zeroed(); _], [Patterns::NOTHING; _]);
        self.trail.push(Step {
            stone,
            is_first: false,
            totals: self.totals,
            points,
            features,
            patterns,
            near: 0,
        });
    }

    /// The worth of the position to the mover. Moves are rated for the position last estimated.
    pub fn estimate(&mut self, field: &mut Field, mover: Player, context: Context) -> i32 {
        dispatch!(isa => isa.enter(#[inline(always)] || self.estimate_here(field, mover, context)))
    }

    #[inline(always)]
    fn estimate_here(&mut self, field: &mut Field, mover: Player, context: Context) -> i32 {
        self.make_room(field);
        self.retreat(field);
        if self.steps > MAX_TRAIL {
            self.steps = 0;
        }
        for (at, &stone) in field.changes().iter().enumerate() {
            self.advance(field, stone, at == 0);
        }
        field.forget_changes();
        let mut inputs = [0.0; WIDTH];
        for (input, total) in inputs.iter_mut().zip(facing(self.totals, mover)) {
            *input = total as f32 * TOTAL_SCALE;
        }
        let head = &self.network.head;
        self.latest = (head.first_layer(&inputs, context), mover);
        (dot(&head.second_layer(&self.latest.0), &head.value) * ODDS_SCALE) as i32
    }

    #[inline(always)]
    fn move_weights(&self) -> [i16; WIDTH] {
        const SCALE: f32 = LOG2_E * (BIT << WEIGHT_SHIFT) as f32 / ONE;
        let exact = self.network.head.move_weights(&self.latest.0);
        let mut weights = [0; WIDTH];
        for (weight, exact) in weights.iter_mut().zip(exact) {
            *weight = rounded(exact * SCALE);
        }
        facing(weights, self.latest.1)
    }

    #[inline(always)]
    fn logit(&self, point: Point, weights: &[i16; WIDTH]) -> i32 {
        let features = self.features[point.index()].0.iter();
        let products = features.zip(weights).map(|(&a, &b)| i32::from(a) * i32::from(b));
        products.sum::<i32>() >> WEIGHT_SHIFT
    }

    /// Sets `rated` to the empty points that are thought of.
    pub fn rate_near(&self, rated: &mut Vec<Rated>) {
        rated.clear();
        dispatch!(isa => isa.enter(#[inline(always)] || {
            let weights = self.move_weights();
            for (at, mut word) in self.near.iter().copied().enumerate() {
                while word != 0 {
                    let point = Point(at as u32 * 64 + word.trailing_zeros());
                    rated.push(Rated { logit: self.logit(point, &weights), point });
                    word &= word - 1;
                }
            }
        }));
    }

    /// Sets `rated` to these empty points.
    pub fn rate(&mut self, field: &Field, points: &[Point], rated: &mut Vec<Rated>) {
        self.make_room(field);
        rated.clear();
        dispatch!(isa => isa.enter(#[inline(always)] || {
            let weights = self.move_weights();
            for &point in points {
                let is_near = has_stone_within(field.windows(point), NEAR);
                let logit = if is_near { self.logit(point, &weights) } else { UNTHINKABLE };
                rated.push(Rated { logit, point });
            }
        }));
    }
}
