//! The network as it is fitted: the layers by SOAP, and all else by AdamW.
//!
//! Training is quantisation-aware: gradients are taken at the rounded rows.

use std::marker::PhantomData;
use std::sync::Arc;

use anyhow::Result;
use bytemuck::{Zeroable, cast_slice};
use fastrand::Rng;
use plyforge_game::dispatch;
use plyforge_game::simd::Isa;
use plyforge_lines::engine::eval::features::{CHANNELS, MAX_WEIGHT};
use plyforge_lines::engine::eval::network::{HIDDEN, Network};
use plyforge_lines::engine::eval::pattern::Pattern;
use plyforge_lines::engine::eval::pools::TOTALS;
use plyforge_lines::engine::params::SearchParams;
use plyforge_lines::engine::tactics::Tactics;
use plyforge_search::framing::BinaryFormat;
use rayon::prelude::*;

use super::curriculum::Curriculum;
use super::games;
use super::gradient::Gradient;
use super::head::{FloatHead, LAYERS};
use super::rows::{FactorRow, PatternClass, ROWS, SHAPE_ROWS, SIDE_ROWS, factorise};
use super::sample::{ForwardPass, Sample};
use crate::learning::{Learner, SelfPlayGame, TrainingStage};
use crate::soap::Soap;
use crate::vector::add_scaled;

const BATCH_SIZE: usize = 1024;
/// The parts of a batch that threads work on. The number is fixed, so that the sums are too.
const BATCH_PARTS: usize = 4;
/// A generation is fitted to one in this many of the replay window's samples, but to at least
/// `MIN_SAMPLES`. More passes overfit.
const SUBSAMPLING: usize = 8;
const MIN_SAMPLES: usize = 150_000;
/// The learning rate at the start and at the end of a run.
const LEARNING_RATES: [f32; 2] = [8e-3, 6e-4];
/// The part of that rate for a network that is trained already.
const FINE_TUNING_RATE: f32 = 0.4;
/// The rate rises over so many steps, while Adam's means settle.
const WARM_UP_STEPS: f32 = 100.0;
/// One minus Adam's β₁ and β₂.
const MOMENT_RATES: [f32; 2] = [0.1, 0.01];
/// The part of the learning rate for the patterns' own rows, which would soon overfit.
const OWN_ROWS_RATE: f32 = 0.3;
/// The weight decay of the patterns' own rows, and of all else.
const WEIGHT_DECAYS: [f32; 2] = [0.3, 0.03];
/// The stones in each phase of the report.
const PHASE_STONES: usize = 15;
const PHASES: usize = 5;

/// The rows come first among the weights, and then the head.
const HEAD: usize = ROWS * CHANNELS;

pub struct Model<S> {
    weights: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    /// One for each of the [`LAYERS`].
    soaps: [Soap; 3],
    steps: [f32; 1],
    rate_scale: f32,
    params: SearchParams,
    classes: Vec<PatternClass>,
    curriculum: PhantomData<S>,
}

/// The network as it plays, and its head before rounding.
pub struct LinesActor {
    pub network: Arc<Network>,
    head: Box<FloatHead>,
}

impl<S> Model<S> {
    fn with(
        factors: &[FactorRow],
        head: &FloatHead,
        params: SearchParams,
        rate_scale: f32,
    ) -> Self {
        let weights = [factors.as_flattened(), cast_slice(std::slice::from_ref(head))].concat();
        let (means, squares) = (vec![0.0; weights.len()], vec![0.1; weights.len()]);
        let (steps, classes) = ([0.0], PatternClass::all());
        Self {
            weights,
            means,
            squares,
            soaps: LAYERS.map(|(rows, columns)| Soap::new(rows, columns)),
            steps,
            rate_scale,
            params,
            classes,
            curriculum: PhantomData,
        }
    }

    fn factors(&self) -> &[FactorRow] {
        self.weights[..HEAD].as_chunks().0
    }

    fn head(&self) -> &FloatHead {
        &cast_slice(&self.weights[HEAD..])[0]
    }

    #[inline(always)]
    fn network(&self) -> Network {
        /// Adding this leaves a small number, rounded, in the low bits. A cast would not vectorise.
        const ROUNDER: f32 = (3 << 22) as f32;
        let (mut rows, most) = (vec![[0; CHANNELS]; Pattern::CLASSES], f32::from(MAX_WEIGHT));
        for (row, class) in rows.iter_mut().zip(&self.classes) {
            for (weight, exact) in row.iter_mut().zip(class.row(self.factors())) {
                *weight = (exact.clamp(-most, most) + ROUNDER).to_bits() as i8;
            }
        }
        Network::new(&rows, Box::new(self.head().quantised()), self.params)
    }

