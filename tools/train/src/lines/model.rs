//! The network as it is fitted, by AdamW.
//!
//! Feature factorisation: a pattern's row is the sum of one of its own, one for each of its sides
//! and one for its shapes, so a rare pattern shares what similar ones have learned. Training is
//! quantisation-aware: gradients are taken at the rounded rows.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::sync::Arc;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use fastrand::Rng;
use plyforge_game::simd::Isa;
use plyforge_game::{Player, dispatch};
use plyforge_lines::engine::eval::network::{
    CHANNELS, HIDDEN, Head, MAX_WEIGHT, Network, ONE, WIDTH, rounded,
};
use plyforge_lines::engine::eval::pattern::{CENTRES, Pattern, SIDES};
use plyforge_lines::engine::shape::{Shape, ShapeTable};
use plyforge_lines::rules::LineRule;
use plyforge_search::framing::BinaryFormat;

use super::curriculum::Curriculum;
use super::games;
use super::gradient::Gradient;
use super::sample::{ForwardPass, Sample};
use crate::learning::Learner;

const BATCH_SIZE: usize = 1024;
/// A generation is fitted to one in this many of the replay window's samples, but to at least
/// `MIN_SAMPLES`. More passes overfit.
const SUBSAMPLING: usize = 6;
const MIN_SAMPLES: usize = 150_000;
/// The learning rate at the start and at the end of a run.
const LEARNING_RATES: [f32; 2] = [2.5e-3, 1e-4];
/// One minus Adam's β₁ and β₂.
const MOMENT_RATES: [f32; 2] = [0.1, 0.004];
/// The weight decay of the patterns' own rows, and of all else.
const WEIGHT_DECAYS: [f32; 2] = [0.3, 0.03];
/// The stones in each phase of the report.
const PHASE_STONES: usize = 15;
const PHASES: usize = 5;

const SHAPES: usize = Shape::ALL.len();
const SIDE_ROWS: usize = Pattern::CLASSES;
const SHAPE_ROWS: usize = SIDE_ROWS + CENTRES.len() * SIDES;
const ROWS: usize = SHAPE_ROWS + CENTRES.len() * SHAPES * SHAPES;
/// The rows come first among the weights, and then the head.
const HEAD: usize = ROWS * CHANNELS;

/// A class of patterns.
#[derive(Clone, Copy, Default)]
struct PatternClass {
    /// The rows that add up to its row.
    parts: [usize; 4],
    recoloured: usize,
}

pub struct Model<S> {
    weights: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    classes: Vec<PatternClass>,
    curriculum: PhantomData<S>,
}

fn classes() -> Vec<PatternClass> {
    let (mut classes, shapes) =
        (vec![PatternClass::default(); Pattern::CLASSES], ShapeTable::of(LineRule::FiveOrMore));
    for pattern in Pattern::all() {
        let [own, enemy] = Player::BOTH.map(|it| shapes.get(pattern.window(), it) as usize);
        let [before, after] = pattern.sides.map(|side| SIDE_ROWS + pattern.centre * SIDES + side);
        let shape = SHAPE_ROWS + (pattern.centre * SHAPES + own) * SHAPES + enemy;
        let parts = [pattern.class(), before, after, shape];
        classes[pattern.class()] = PatternClass { parts, recoloured: pattern.recoloured().class() };
    }
    classes
}

impl<S> Model<S> {
    /// The row of a class, in units of the rounded rows.
    #[inline(always)]
    fn row(&self, class: &PatternClass) -> [f32; CHANNELS] {
        let mut row = [0.0; CHANNELS];
        for part in class.parts {
            for (sum, weight) in row.iter_mut().zip(&self.weights.as_chunks::<CHANNELS>().0[part]) {
                *sum += weight * ONE;
            }
        }
        row
    }

