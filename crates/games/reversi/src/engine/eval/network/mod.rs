//! A small quantised network over n-tuple patterns.
//!
//! Each quadrant accumulates the rows that its [`Inputs`] select, under a clipped ReLU. The four
//! results are added, which makes the whole the same in every mirror, and a [`Head`] for the phase
//! of the game turns them into hundredths of a disc.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod patterns;
mod scalar;
#[cfg(test)]
mod tests;

use plyforge_search::framing::{BinaryFormat, FormatError};

pub use patterns::{
    FIRST_DISC_ROW, GLOBAL_INPUTS, Inputs, LOCAL_INPUTS, Patterns, QUADRANTS, ROWS, canonical_rows,
};
use patterns::{IndexKernels, IndexVector, PADDED_ROWS};

/// The numbers in a row of the first layer.
pub const WIDTH: usize = 32;
/// The hidden units of a head.
pub const HIDDEN: usize = 16;
/// The number of heads.
pub const PHASES: usize = 14;
/// What a quadrant's sums are clipped to. Four of these fit in a byte.
pub const MAX_ACTIVATION: i8 = 63;
/// The bits dropped from the sums of the hidden units, and again from the output.
pub const SHIFT: i32 = 8;

const FORMAT: BinaryFormat = BinaryFormat { kind: *b"PLYFRVNN", version: 1 };

/// The head that evaluates positions with so many empty squares.
#[inline(always)]
pub fn phase(empties: i32) -> usize {
    ((empties - 1).max(0) as usize / 4).min(PHASES - 1)
}

/// The inference, once for each instruction set.
pub trait NetworkKernels: IndexKernels {
    /// The output for these inputs.
    fn infer(self, rows: &[WeightRow; PADDED_ROWS], head: &Head, inputs: &Inputs) -> i32;
}

/// What one pattern adds to its quadrant. Sums saturate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct WeightRow(pub [i8; WIDTH]);

/// The layers after the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Head {
    /// By pair of pooled sums, hidden unit, and member of the pair: the order that SIMD needs.
    pub hidden: [[[i16; 2]; HIDDEN]; WIDTH / 2],
    /// Where each hidden unit's sum starts.
    pub biases: [i32; HIDDEN],
    /// The weights of the hidden units in the output.
    pub output: [i16; HIDDEN],
    /// The weights of the pooled sums in the output.
    pub direct: [i16; WIDTH],
    /// Where the output's sum starts.
    pub offset: i32,
}

impl Head {
    /// The fields in the order that they are stored in: the short ones, then the long ones.
    fn numbers(&mut self) -> (impl Iterator<Item = &mut i16>, impl Iterator<Item = &mut i32>) {
        let hidden = self.hidden.iter_mut().flatten().flatten();
        (
            hidden.chain(&mut self.output).chain(&mut self.direct),
            self.biases.iter_mut().chain([&mut self.offset]),
        )
    }
}

/// All the weights.
#[derive(PartialEq, Eq)]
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

    /// The weights file: the heads, then the canonical rows.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for mut head in self.heads {
            let (short, long) = head.numbers();
            bytes.extend(short.flat_map(|number| number.to_le_bytes()));
            bytes.extend(long.flat_map(|number| number.to_le_bytes()));
        }
        for (index, canonical) in canonical_rows().into_iter().enumerate() {
            if canonical as usize == index {
                bytes.extend(self.rows[index].0.map(i8::cast_unsigned));
            }
        }
        FORMAT.encode(&bytes)
    }

    /// Reads a weights file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        fn take<const N: usize>(rest: &mut Option<&[u8]>) -> [u8; N] {
            let split = rest.and_then(<[u8]>::split_first_chunk);
            *rest = split.map(|(_, rest)| rest);
            split.map_or([0; N], |(first, _)| *first)
        }
        let mut rest = Some(FORMAT.decode(bytes)?);
        let mut heads = [Head::default(); PHASES];
        for head in &mut heads {
            let (short, long) = head.numbers();
            short.for_each(|number| *number = i16::from_le_bytes(take(&mut rest)));
            long.for_each(|number| *number = i32::from_le_bytes(take(&mut rest)));
        }
        let network = Self::new(heads, |_| WeightRow(take(&mut rest).map(u8::cast_signed)));
        rest.is_some_and(<[u8]>::is_empty).then_some(network).ok_or(FormatError::Length)
    }

    /// The mover's expected margin, in hundredths of a disc.
    #[inline(always)]
    pub(crate) fn infer(&self, isa: impl NetworkKernels, inputs: &Inputs, empties: i32) -> i32 {
        isa.infer(&self.rows, &self.heads[phase(empties)], inputs)
    }
}