    /// Sets `flat`, which has a number for each weight, to the sum of the parts.
    #[inline(always)]
    fn flatten_gradient(&self, parts: &[Gradient], flat: &mut [f32]) {
        flat.fill(0.0);
        for (at, class) in self.classes.iter().enumerate() {
            let mut sums = [0.0; CHANNELS];
            for part in parts {
                add_scaled(&mut sums, &part.rows[at][..CHANNELS], 1.0);
                add_scaled(&mut sums, &part.rows[class.recoloured][CHANNELS..], 1.0);
            }
            for (sum, weight) in sums.iter_mut().zip(class.row(self.factors())) {
                let is_clipped = (weight.abs() >= f32::from(MAX_WEIGHT)) & (weight * *sum < 0.0);
                *sum = if is_clipped { 0.0 } else { *sum };
            }
            for factor in class.parts {
                add_scaled(&mut flat.as_chunks_mut::<CHANNELS>().0[factor], &sums, 1.0);
            }
        }
        for part in parts {
            add_scaled(&mut flat[HEAD..], cast_slice(std::slice::from_ref(&*part.head)), 1.0);
        }
    }

    #[inline(always)]
    fn step(&mut self, flat: &[f32], rate: f32) {
        // These keep the means of what is never seen clear of subnormal numbers, which are slow.
        const EPSILON: [f32; 2] = [1e-12, 1e-5];
        let step = self.steps[0] as u32;
        self.steps[0] += 1.0;
        let rate = rate * self.rate_scale * (self.steps[0] / WARM_UP_STEPS).min(1.0);
        let (own_rows, mut end) = (SIDE_ROWS * CHANNELS, flat.len());
        for (soap, (rows, columns)) in self.soaps.iter_mut().zip(LAYERS).rev() {
            let layer = end - rows * columns..end;
            end = layer.start;
            let weights = &mut self.weights[layer.clone()];
            weights.iter_mut().for_each(|it| *it -= rate * WEIGHT_DECAYS[1] * *it);
            soap.step(weights, &flat[layer], rate, step);
        }
        for (range, rate, decay) in [
            (0..own_rows, OWN_ROWS_RATE * rate, WEIGHT_DECAYS[0]),
            (own_rows..end, rate, WEIGHT_DECAYS[1]),
        ] {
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
    const REPLAY_WINDOW: u32 = 32;
    const BATCH_GAMES: u32 = 100;
    type Sample = Sample;
    type Actor = LinesActor;

    fn new(rng: &mut Rng) -> Self {
        let mut randomise = |weights: &mut [f32], most: f32| {
            weights.fill_with(|| most * (2.0 * rng.f32() - 1.0));
        };
        let (mut factors, mut head) = (vec![[0.0; CHANNELS]; ROWS], FloatHead::zeroed());
        randomise(factors[SHAPE_ROWS..].as_flattened_mut(), 0.15);
        // Features start near nothing on the lines that hold nothing, of which there are many.
        factors[PatternClass::all()[0].parts[3]].fill(0.0);
        randomise(head.first[..TOTALS].as_flattened_mut(), 0.15);
        randomise(head.second[..HIDDEN].as_flattened_mut(), 0.3);
        randomise(head.policy.as_flattened_mut(), 0.1);
        randomise(&mut head.value, 0.2);
        head.extra.as_flattened_mut().fill(0.1);
        Self::with(&factors, &head, SearchParams::UNTUNED, 1.0)
    }

    fn from_weights(file: &[u8]) -> Result<Self> {
        let network = Network::from_bytes(S::Board::WEIGHTS_KIND, file)?;
        let factors = factorise(&network.class_rows(), &PatternClass::all());
        Ok(Self::with(&factors, &FloatHead::of(&network.head), network.params, FINE_TUNING_RATE))
    }

    fn parameters(&mut self) -> Vec<&mut [f32]> {
        let adam = [&mut self.weights[..], &mut self.means, &mut self.squares, &mut self.steps];
        adam.into_iter().chain(self.soaps.iter_mut().flat_map(Soap::state)).collect()
    }

    fn actor(&self) -> LinesActor {
        LinesActor { network: Arc::new(self.network()), head: Box::new(*self.head()) }
    }

    fn play(
        actor: &LinesActor,
        count: u32,
        stage: TrainingStage,
        rng: &mut Rng,
    ) -> Vec<SelfPlayGame> {
        games::play::<S>(&actor.network, count, stage, rng)
    }

    fn samples(actor: &LinesActor, game: &SelfPlayGame) -> Vec<Sample> {
        games::samples::<S>(&actor.network, game)
    }

    fn samples_to_fit(window: usize) -> usize {
        (window / SUBSAMPLING).max(MIN_SAMPLES)
    }

    fn fit(&mut self, samples: &[Sample], [done, _]: [f32; 2]) {
        let rate =
            LEARNING_RATES[0] + (LEARNING_RATES[1] - LEARNING_RATES[0]) * done * (2.0 - done);
        let mut parts: Vec<_> = (0..BATCH_PARTS).map(|_| Gradient::new()).collect();
        let mut flat = vec![0.0; self.weights.len()];
        for (at, batch) in samples.chunks(BATCH_SIZE).enumerate() {
            // The rate falls in the second half, so that the next games are free of its noise.
            let rate = rate * (2.0 - (2 * at * BATCH_SIZE) as f32 / samples.len() as f32).min(1.0);
            let network = dispatch!(isa => isa.enter(#[inline(always)] || self.network()));
            let weights = (&network, self.head());
            parts.par_iter_mut().enumerate().for_each(|(first, gradient)| {
                gradient.clear();
                dispatch!(isa => isa.enter(#[inline(always)] || {
                    for sample in batch.iter().skip(first).step_by(BATCH_PARTS) {
                        gradient.add(isa, weights, sample);
                    }
                }));
            });
            dispatch!(isa => isa.enter(#[inline(always)] || {
                self.flatten_gradient(&parts, &mut flat);
                self.step(&flat, rate);
            }));
        }
    }

    fn error(actor: &LinesActor, sample: &Sample) -> (usize, f64) {
        let phase = (usize::from(sample.stones) / PHASE_STONES).min(PHASES - 1);
        let chance = dispatch!(isa => isa.enter(#[inline(always)] || {
            ForwardPass::new().run(isa, (&actor.network, &actor.head), sample)
        }));
        (phase, 100.0 * f64::from(chance - sample.value))
    }
}

#[cfg(test)]
mod tests {
    use plyforge_game::Game;
    use plyforge_game::simd::Scalar;
    use plyforge_game::text::Options;
    use plyforge_game::view::Cell;
    use plyforge_lines::engine::eval::network::ODDS_SCALE;
    use plyforge_lines::engine::training::SelfPlaySearch;