    #[inline(always)]
    fn network(&self) -> Network {
        let (mut rows, most) = (vec![[0; CHANNELS]; Pattern::CLASSES], f32::from(MAX_WEIGHT));
        for (row, class) in rows.iter_mut().zip(&self.classes) {
            for (weight, exact) in row.iter_mut().zip(self.row(class)) {
                *weight = rounded(exact.clamp(-most, most)) as i8;
            }
        }
        Network::new(&rows, Box::new(cast_slice(&self.weights[HEAD..])[0]))
    }

    /// Moves `gradient` into `flat`, which has a number for each weight.
    #[inline(always)]
    fn flatten_gradient(&self, gradient: &mut Gradient, flat: &mut [f32]) {
        flat.fill(0.0);
        for (at, class) in self.classes.iter().enumerate() {
            let (own, other) = (&gradient.rows[at], &gradient.rows[class.recoloured]);
            let mut sums = self.row(class);
            for (channel, sum) in sums.iter_mut().enumerate() {
                let derivative = own[channel] + other[CHANNELS + channel];
                let is_clipped = sum.abs() >= f32::from(MAX_WEIGHT) && *sum * derivative < 0.0;
                *sum = if is_clipped { 0.0 } else { derivative };
            }
            for part in class.parts {
                for (derivative, sum) in
                    flat.as_chunks_mut::<CHANNELS>().0[part].iter_mut().zip(sums)
                {
                    *derivative += sum;
                }
            }
        }
        gradient.rows.fill([0.0; WIDTH]);
        cast_slice_mut(&mut flat[HEAD..])[0] =
            std::mem::replace(&mut *gradient.head, Head::zeroed());
    }

    #[inline(always)]
    fn step(&mut self, flat: &[f32], rate: f32) {
        // These keep the means of what is never seen clear of subnormal numbers, which are slow.
        const EPSILON: [f32; 2] = [1e-12, 1e-5];
        let own_rows = SIDE_ROWS * CHANNELS;
        for (range, decay) in
            [(0..own_rows, WEIGHT_DECAYS[0]), (own_rows..flat.len(), WEIGHT_DECAYS[1])]
        {
            let means = self.means[range.clone()].iter_mut().zip(&mut self.squares[range.clone()]);
            let weights = self.weights[range.clone()].iter_mut().zip(&flat[range]);
            for ((weight, derivative), (mean, square)) in weights.zip(means) {
                *mean += MOMENT_RATES[0] * (derivative + EPSILON[0] - *mean);
                *square += MOMENT_RATES[1] * (derivative * derivative + EPSILON[1] - *square);
                *weight -= rate * (*mean / square.sqrt() + decay * *weight);
            }
        }
    }
}

impl<S: Curriculum> Learner for Model<S> {
    const FORMAT: BinaryFormat = S::FORMAT;
    const REPLAY_WINDOW: u32 = 24;
    const BATCH_GAMES: u32 = 100;
    type Sample = Sample;
    type Actor = Arc<Network>;

    fn new(rng: &mut Rng) -> Self {
        let mut randomise = |weights: &mut [f32], most: f32| {
            weights.fill_with(|| most * (2.0 * rng.f32() - 1.0));
        };
        let mut weights = vec![0.0; HEAD + size_of::<Head>() / size_of::<f32>()];
        randomise(&mut weights[SHAPE_ROWS * CHANNELS..HEAD], 0.15);
        // Features start near nothing on the lines that hold nothing, of which there are many.
        let blank = classes()[0].parts[3];
        weights[blank * CHANNELS..][..CHANNELS].fill(0.0);
        let head: &mut Head = &mut cast_slice_mut(&mut weights[HEAD..])[0];
        randomise(head.first.as_flattened_mut(), 0.15);
        randomise(head.second[..HIDDEN].as_flattened_mut(), 0.3);
        randomise(head.policy.as_flattened_mut(), 0.1);
        randomise(&mut head.value, 0.2);
        head.extra.as_flattened_mut().fill(0.1);
        let (means, squares) = (vec![0.0; weights.len()], vec![0.1; weights.len()]);
        Self { weights, means, squares, classes: classes(), curriculum: PhantomData }
    }

