//! Fitting the networks by RMSProp, a sample at a time.

use std::array::from_fn;

use fastrand::Rng;
use plyforge_kalah::training::{COUNTS, Evaluators, HIDDEN, MAX_WEIGHT, Networks, UnitWeights};
use plyforge_search::framing::BinaryFormat;

use super::games;
use super::sample::Sample;
use crate::learning::{Learner, SelfPlayGame, TrainingStage};
use crate::vector::{add_scaled, dot};

/// The learning rate at the start of a run and at its end. It decays exponentially.
const LEARNING_RATES: [f32; 2] = [0.004, 0.000_08];
/// The output and the counts are in every sample, so their steps are this much smaller.
const SHARED_RATE: f32 = 0.2;
/// One minus RMSProp's decay.
const MEAN_SQUARE_RATE: f32 = 0.002;
/// Errors count as no more than this many stones (Huber's loss).
const HUBER_DELTA: f32 = 4.0;
const INITIAL_WEIGHT: f32 = 0.2;
/// Errors are reported by the stones in play, in bands of this many.
const PHASE_STONES: usize = 24;
const PHASES: usize = 4;

pub struct Model {
    networks: Networks,
    /// For each input, the running mean square of its gradients.
    squares: Vec<f32>,
}

impl Model {
    /// Moves one input's weights against `factor` times `gradient`, whose mean square is `square`.
    #[inline(always)]
    fn step(&mut self, index: usize, rate: f32, factor: f32, gradient: &UnitWeights, square: f32) {
        let mean = &mut self.squares[index];
        *mean += MEAN_SQUARE_RATE * (factor * factor * square + MEAN_SQUARE_RATE - *mean);
        add_scaled(&mut self.networks.0[index], gradient, -rate * factor / mean.sqrt());
    }

    fn learn(&mut self, sample: &Sample, rate: f32) {
        let (hidden, error) = sample.forward(&self.networks);
        let (output, error) = (usize::from(sample.output), error.clamp(-HUBER_DELTA, HUBER_DELTA));
        let weights = &self.networks.0[output];
        let gradient = from_fn(|unit| if hidden[unit] > 0.0 { weights[unit] } else { 0.0 });
        let square = dot(&gradient, &gradient) / HIDDEN as f32;
        sample.each_input(|index, input| {
            let rate = if index <= output + COUNTS { rate * SHARED_RATE } else { rate };
            self.step(index, rate, error * input, &gradient, square);
        });
        self.step(
            output,
            rate * SHARED_RATE,
            error,
            &hidden,
            dot(&hidden, &hidden) / HIDDEN as f32,
        );
    }
}

impl Learner for Model {
    const FORMAT: BinaryFormat = BinaryFormat { kind: *b"KALAHFIT", version: 2 };
    type Sample = Sample;
    type Actor = Evaluators;

    fn new(rng: &mut Rng) -> Self {
        let weights = |_| from_fn(|_| INITIAL_WEIGHT * (2.0 * rng.f32() - 1.0));
        let networks = Networks((0..Networks::LEN).map(weights).collect());
        Self { networks, squares: vec![1.0; Networks::LEN] }
    }

    fn parameters(&mut self) -> Vec<&mut [f32]> {
        vec![self.networks.0.as_flattened_mut(), &mut self.squares]
    }

    fn actor(&self) -> Evaluators {
        Evaluators::new(self.networks.clone())
    }

    fn play(actor: &Evaluators, count: u32, _: TrainingStage, rng: &mut Rng) -> Vec<SelfPlayGame> {
        (0..count).map(|_| games::play(actor, rng)).collect()
    }

    fn samples(_: &Evaluators, game: &SelfPlayGame) -> Vec<Sample> {
        games::samples(game)
    }

    fn fit(&mut self, samples: &[Sample], [done, _]: [f32; 2]) {
        let rate = LEARNING_RATES[0] * (LEARNING_RATES[1] / LEARNING_RATES[0]).powf(done);
        samples.iter().for_each(|sample| self.learn(sample, rate));
        for weight in self.networks.0.as_flattened_mut() {
            *weight = weight.clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }

    fn error(actor: &Evaluators, sample: &Sample) -> (usize, f64) {
        // The last count of each side is its largest capture, which lies in the other's pits.
        let sides = sample.counts.chunks(COUNTS / 2);
        let stones: u16 = sides.flat_map(|side| &side[..side.len() - 1]).sum();
        let phase = (usize::from(stones) / PHASE_STONES).min(PHASES - 1);
        (phase, sample.forward(&actor.networks).1.into())
    }
}

#[cfg(test)]
mod tests {
    use plyforge_game::Game;
    use plyforge_game::text::Options;
    use plyforge_kalah::Kalah;
    use plyforge_kalah::training::{Inputs, lead};

    use super::*;

    #[test]
    fn the_stored_networks_play_as_they_were_fitted() {
        let mut rng = Rng::with_seed(1);
        let fitted = Model::new(&mut rng).networks;
        let stored = Evaluators::new(Networks::from_bytes(&fitted.to_bytes()).unwrap());
        for keys in ["pits=5,capture=empty", "pits=12,stones=12", "pits=7,sowing=avalanche"] {
            let (mut position, _) = Options::apply::<Kalah>(keys).unwrap();
            let evaluator = stored.get(&position);
            for _ in 0..12 {
                let played = evaluator.margin(&position) as f32 / 100.0 - lead(&position) as f32;
                let (_, error) = Sample::new(Inputs::of(&position), played).forward(&fitted);
                assert!(error.abs() < 0.05, "{keys}: {error}");
                position.make(rng.choice(position.moves()).unwrap());
            }
        }
    }

    #[test]
    fn fitting_lowers_the_error() {
        let mut rng = Rng::with_seed(1);
        let mut model = Model::new(&mut rng);
        let games = Model::play(&model.actor(), 40, TrainingStage::default(), &mut rng);
        let samples = crate::learning::samples_of::<Model>(&model.actor(), &games);
        let error = |model: &Model| -> f32 {
            samples.iter().map(|sample| sample.forward(&model.networks).1.abs()).sum()
        };
        let before = error(&model);
        (0..5).for_each(|_| model.fit(&samples, [0.0; 2]));
        assert!(error(&model) < 0.8 * before);
    }
}
