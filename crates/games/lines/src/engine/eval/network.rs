//! The value and policy network.
//!
//! The points' [features](super::features) are [pooled](super::pools) into an accumulator, which two
//! small layers turn into the value and its uncertainty. The policy head gives the weights that turn
//! a point's features and pools into the logit of a move there.

use std::sync::Arc;

use bytemuck::Zeroable;
use plyforge_game::Player;
use plyforge_nnue::{Dense, Vectors, WORDS, WeightsReader, WeightsWriter, dot};
use plyforge_search::framing::{BinaryFormat, FormatError};

use super::features::{CHANNELS, PatternRow, PatternRows, WIDTH};
use super::pattern::{Pattern, PointPatterns};
use super::pools::{Accumulator, TOTALS};
use crate::engine::params::SearchParams;

/// The neurons of each layer.
pub const HIDDEN: usize = 32;
/// The one-hot inputs that [`ExtraInputs`] can name.
pub const EXTRA_INPUTS: usize = 64;
/// An input of 1 to any layer.
pub const ACTIVATION_ONE: f32 = 512.0;
/// The bits dropped from the accumulator's sums of features, and from its sums of squares.
pub const INPUT_SHIFTS: [u32; 2] = [1, 12];
/// What a move's logit is made from: its point's features, and the sums of its lines and its blocks.
pub const POLICY_INPUTS: usize = 3 * WIDTH;
/// The bits dropped from the policy's weights of those sums, which are larger than features.
pub const POOLED_SHIFT: u32 = 3;
/// A layer's weight of 1 is two to this power.
pub const WEIGHT_BITS: u32 = 11;
/// The score that multiplies the odds of winning by e.
pub const ODDS_SCALE: f32 = 300.0;
/// The [`NetworkEval::uncertainty`] of an ordinary position.
pub const USUAL_UNCERTAINTY: i32 = 150;

const FORMAT_VERSION: u32 = 4;
const INPUT_VECTORS: usize = TOTALS / WORDS;
pub(super) const POLICY_VECTORS: usize = POLICY_INPUTS / WORDS;
const HIDDEN_VECTORS: usize = HIDDEN / WORDS;

/// Three one-hot inputs for what the stones do not show, each a number below [`EXTRA_INPUTS`].
pub type ExtraInputs = [u8; 3];

/// The activations of the first layer.
pub(super) type FirstLayer = [i16; HIDDEN];

/// What the network makes of a position, in score units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NetworkEval {
    /// The mover's score.
    pub score: i32,
    /// By how much a search is expected to correct that score, up or down.
    pub uncertainty: i32,
}

/// The weights above the features. Their channels are the mover's first.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub struct Head {
    /// What each extra input adds to the first layer's sums.
    pub extra: [[[i32; WORDS]; HIDDEN_VECTORS]; EXTRA_INPUTS],
    /// From the accumulator to the first layer.
    pub first: Dense<INPUT_VECTORS, HIDDEN_VECTORS>,
    /// From the first layer to the second.
    pub second: Dense<HIDDEN_VECTORS, HIDDEN_VECTORS>,
    /// From the second layer to the logarithm of the odds.
    pub value: [i16; HIDDEN],
    /// From the second layer to the mean error of that logarithm, less [`USUAL_UNCERTAINTY`].
    pub uncertainty: [i16; HIDDEN],
    /// From the first layer to the weights of the [`POLICY_INPUTS`].
    pub policy: Dense<HIDDEN_VECTORS, POLICY_VECTORS>,
}

#[inline(always)]
fn relu<I: Vectors>(isa: I, mut units: [I::Vector; HIDDEN_VECTORS]) -> [I::Vector; HIDDEN_VECTORS] {
    for units in &mut units {
        *units = isa.max_i16(*units, isa.zero());
    }
    units
}

#[inline(always)]
fn in_score_units(log_odds: i32) -> i32 {
    (i64::from(log_odds) * ODDS_SCALE as i64 / ((ACTIVATION_ONE as i64) << WEIGHT_BITS)) as i32
}

impl Head {
    /// The evaluation, and the first layer for [`Head::policy_weights`].
    #[inline(always)]
    pub(super) fn evaluate(
        &self,
        isa: impl Vectors,
        accumulator: &Accumulator,
        mover: Player,
        extra: ExtraInputs,
    ) -> (NetworkEval, FirstLayer) {
        let mut inputs = [isa.zero(); INPUT_VECTORS];
        for (at, input) in inputs.iter_mut().enumerate() {
            let (first, shift) = (2 * (at ^ (2 * mover.index())), INPUT_SHIFTS[at % 2]);
            let (low, high) = (isa.load(accumulator, first), isa.load(accumulator, first + 1));
            *input =
                isa.narrow_i32([isa.shift_right_i32(low, shift), isa.shift_right_i32(high, shift)]);
        }
        let mut biases = self.first.biases;
        for at in 0..2 * HIDDEN_VECTORS {
            let mut sums = isa.load(&biases, at);
            for input in extra {
                sums = isa.add_i32(sums, isa.load(&self.extra[usize::from(input)], at));
            }
            isa.store(&mut biases, at, sums);
        }
        let first = relu(isa, self.first.forward_from(isa, &biases, inputs, WEIGHT_BITS));
        let second = relu(isa, self.second.forward(isa, first, WEIGHT_BITS));
        let score = in_score_units(dot(isa, second, bytemuck::cast(self.value)));
        let excess = in_score_units(dot(isa, second, bytemuck::cast(self.uncertainty)));
        (NetworkEval { score, uncertainty: USUAL_UNCERTAINTY + excess }, bytemuck::cast(first))
    }

