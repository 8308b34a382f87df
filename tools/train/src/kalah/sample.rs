//! A labelled position, and the network's forward pass on it.

use plyforge_kalah::training::{
    COUNTS, HIDDEN, Inputs, MAX_ONE_HOT, Networks, STONE_INPUT, UnitWeights,
};

use crate::vector::{add_scaled, dot};

/// A position's inputs, and the margin that its mover got from the stones in play.
pub struct Sample {
    label: f32,
    pub output: u16,
    pub counts: [u16; COUNTS],
    one_hot: [u16; MAX_ONE_HOT],
}

impl Sample {
    pub fn new(Inputs { output, counts, one_hot }: Inputs, label: f32) -> Self {
        Self { label, output, counts, one_hot }
    }

    /// Calls `visit` with the index and the value of each input that is not zero.
    #[inline(always)]
    pub fn each_input(&self, mut visit: impl FnMut(usize, f32)) {
        for (index, &count) in (usize::from(self.output) + 1..).zip(&self.counts) {
            visit(index, f32::from(count) * STONE_INPUT);
        }
        self.one_hot.iter().take_while(|&&index| index > 0).for_each(|&it| visit(it.into(), 1.0));
    }

    /// The hidden units, and the error of the output.
    #[inline(always)]
    pub fn forward(&self, Networks(weights): &Networks) -> (UnitWeights, f32) {
        let mut hidden = [0.0; HIDDEN];
        self.each_input(|index, input| add_scaled(&mut hidden, &weights[index], input));
        let hidden = hidden.map(|unit| unit.max(0.0));
        (hidden, dot(&hidden, &weights[usize::from(self.output)]) - self.label)
    }
}
