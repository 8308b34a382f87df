//! Backpropagation. The loss is the cross-entropy of the value, that of the policy, and the squared
//! error of the uncertainty.

use plyforge_lines::engine::eval::network::{
    ACTIVATION_ONE, HIDDEN, Network, ODDS_SCALE, ONE, USUAL_UNCERTAINTY, WIDTH,
};
use plyforge_lines::engine::eval::pattern::Pattern;
use plyforge_nnue::Vectors;

use super::head::FloatHead;
use super::sample::{ForwardPass, Sample};
use crate::vector::{add_scaled, dot};

/// The weight of the policy's loss.
const POLICY_LOSS_WEIGHT: f32 = 0.15;
/// That of the uncertainty's.
const UNCERTAINTY_LOSS_WEIGHT: f32 = 0.03;
/// Chances nearer than this to a sure result count as alike, as their odds have no bound.
const SURE_CHANCE: f32 = 0.02;

pub struct Gradient {
    /// By [`Pattern::class`], in both players' channels.
    pub rows: Vec<[f32; WIDTH]>,
    pub head: Box<FloatHead>,
    forward: ForwardPass,
    /// By active point, the gradient of its move's logit.
    logit_gradients: Vec<f32>,
}

/// Adds `gradients` times each input to that input's row, and to the bias that may follow the rows.
#[inline(always)]
fn add_outer<const N: usize>(rows: &mut [[f32; N]], inputs: &[f32], gradients: &[f32; N]) {
    for (row, &input) in rows.iter_mut().zip(inputs.iter().chain(&[1.0])) {
        add_scaled(row, gradients, input);
    }
}

#[inline(always)]
fn as_floats(features: [i8; WIDTH]) -> [f32; WIDTH] {
    let mut floats = [0.0; WIDTH];
    for (float, feature) in floats.iter_mut().zip(features) {
        *float = f32::from(feature);
    }
    floats
}

fn log_odds(chance: f32) -> f32 {
    let chance = chance.clamp(SURE_CHANCE, 1.0 - SURE_CHANCE);
    (chance / (1.0 - chance)).ln()
}

impl Gradient {
    pub fn new() -> Self {
        let (rows, head) = (vec![[0.0; WIDTH]; Pattern::CLASSES], bytemuck::zeroed_box());
        Self { rows, head, forward: ForwardPass::new(), logit_gradients: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.rows.fill([0.0; WIDTH]);
        bytemuck::write_zeroes(&mut *self.head);
    }

    /// Adds one sample's part.
    #[inline(always)]
    pub fn add(
        &mut self,
        isa: impl Vectors,
        (network, head): (&Network, &FloatHead),
        sample: &Sample,
    ) {
        let chance = self.forward.run(isa, (network, head), sample);
        let uncertainty =
            USUAL_UNCERTAINTY as f32 / ODDS_SCALE + dot(&self.forward.second, &head.uncertainty);
        let correction = (log_odds(sample.value) - log_odds(chance)).abs();
        let errors = [chance - sample.value, UNCERTAINTY_LOSS_WEIGHT * (uncertainty - correction)];
        let policy_weights = head.policy_weights(&self.forward.first);
        let d_weights = self.add_policy(&policy_weights);
        let d_feature = self.add_head(head, sample, errors, &d_weights);
        for (point, &gradient) in self.forward.points.iter().zip(&self.logit_gradients) {
            let mut gradients = d_feature;
            add_scaled(&mut gradients, &policy_weights, gradient);
            for (gradient, feature) in gradients.iter_mut().zip(point.features.0) {
                *gradient = if feature > 0 && feature < i8::MAX { *gradient } else { 0.0 };
            }
            for class in point.classes {
                let row = &mut self.rows[usize::from(class)];
                for at in 0..WIDTH {
                    row[at] += gradients[at];
                }
            }
        }
    }

    /// Sets the gradients of the logits, and gives that of the policy's weights.
    #[inline(always)]
    fn add_policy(&mut self, weights: &[f32; WIDTH]) -> [f32; WIDTH] {
        let (ForwardPass { points, candidates, best, .. }, gradients) =
            (&self.forward, &mut self.logit_gradients);
        gradients.clear();
        gradients.resize(points.len(), 0.0);
        let mut d_weights = [0.0; WIDTH];
        let Some(best) = *best else { return d_weights };
        let (mut most, mut sum) = (f32::MIN, 0.0);
        for &at in candidates {
            gradients[at] = dot(&as_floats(points[at].features.0), weights) / ONE;
            most = most.max(gradients[at]);
        }
        for &at in candidates {
            // The floor keeps clear of subnormal numbers, which are slow.
            gradients[at] = (gradients[at] - most).max(-20.0).exp();
            sum += gradients[at];
        }
        for &at in candidates {
            gradients[at] = POLICY_LOSS_WEIGHT * (gradients[at] / sum - f32::from(at == best));
            add_scaled(&mut d_weights, &as_floats(points[at].features.0), gradients[at] / ONE);
        }
        d_weights
    }

    /// Adds the head's part, and gives the gradient of any point's features through the
    /// accumulator.
    #[inline(always)]
    fn add_head(
        &mut self,
        head: &FloatHead,
        sample: &Sample,
        [d_value, d_uncertainty]: [f32; 2],
        d_weights: &[f32; WIDTH],
    ) -> [f32; WIDTH] {
        let ForwardPass { inputs, first, second, .. } = &self.forward;
        let (mut d_second, mut d_first, mut d_feature) =
            ([0.0; HIDDEN], [0.0; HIDDEN], [0.0; WIDTH]);
        for at in 0..HIDDEN {
            self.head.value[at] += d_value * second[at];
            self.head.uncertainty[at] += d_uncertainty * second[at];
            let gradient = d_value * head.value[at] + d_uncertainty * head.uncertainty[at];
            d_second[at] = if second[at] > 0.0 { gradient } else { 0.0 };
        }
        for at in (0..HIDDEN).filter(|&at| first[at] > 0.0) {
            d_first[at] = dot(&head.second[at], &d_second) + dot(&head.policy[at], d_weights);
        }
        add_outer(&mut self.head.second, first, &d_second);
        add_outer(&mut self.head.policy, first, d_weights);
        add_outer(&mut self.head.first, inputs, &d_first);
        for input in sample.extra.map(usize::from) {
            add_outer(&mut self.head.extra[input..=input], &[], &d_first);
        }
        for (gradient, row) in d_feature.iter_mut().zip(&head.first) {
            *gradient = dot(row, &d_first) * (ONE / ACTIVATION_ONE);
        }
        d_feature
    }
}