    /// The weight of each of the [`POLICY_INPUTS`].
    #[inline(always)]
    pub(super) fn policy_weights<I: Vectors>(
        &self,
        isa: I,
        first: FirstLayer,
        mover: Player,
    ) -> [I::Vector; POLICY_VECTORS] {
        let outputs = self.policy.forward(isa, bytemuck::cast(first), WEIGHT_BITS);
        let mut weights = outputs;
        for (at, weights) in weights.iter_mut().enumerate() {
            let shift = if at < WIDTH / WORDS { 0 } else { POOLED_SHIFT };
            *weights = isa.shift_right_i16(outputs[at ^ mover.index()], shift);
        }
        weights
    }
}

/// The weights, laid out for play, with the search's parameters.
#[derive(Clone)]
pub struct Network {
    rows: Arc<[PatternRow; PointPatterns::LIMIT]>,
    /// The layers above the features.
    pub head: Box<Head>,
    /// What the search uses with this network.
    pub params: SearchParams,
}

impl Network {
    /// The network with a row for each [`Pattern::class`], as the first player sees it.
    pub fn new(rows: &[[i8; CHANNELS]], head: Box<Head>, params: SearchParams) -> Self {
        let both = |pattern: Pattern| {
            bytemuck::cast([rows[pattern.class()], rows[pattern.recoloured().class()]])
        };
        let padded = Pattern::all().map(both).chain(std::iter::repeat(PatternRow::zeroed()));
        let rows: Arc<[_]> = padded.take(PointPatterns::LIMIT).collect();
        Self { rows: rows.try_into().expect("the length was just set"), head, params }
    }

    /// The rows that [`Network::new`] was given.
    pub fn class_rows(&self) -> Vec<[i8; CHANNELS]> {
        let mut rows = vec![[0; CHANNELS]; Pattern::CLASSES];
        for (pattern, row) in Pattern::all().zip(&*self.rows) {
            rows[pattern.class()].copy_from_slice(&row.0[..CHANNELS]);
        }
        rows
    }

    /// The network that a game is built with.
    ///
    /// # Panics
    /// If the bytes are not a network, which any test of that game shows.
    pub fn embedded(kind: [u8; 8], bytes: &[u8]) -> Arc<Self> {
        Arc::new(Self::from_bytes(kind, bytes).expect("the embedded file is valid"))
    }

    /// Reads what [`Network::to_bytes`] wrote.
    pub fn from_bytes(kind: [u8; 8], bytes: &[u8]) -> Result<Self, FormatError> {
        let mut reader = WeightsReader::new(BinaryFormat { kind, version: FORMAT_VERSION }, bytes)?;
        let (mut rows, mut params) = (vec![[0; CHANNELS]; Pattern::CLASSES], SearchParams::UNTUNED);
        let mut head = bytemuck::zeroed_box::<Head>();
        reader.read(rows.as_flattened_mut())?;
        reader.read(head.extra.as_flattened_mut().as_flattened_mut())?;
        (head.first, head.second) = (Dense::read(&mut reader)?, Dense::read(&mut reader)?);
        reader.read(&mut head.value)?;
        reader.read(&mut head.uncertainty)?;
        head.policy = Dense::read(&mut reader)?;
        reader.read(params.values_mut())?;
        reader.finish()?;
        params.is_valid().then(|| Self::new(&rows, head, params)).ok_or(FormatError::Range)
    }

    /// The weights file of the game that `kind` names.
    pub fn to_bytes(&self, kind: [u8; 8]) -> Vec<u8> {
        let mut writer = WeightsWriter::default();
        writer.write(self.class_rows().as_flattened());
        writer.write(self.head.extra.as_flattened().as_flattened());
        self.head.first.write(&mut writer);
        self.head.second.write(&mut writer);
        writer.write(&self.head.value);
        writer.write(&self.head.uncertainty);
        self.head.policy.write(&mut writer);
        writer.write(self.params.values());
        writer.finish(BinaryFormat { kind, version: FORMAT_VERSION })
    }

    /// The row of each pattern.
    #[inline(always)]
    pub fn rows(&self) -> PatternRows<'_> {
        PatternRows(&self.rows)
    }
}
