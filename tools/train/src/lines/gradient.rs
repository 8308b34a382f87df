//! The slope of the loss: the cross-entropy of the value, and that of the best move.

use plyforge_lines::engine::eval::network::{
    HIDDEN, Head, Network, ONE, TOTAL_SCALE, WIDTH, dot, weighted,
};
use plyforge_lines::engine::eval::pattern::Pattern;

use super::sample::{Pass, Sample};

/// How much the best move counts beside the value.
const POLICY_SHARE: f32 = 0.15;

pub struct Gradient {
    /// By [`Pattern::class`], in both players' channels.
    pub rows: Vec<[f32; WIDTH]>,
    pub head: Box<Head>,
    pass: Pass,
    /// By counted point, the slope of its move's logit.
    slopes: Vec<f32>,
}

/// Adds `slopes` times each input to that input's row, and to the bias that may follow the rows.
#[inline(always)]
fn add_outer<const N: usize>(rows: &mut [[f32; N]], inputs: &[f32], slopes: &[f32; N]) {
    for (row, &input) in rows.iter_mut().zip(inputs.iter().chain(&[1.0])) {
        *row = weighted(*row, &[*slopes], &[input]);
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

impl Gradient {
    pub fn new() -> Self {
        let (rows, head) = (vec![[0.0; WIDTH]; Pattern::CLASSES], bytemuck::zeroed_box());
        Self { rows, head, pass: Pass::new(), slopes: Vec::new() }
    }

    /// Adds one sample's part.
    #[inline(always)]
    pub fn add(&mut self, network: &Network, sample: &Sample) {
        let error = self.pass.run(network, sample) - sample.value;
        let move_weights = network.head.move_weights(&self.pass.first);
        let of_weights = self.add_policy(&move_weights);
        let of_feature = self.add_head(&network.head, sample, error, &of_weights);
        for (point, &slope) in self.pass.points.iter().zip(&self.slopes) {
            let mut slopes = weighted(of_feature, &[move_weights], &[slope]);
            for (slope, feature) in slopes.iter_mut().zip(point.features.0) {
                *slope = if feature > 0 && feature < i8::MAX { *slope } else { 0.0 };
            }
            for class in point.classes {
                let row = &mut self.rows[usize::from(class)];
                for at in 0..WIDTH {
                    row[at] += slopes[at];
                }
            }
        }
    }

    /// Sets the slopes of the moves' logits, and gives those of the weights that rate them.
    #[inline(always)]
    fn add_policy(&mut self, weights: &[f32; WIDTH]) -> [f32; WIDTH] {
        let (Pass { points, choices, best, .. }, slopes) = (&self.pass, &mut self.slopes);
        slopes.clear();
        slopes.resize(points.len(), 0.0);
        let mut of_weights = [0.0; WIDTH];
        let Some(best) = *best else { return of_weights };
        let (mut most, mut sum) = (f32::MIN, 0.0);
        for &at in choices {
            slopes[at] = dot(&as_floats(points[at].features.0), weights) / ONE;
            most = most.max(slopes[at]);
        }
        for &at in choices {
            // The floor keeps clear of subnormal numbers, which are slow.
            slopes[at] = (slopes[at] - most).max(-20.0).exp();
            sum += slopes[at];
        }
        for &at in choices {
            slopes[at] = POLICY_SHARE * (slopes[at] / sum - f32::from(at == best));
            of_weights =
                weighted(of_weights, &[as_floats(points[at].features.0)], &[slopes[at] / ONE]);
        }
        of_weights
    }

    /// Adds the head's part, and gives the slope of any point's features through the totals.
    #[inline(always)]
    fn add_head(
        &mut self,
        head: &Head,
        sample: &Sample,
        error: f32,
        of_weights: &[f32; WIDTH],
    ) -> [f32; WIDTH] {
        let Pass { inputs, first, second, .. } = &self.pass;
        let (mut of_second, mut of_first, mut of_feature) =
            ([0.0; HIDDEN], [0.0; HIDDEN], [0.0; WIDTH]);
        for at in 0..HIDDEN {
            self.head.value[at] += error * second[at];
            of_second[at] = if second[at] > 0.0 { error * head.value[at] } else { 0.0 };
        }
        for at in (0..HIDDEN).filter(|&at| first[at] > 0.0) {
            of_first[at] = dot(&head.second[at], &of_second) + dot(&head.policy[at], of_weights);
        }
        add_outer(&mut self.head.second, first, &of_second);
        add_outer(&mut self.head.policy, first, of_weights);
        add_outer(&mut self.head.first, inputs, &of_first);
        for fact in sample.context.map(usize::from) {
            add_outer(&mut self.head.facts[fact..=fact], &[], &of_first);
        }
        for (slope, row) in of_feature.iter_mut().zip(&head.first) {
            *slope = dot(row, &of_first) * TOTAL_SCALE * ONE;
        }
        of_feature
    }
}