    fn parameters(&mut self) -> Vec<&mut [f32]> {
        vec![&mut self.weights, &mut self.means, &mut self.squares]
    }

    fn actor(&self) -> Arc<Network> {
        Arc::new(self.network())
    }

    fn play(network: &Arc<Network>, count: u32, done: f32, rng: &mut Rng) -> Vec<Sample> {
        games::play::<S>(network, count, done, rng)
    }

    fn fit(&mut self, samples: &[Sample], [done, _]: [f32; 2]) {
        let rate =
            LEARNING_RATES[0] + (LEARNING_RATES[1] - LEARNING_RATES[0]) * done * (2.0 - done);
        let samples = &samples[..(samples.len() / SUBSAMPLING).max(MIN_SAMPLES).min(samples.len())];
        let (mut gradient, mut flat) = (Gradient::new(), vec![0.0; self.weights.len()]);
        dispatch!(isa => isa.enter(#[inline(always)] || {
            for batch in samples.chunks(BATCH_SIZE) {
                let network = self.network();
                for sample in batch {
                    gradient.add(&network, sample);
                }
                self.flatten_gradient(&mut gradient, &mut flat);
                self.step(&flat, rate);
            }
        }));
    }

    fn error(network: &Arc<Network>, sample: &Sample) -> (usize, f64) {
        thread_local!(static FORWARD: RefCell<ForwardPass> = RefCell::new(ForwardPass::new()));
        let phase = (usize::from(sample.stones) / PHASE_STONES).min(PHASES - 1);
        let error = FORWARD.with_borrow_mut(|forward| forward.run(network, sample)) - sample.value;
        (phase, 100.0 * f64::from(error))
    }
}

#[cfg(test)]
mod tests {
    use plyforge_game::Game;
    use plyforge_game::text::Options;
    use plyforge_game::view::Cell;
    use plyforge_lines::engine::eval::network::ODDS_SCALE;
    use plyforge_lines::engine::training::SelfPlaySearch;

    use super::*;
    use crate::lines::curriculum::{GomokuCurriculum, PenteCurriculum};

    #[test]
    fn the_stored_network_plays_as_it_was_fitted() {
        let fitted = Model::<PenteCurriculum>::new(&mut Rng::with_seed(1)).actor();
        let stored = Arc::new(Network::from_bytes(&fitted.to_bytes()).unwrap());
        let (mut position, _) = Options::apply::<plyforge_pente::Pente>("opening=free").unwrap();
        let mut search =
            SelfPlaySearch::<plyforge_pente::training::PenteBoard>::new(&position, stored);
        for (x, y) in [(1, 1), (2, 2), (9, 17), (3, 3), (4, 4), (18, 0)] {
            let cell = Cell { x, y };
            let played = search.eval_after(cell) as f32 / ODDS_SCALE;
            position.make(cell);
            search.play(cell);
            let (turn, best) = ((position.mover(), search.extra_inputs()), Cell { x: 0, y: 0 });
            let sample = Sample::new(19, turn, |it| search.at(it), [].into_iter(), best);
            let chance = ForwardPass::new().run(&fitted, &sample);
            assert!(((chance / (1.0 - chance)).ln() - played).abs() < 0.01);
        }
    }

    #[test]
    fn fitting_lowers_the_error() {
        let mut rng = Rng::with_seed(1);
        let mut model = Model::<GomokuCurriculum>::new(&mut rng);
        let mut samples = Model::<GomokuCurriculum>::play(&model.actor(), 4, 0.0, &mut rng);
        // A new network's own labels are mostly its own estimates, which leaves little to learn.
        samples.iter_mut().for_each(|it| it.value = f32::from(it.stones < 15));
        let error = |network: Arc<Network>| -> f64 {
            samples.iter().map(|it| Model::<GomokuCurriculum>::error(&network, it).1.powi(2)).sum()
        };
        let before = error(model.actor());
        (0..40).for_each(|_| model.fit(&samples, [0.0; 2]));
        assert!(error(model.actor()) < 0.8 * before);
    }
}
