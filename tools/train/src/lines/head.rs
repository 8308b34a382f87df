//! The layers above the features in floating point, and their quantisation.

use std::array::from_fn;
use std::f32::consts::LOG2_E;

use bytemuck::{Pod, Zeroable};
use plyforge_lines::engine::eval::features::FEATURE_ONE;
use plyforge_lines::engine::eval::network::{
    ACTIVATION_ONE, EXTRA_INPUTS, ExtraInputs, HIDDEN, Head, POLICY_INPUTS, WEIGHT_BITS,
};
use plyforge_lines::engine::eval::pools::TOTALS;
use plyforge_lines::engine::eval::{POLICY_BIT, POLICY_WEIGHT_BITS};
use plyforge_nnue::{Dense, WORDS};

use crate::vector::add_scaled;

const WEIGHT_ONE: f32 = (1 << WEIGHT_BITS) as f32;
const SUM_ONE: f32 = WEIGHT_ONE * ACTIVATION_ONE;
/// The engine's shifts round down, which half a step in the biases makes up for.
const HALF_STEP: i32 = 1 << (WEIGHT_BITS - 1);
/// From a policy weight in natural units a feature of 1 to the engine's output.
const POLICY_SCALE: f32 =
    LOG2_E * (POLICY_BIT << POLICY_WEIGHT_BITS) as f32 / FEATURE_ONE / ACTIVATION_ONE;

/// The rows and columns of the layers that a [`FloatHead`] ends with.
pub const LAYERS: [(usize, usize); 3] =
    [(TOTALS + 1, HIDDEN), (HIDDEN + 1, HIDDEN), (HIDDEN + 1, POLICY_INPUTS)];

/// Each layer is a row of weights for each input, and then one of biases.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FloatHead {
    pub extra: [[f32; HIDDEN]; EXTRA_INPUTS],
    pub value: [f32; HIDDEN],
    pub uncertainty: [f32; HIDDEN],
    pub first: [[f32; HIDDEN]; TOTALS + 1],
    pub second: [[f32; HIDDEN]; HIDDEN + 1],
    pub policy: [[f32; POLICY_INPUTS]; HIDDEN + 1],
}

#[inline(always)]
fn affine<const N: usize>(layer: &[[f32; N]], inputs: &[f32]) -> [f32; N] {
    let mut sums = layer[inputs.len()];
    for (row, &input) in layer.iter().zip(inputs) {
        add_scaled(&mut sums, row, input);
    }
    sums
}

#[inline(always)]
fn relu(mut sums: [f32; HIDDEN]) -> [f32; HIDDEN] {
    sums.iter_mut().for_each(|sum| *sum = if *sum > 0.0 { *sum } else { 0.0 });
    sums
}

fn quantised<const N: usize, const I: usize, const O: usize>(
    layer: &[[f32; N]],
    scale: f32,
) -> Dense<I, O> {
    Dense::new(
        |input, output| (layer[input][output] * scale * WEIGHT_ONE).round() as i16,
        |output| {
            ((layer[I * WORDS][output] * scale * SUM_ONE).round() as i32).saturating_add(HALF_STEP)
        },
    )
}

fn dequantised<const N: usize, const ROWS: usize, const I: usize, const O: usize>(
    layer: &Dense<I, O>,
    scale: f32,
) -> [[f32; N]; ROWS] {
    let number = |input: usize, output: usize| match input < I * WORDS {
        true => f32::from(layer.weight(input, output)) / WEIGHT_ONE,
        false => layer.biases.as_flattened()[output].saturating_sub(HALF_STEP) as f32 / SUM_ONE,
    };
    from_fn(|input| from_fn(|output| number(input, output) / scale))
}

impl FloatHead {
    pub fn of(head: &Head) -> Self {
        Self {
            extra: head.extra.map(|sums| from_fn(|at| sums.as_flattened()[at] as f32 / SUM_ONE)),
            first: dequantised(&head.first, 1.0),
            second: dequantised(&head.second, 1.0),
            value: head.value.map(|weight| f32::from(weight) / WEIGHT_ONE),
            uncertainty: head.uncertainty.map(|weight| f32::from(weight) / WEIGHT_ONE),
            policy: dequantised(&head.policy, POLICY_SCALE),
        }
    }

    pub fn quantised(&self) -> Head {
        Head {
            extra: self
                .extra
                .map(|row| bytemuck::cast(row.map(|it| (it * SUM_ONE).round() as i32))),
            first: quantised(&self.first, 1.0),
            second: quantised(&self.second, 1.0),
            value: self.value.map(|weight| (weight * WEIGHT_ONE).round() as i16),
            uncertainty: self.uncertainty.map(|weight| (weight * WEIGHT_ONE).round() as i16),
            policy: quantised(&self.policy, POLICY_SCALE),
        }
    }

    /// The first layer, from the scaled accumulator.
    #[inline(always)]
    pub fn first_layer(&self, inputs: &[f32; TOTALS], extra: ExtraInputs) -> [f32; HIDDEN] {
        let mut sums = affine(&self.first, inputs);
        for input in extra {
            add_scaled(&mut sums, &self.extra[usize::from(input)], 1.0);
        }
        relu(sums)
    }

    /// The second layer, from the first.
    #[inline(always)]
    pub fn second_layer(&self, first: &[f32; HIDDEN]) -> [f32; HIDDEN] {
        relu(affine(&self.second, first))
    }

    /// What each input of 1 adds to a move's logit, from the first layer.
    #[inline(always)]
    pub fn policy_weights(&self, first: &[f32; HIDDEN]) -> [f32; POLICY_INPUTS] {
        affine(&self.policy, first)
    }
}