    use super::*;
    use crate::lines::curriculum::{GomokuCurriculum, PenteCurriculum};

    const KIND: [u8; 8] = plyforge_pente::training::PenteBoard::WEIGHTS_KIND;

    #[test]
    fn a_run_that_goes_on_from_a_network_starts_with_the_same() {
        let file = plyforge_pente::training::PenteBoard::embedded_network().to_bytes(KIND);
        let model = Model::<PenteCurriculum>::from_weights(&file).unwrap();
        let (before, after) = (Network::from_bytes(KIND, &file).unwrap(), model.actor().network);
        assert!(before.class_rows() == after.class_rows());
        assert!(before.head.policy.weight(3, 40) == after.head.policy.weight(3, 40));
        assert!((before.head.first, before.head.second) == (after.head.first, after.head.second));
        assert!(Model::<GomokuCurriculum>::from_weights(&file).is_err());
    }

    #[test]
    fn the_stored_network_plays_as_it_was_fitted() {
        let fitted = Model::<PenteCurriculum>::new(&mut Rng::with_seed(1)).actor();
        let stored = Arc::new(Network::from_bytes(KIND, &fitted.network.to_bytes(KIND)).unwrap());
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
            let chance = ForwardPass::new().run(Scalar, (&fitted.network, &fitted.head), &sample);
            assert!(((chance / (1.0 - chance)).ln() - played).abs() < 0.02);
        }
    }

    #[test]
    fn fitting_lowers_the_error() {
        let mut rng = Rng::with_seed(1);
        let mut model = Model::<GomokuCurriculum>::new(&mut rng);
        let games =
            Model::<GomokuCurriculum>::play(&model.actor(), 4, TrainingStage::default(), &mut rng);
        let mut samples =
            crate::learning::samples_of::<Model<GomokuCurriculum>>(&model.actor(), &games);
        // A new network's own labels are mostly its own estimates, which leaves little to learn.
        samples.iter_mut().for_each(|it| it.value = f32::from(it.stones < 15));
        let error = |network: LinesActor| -> f64 {
            samples.iter().map(|it| Model::<GomokuCurriculum>::error(&network, it).1.powi(2)).sum()
        };
        let before = error(model.actor());
        model.steps = [WARM_UP_STEPS];
        (0..40).for_each(|_| model.fit(&samples, [0.0; 2]));
        assert!(error(model.actor()) < 0.8 * before);
    }
}
