//! The layers above a network's accumulator, in 16 bits with 32-bit sums.

use std::hint::black_box;

use bytemuck::Zeroable;
use plyforge_search::framing::FormatError;

use crate::file::{WeightsReader, WeightsWriter};
use crate::simd::Vectors;

/// The 16-bit lanes of a vector.
pub const WORDS: usize = 16;

/// The sum of the products of 16-bit lanes.
#[inline(always)]
pub fn dot<I: Vectors, const N: usize>(isa: I, one: [I::Vector; N], other: [I::Vector; N]) -> i32 {
    let mut sums = isa.zero();
    for at in 0..N {
        sums = isa.multiply_add_i16(sums, one[at], other[at]);
    }
    isa.total_i32(sums)
}

/// A fully connected layer. Its sizes are in vectors of [`WORDS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
#[repr(C, align(32))]
pub struct Dense<const INPUTS: usize, const OUTPUTS: usize> {
    /// By pair of inputs, output, and member of the pair, so that a pair is multiplied at once.
    weights: [[[[[i16; 2]; WORDS]; OUTPUTS]; WORDS / 2]; INPUTS],
    /// Where each output's sum starts.
    pub biases: [[i32; WORDS]; OUTPUTS],
}

impl<const INPUTS: usize, const OUTPUTS: usize> Dense<INPUTS, OUTPUTS> {
    /// The layer with a `weight` from each input to each output, and a `bias` for each output.
    pub fn new(
        mut weight: impl FnMut(usize, usize) -> i16,
        mut bias: impl FnMut(usize) -> i32,
    ) -> Self {
        let mut layer = Self::zeroed();
        for (pair, outputs) in layer.weights.as_flattened_mut().iter_mut().enumerate() {
            for (output, weights) in outputs.as_flattened_mut().iter_mut().enumerate() {
                *weights = [weight(2 * pair, output), weight(2 * pair + 1, output)];
            }
        }
        layer.biases.as_flattened_mut().iter_mut().enumerate().for_each(|(at, it)| *it = bias(at));
        layer
    }

    /// The weight from an input to an output.
    pub fn weight(&self, input: usize, output: usize) -> i16 {
        self.weights.as_flattened()[input / 2].as_flattened()[output][input % 2]
    }

    /// The outputs, shifted right by `shift` and saturated.
    #[inline(always)]
    pub fn forward<I: Vectors>(
        &self,
        isa: I,
        inputs: [I::Vector; INPUTS],
        shift: u32,
    ) -> [I::Vector; OUTPUTS] {
        self.forward_from(isa, &self.biases, inputs, shift)
    }

    /// As [`Dense::forward`], with other biases.
    #[inline(always)]
    pub fn forward_from<I: Vectors>(
        &self,
        isa: I,
        biases: &[[i32; WORDS]; OUTPUTS],
        inputs: [I::Vector; INPUTS],
        shift: u32,
    ) -> [I::Vector; OUTPUTS] {
        let mut sums = [[isa.zero(); 2]; OUTPUTS];
        for (sums, biases) in sums.iter_mut().zip(biases) {
            *sums = [isa.load(biases, 0), isa.load(biases, 1)];
        }
        // Broadcasting a pair from memory is cheaper than picking it out of a register.
        let pairs: [[i32; WORDS / 2]; INPUTS] = bytemuck::cast(inputs);
        for (&pair, outputs) in
            black_box(&pairs).as_flattened().iter().zip(self.weights.as_flattened())
        {
            let pair = isa.splat(pair);
            for ([low, high], weights) in sums.iter_mut().zip(outputs) {
                *low = isa.multiply_add_i16(*low, pair, isa.load(weights, 0));
                *high = isa.multiply_add_i16(*high, pair, isa.load(weights, 1));
            }
        }
        let mut outputs = [isa.zero(); OUTPUTS];
        for (output, [low, high]) in outputs.iter_mut().zip(sums) {
            *output =
                isa.narrow_i32([isa.shift_right_i32(low, shift), isa.shift_right_i32(high, shift)]);
        }
        outputs
    }

    /// Appends the weights in their order in memory, and then the biases.
    pub fn write(&self, writer: &mut WeightsWriter) {
        writer.write::<i16>(bytemuck::cast_slice(&self.weights));
        writer.write(self.biases.as_flattened());
    }

    /// Reads what [`Dense::write`] wrote.
    pub fn read(reader: &mut WeightsReader<'_>) -> Result<Self, FormatError> {
        let mut layer = Self::zeroed();
        reader.read::<i16>(bytemuck::cast_slice_mut(&mut layer.weights))?;
        reader.read(layer.biases.as_flattened_mut())?;
        Ok(layer)
    }
}
