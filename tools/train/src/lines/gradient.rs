//! Backpropagation. The loss is the cross-entropy of the value, that of the policy, and the squared
//! error of the uncertainty.

use plyforge_lines::engine::eval::features::{
    CHANNELS, FEATURE_ONE, PointFeatures, ROW_ONE, WIDTH,
};
use plyforge_lines::engine::eval::network::{
    ACTIVATION_ONE, HIDDEN, INPUT_SHIFTS, Network, ODDS_SCALE, POLICY_INPUTS, POOLED_SHIFT,
    USUAL_UNCERTAINTY,
};
use plyforge_lines::engine::eval::pattern::Pattern;
use plyforge_lines::engine::eval::pools::{POOLS, TOTALS};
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
/// What the sum of a pool counts for in the policy, beside a feature.
const POOLED_SCALE: f32 = 1.0 / (1 << POOLED_SHIFT) as f32;

pub struct Gradient {
    /// By [`Pattern::class`], in both players' channels.
    pub rows: Vec<[f32; WIDTH]>,
    pub head: Box<FloatHead>,
    forward: ForwardPass,
    /// By active point, the gradient of its move's logit.
    logit_gradients: Vec<f32>,
    /// By pool, the sum of those.
    pool_gradients: [f32; POOLS],
    /// By candidate move.
    policy_inputs: Vec<[f32; POLICY_INPUTS]>,
}

/// Adds `gradients` times each input to that input's row, and to the bias that may follow the rows.
#[inline(always)]
fn add_outer<const N: usize>(rows: &mut [[f32; N]], inputs: &[f32], gradients: &[f32; N]) {
    for (row, &input) in rows.iter_mut().zip(inputs.iter().chain(&[1.0])) {
        add_scaled(row, gradients, input);
    }
}

#[inline(always)]
fn as_floats(features: PointFeatures, scale: f32) -> [f32; WIDTH] {
    let mut floats = [0.0; WIDTH];
    for (float, feature) in floats.iter_mut().zip(features.0) {
        *float = f32::from(feature) * scale;
    }
    floats
}

/// From the gradient of the first layer's inputs to that of any point's features: a part that all
/// points share, and the factors of the sums of its lines and of its blocks.
#[inline(always)]
fn through_pools(d_inputs: &[f32; TOTALS]) -> [[f32; WIDTH]; 3] {
    let [sums, squares] =
        INPUT_SHIFTS.map(|shift| FEATURE_ONE / ACTIVATION_ONE / (1 << shift) as f32);
    let mut gradients = [[0.0; WIDTH]; 3];
    for at in 0..WIDTH {
        let (view, channel) = (&d_inputs[at / CHANNELS * WIDTH..], at % CHANNELS);
        gradients[0][at] = sums * view[channel];
        gradients[1][at] = 2.0 * squares * view[CHANNELS + channel / 2];
        gradients[2][at] = 2.0 * squares * view[CHANNELS + (CHANNELS + channel) / 2];
    }
    gradients
}

fn log_odds(chance: f32) -> f32 {
    let chance = chance.clamp(SURE_CHANCE, 1.0 - SURE_CHANCE);
    (chance / (1.0 - chance)).ln()
}

impl Gradient {
    pub fn new() -> Self {
        let (rows, head) = (vec![[0.0; WIDTH]; Pattern::CLASSES], bytemuck::zeroed_box());
        let (forward, logit_gradients, policy_inputs) =
            (ForwardPass::new(), Vec::new(), Vec::new());
        Self { rows, head, forward, logit_gradients, pool_gradients: [0.0; _], policy_inputs }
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
        let d_weights = self.add_policy(isa, &policy_weights);
        let [d_feature, d_pooled @ ..] =
            through_pools(&self.add_head(head, sample, errors, &d_weights));
        let policy_weights = policy_weights.as_chunks::<WIDTH>().0;
        for (point, &gradient) in self.forward.points.iter().zip(&self.logit_gradients) {
            let mut gradients = d_feature;
            add_scaled(&mut gradients, &policy_weights[0], gradient);
            let around = self.forward.pools.around(isa, point.pools);
            for (kind, pools) in
                [&point.pools.lines[..], &point.pools.blocks].into_iter().enumerate()
            {
                let shared: f32 =
                    pools.iter().map(|&it| self.pool_gradients[usize::from(it)]).sum();
                let (sums, weights) = (as_floats(around[kind], 1.0), &policy_weights[1 + kind]);
                for at in 0..WIDTH {
                    gradients[at] += sums[at] * d_pooled[kind][at] + shared * weights[at];
                }
            }
            for (gradient, sum) in gradients.iter_mut().zip(point.sum.0) {
                *gradient *= f32::from(if sum < i8::MAX { sum } else { 0 }) * (2.0 / ROW_ONE);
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
    fn add_policy(
        &mut self,
        isa: impl Vectors,
        weights: &[f32; POLICY_INPUTS],
    ) -> [f32; POLICY_INPUTS] {
        let (ForwardPass { points, candidates, best, pools, .. }, gradients) =
            (&self.forward, &mut self.logit_gradients);
        gradients.clear();
        gradients.resize(points.len(), 0.0);
        self.pool_gradients.fill(0.0);
        self.policy_inputs.clear();
        let mut d_weights = [0.0; POLICY_INPUTS];
        let Some(best) = *best else { return d_weights };
        let (mut most, mut sum) = (f32::MIN, 0.0);
        for &at in candidates {
            let [lines, blocks] = pools.around(isa, points[at].pools);
            let inputs = self.policy_inputs.push_mut(bytemuck::cast([
                as_floats(points[at].features, 1.0 / FEATURE_ONE),
                as_floats(lines, POOLED_SCALE / FEATURE_ONE),
                as_floats(blocks, POOLED_SCALE / FEATURE_ONE),
            ]));
            gradients[at] = dot(inputs, weights);
            most = most.max(gradients[at]);
        }
        for &at in candidates {
            // The floor keeps clear of subnormal numbers, which are slow.
            gradients[at] = (gradients[at] - most).max(-20.0).exp();
            sum += gradients[at];
        }
        for (&at, inputs) in candidates.iter().zip(&self.policy_inputs) {
            gradients[at] = POLICY_LOSS_WEIGHT * (gradients[at] / sum - f32::from(at == best));
            add_scaled(&mut d_weights, inputs, gradients[at]);
            for &pool in points[at].pools.lines.iter().chain(&points[at].pools.blocks) {
                self.pool_gradients[usize::from(pool)] += POOLED_SCALE * gradients[at];
            }
        }
        d_weights
    }

    /// Adds the head's part, and gives the gradient of the first layer's inputs.
    #[inline(always)]
    fn add_head(
        &mut self,
        head: &FloatHead,
        sample: &Sample,
        [d_value, d_uncertainty]: [f32; 2],
        d_weights: &[f32; POLICY_INPUTS],
    ) -> [f32; TOTALS] {
        let ForwardPass { inputs, first, second, .. } = &self.forward;
        let (mut d_second, mut d_first, mut d_inputs) =
            ([0.0; HIDDEN], [0.0; HIDDEN], [0.0; TOTALS]);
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
        for (gradient, row) in d_inputs.iter_mut().zip(&head.first) {
            *gradient = dot(row, &d_first);
        }
        d_inputs
    }
}
