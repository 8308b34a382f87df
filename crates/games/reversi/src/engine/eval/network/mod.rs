//! A small quantised network over n-tuple patterns.
//!
//! Each quadrant accumulates the rows that its [`Inputs`] select, under a clipped ReLU. The four
//! results are added, which makes the whole the same in every mirror, and a [`Head`] for the phase
//! of the game turns them into hundredths of a disc.

mod patterns;
#[cfg(test)]
mod tests;

use std::hint::black_box;

use bytemuck::{Pod, Zeroable};
use plyforge_nnue::{Dense, Vectors, WORDS, WeightsReader, WeightsWriter, dot};
use plyforge_search::framing::FormatError;

use patterns::PADDED_ROWS;
pub use patterns::{
    FIRST_DISC_ROW, GLOBAL_INPUTS, Inputs, LOCAL_INPUTS, Patterns, QUADRANTS, ROWS, canonical_rows,
};

/// The numbers in a row of the first layer.
pub const WIDTH: usize = 32;
/// The hidden units of a head.
pub const HIDDEN: usize = 16;
/// The number of heads.
pub const PHASES: usize = 14;
/// What a quadrant's sums are clipped to. Four of these fit in a byte.
pub const MAX_ACTIVATION: i8 = 63;
/// The bits dropped from the sums of the hidden units, and again from the output.
pub const SHIFT: u32 = 8;

/// The head that evaluates positions with so many empty squares.
#[inline(always)]
pub fn phase(empties: i32) -> usize {
    ((empties - 1).max(0) as usize / 4).min(PHASES - 1)
}

/// What one pattern adds to its quadrant. Sums saturate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct WeightRow(pub [i8; WIDTH]);

/// The layers after the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
#[repr(C, align(32))]
pub struct Head {
    /// From the pooled sums to the hidden units.
    pub hidden: Dense<{ WIDTH / WORDS }, { HIDDEN / WORDS }>,
    /// The weights of the hidden units in the output.
    pub output: [i16; HIDDEN],
    /// The weights of the pooled sums in the output.
    pub direct: [i16; WIDTH],
    /// Where the output's sum starts.
    pub offset: i32,
}

/// All the weights.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    rows: Box<[WeightRow; PADDED_ROWS]>,
    heads: [Head; PHASES],
}

impl Network {
    /// A network whose first layer is given by `row`. It is asked in order, and only for rows that
    /// are among the [`canonical_rows`].
    pub fn new(heads: [Head; PHASES], mut row: impl FnMut(usize) -> WeightRow) -> Self {
        let mut rows = Vec::with_capacity(PADDED_ROWS);
        for (index, canonical) in canonical_rows().into_iter().enumerate() {
            rows.push(if canonical as usize == index {
                row(index)
            } else {
                rows[canonical as usize]
            });
        }
        rows.resize(PADDED_ROWS, WeightRow::default());
        Self { rows: rows.try_into().expect("the length was just set"), heads }
    }

    /// Appends the heads, then the canonical rows.
    pub(crate) fn write(&self, writer: &mut WeightsWriter) {
        for head in &self.heads {
            head.hidden.write(writer);
            writer.write(&head.output);
            writer.write(&head.direct);
            writer.write(&[head.offset]);
        }
        for (index, canonical) in canonical_rows().into_iter().enumerate() {
            if canonical as usize == index {
                writer.write(&self.rows[index].0);
            }
        }
    }

    /// Reads what [`Network::write`] wrote.
    pub(crate) fn read(reader: &mut WeightsReader<'_>) -> Result<Self, FormatError> {
        let mut heads = [Head::zeroed(); PHASES];
        for head in &mut heads {
            head.hidden = Dense::read(reader)?;
            reader.read(&mut head.output)?;
            reader.read(&mut head.direct)?;
            reader.read(std::slice::from_mut(&mut head.offset))?;
        }
        let mut status = Ok(());
        let network = Self::new(heads, |_| {
            let mut row = WeightRow::default();
            status = status.and(reader.read(&mut row.0));
            row
        });
        status.map(|()| network)
    }

    /// The mover's expected margin, in hundredths of a disc.
    #[inline(always)]
    pub(crate) fn infer(&self, isa: impl Vectors, inputs: &Inputs, empties: i32) -> i32 {
        // Indices are cheaper to read from memory than to pick out of vectors.
        let (inputs, rows, zero) = (black_box(inputs), &self.rows, isa.zero());
        let [mobility, stage] = inputs.global();
        let shared = isa.saturating_add_i8(isa.load(&rows[mobility], 0), isa.load(&rows[stage], 0));
        let mut pooled = zero;
        for quadrant in 0..QUADRANTS {
            let mut sum = shared;
            for input in 0..LOCAL_INPUTS {
                sum = isa.saturating_add_i8(sum, isa.load(&rows[inputs.local(quadrant, input)], 0));
            }
            let clipped = isa.min_i8(isa.max_i8(sum, zero), isa.splat([MAX_ACTIVATION; 4]));
            pooled = isa.add_i8(pooled, clipped);
        }
        // The sums are unsigned, so their high bytes are cleared again.
        let ([low, high], mask) = (isa.widen_i8(pooled), isa.splat([0xff_i16; 2]));
        let (low, high) = (isa.and(low, mask), isa.and(high, mask));

        let head = &self.heads[phase(empties)];
        let [hidden] = head.hidden.forward(isa, [low, high], SHIFT);
        let units = [isa.max_i16(hidden, zero), low, high];
        let weights =
            [isa.load(&head.output, 0), isa.load(&head.direct, 0), isa.load(&head.direct, 1)];
        dot(isa, units, weights).wrapping_add(head.offset) >> SHIFT
    }
}
