//! The learned weights, and the inputs that a position gives them.
//!
//! There is a network for each family of rule sets. Each has one hidden layer of ReLU units, and
//! its output is the mover's margin from the stones in play. A pit is known by its distance from
//! its store, so one network serves several widths.

use std::array::from_fn;

use plyforge_nnue::{WeightsReader, WeightsWriter};
use plyforge_search::framing::{BinaryFormat, FormatError};

use super::captures::largest_capture;
use crate::rules::{CaptureRule, Kalah, KalahRules, MAX_PITS, SowingRule};

/// The hidden units of a network.
pub const HIDDEN: usize = 32;
/// The inputs that are counts: for each side, the stones that its pits would keep, store and give
/// away when sown, and its largest capture.
pub const COUNTS: usize = 8;
/// The most one-hot inputs: one for each pit, one for each side's largest capture, one for the
/// rules.
pub const MAX_ONE_HOT: usize = 2 * MAX_PITS + 3;
/// What each stone adds to a count's input.
pub const STONE_INPUT: f32 = 0.125;
/// No weight is larger than this, so that no sum of them overflows.
pub const MAX_WEIGHT: f32 = 3.9;

const FORMAT: BinaryFormat = BinaryFormat { kind: *b"KALAHNET", version: 1 };
/// Stored weights are whole multiples of one part in this.
const STORED_SCALE: f32 = 1024.0;
/// The most pits a side of the narrow networks and of the wide ones.
const WIDTHS: [usize; 2] = [6, MAX_PITS];
/// Capturing, not capturing, and avalanches.
const VARIANTS: usize = 3;
/// A larger capture than this is told apart by its count alone.
const CAPTURE_SIZES: usize = 16;

/// One input's weight on each hidden unit, or each unit's weight on the output.
pub type UnitWeights = [f32; HIDDEN];

/// The weights of all the networks.
#[derive(Clone, Debug, PartialEq)]
pub struct Networks(pub Vec<UnitWeights>);

impl Networks {
    /// The length of the list of weights.
    pub const LEN: usize =
        VARIANTS * (NetworkLayout::len(WIDTHS[0]) + NetworkLayout::len(WIDTHS[1]));

    /// The form in which they are embedded.
    pub fn to_bytes(&self) -> Vec<u8> {
        let stored = |weights: &UnitWeights| weights.map(|it| (it * STORED_SCALE).round() as i16);
        let mut writer = WeightsWriter::default();
        self.0.iter().for_each(|weights| writer.write(&stored(weights)));
        writer.finish(FORMAT)
    }

    /// Reads what [`Networks::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let (mut reader, mut stored) =
            (WeightsReader::new(FORMAT, bytes)?, vec![[0; HIDDEN]; Self::LEN]);
        reader.read::<i16>(stored.as_flattened_mut())?;
        reader.finish()?;
        Ok(Self(
            stored.iter().map(|it| it.map(|weight| f32::from(weight) / STORED_SCALE)).collect(),
        ))
    }
}

/// A position as its network sees it. Indices are into the list of [`Networks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inputs {
    /// The index of the output's weights. Those of the counts follow it.
    pub output: u16,
    /// The inputs that are counts, in stones.
    pub counts: [u16; COUNTS],
    /// The indices of the one-hot inputs, padded with zeros.
    pub one_hot: [u16; MAX_ONE_HOT],
}

impl Inputs {
    /// The inputs of an unfinished position.
    pub fn of(position: &Kalah) -> Self {
        let (rules, rows) = (position.rules, &position.rows);
        let layout = NetworkLayout::of(rules);
        let (mut counts, mut one_hot) = ([0; COUNTS], [0; MAX_ONE_HOT]);
        let mut free = one_hot.iter_mut();
        let mut add = |feature: Feature| {
            free.next().into_iter().for_each(|index| *index = feature.index as u16);
            counts = from_fn(|count| counts[count] + feature.counts[count]);
        };
        add(layout.bias());
        for (side, rows) in [*rows, rows.swapped()].iter().enumerate() {
            add(layout.capture(side, largest_capture(rules, &rows.own, &rows.other)));
            (0..rules.pits.into()).for_each(|pit| add(layout.pit(side, pit, rows.own[pit])));
        }
        Self { output: layout.output as u16, counts, one_hot }
    }
}

/// What one feature of a position adds to the inputs.
pub(super) struct Feature {
    pub index: usize,
    pub counts: [u16; COUNTS],
}

/// Where a rule set's inputs have their weights. Side 0 is the mover's.
pub(super) struct NetworkLayout {
    rules: KalahRules,
    width: usize,
    pub output: usize,
}

impl NetworkLayout {
    const BIASES: usize = 1 + COUNTS;
    const CAPTURES: usize = Self::BIASES + 2 * MAX_PITS;
    const PITS: usize = Self::CAPTURES + 2 * CAPTURE_SIZES;

    /// A pit's stones count by where the last one falls, and by whether they make a lap first.
    const fn pit_sizes(width: usize) -> usize {
        2 * (2 * width + 1)
    }

    const fn len(width: usize) -> usize {
        Self::PITS + 2 * width * Self::pit_sizes(width)
    }

    pub fn of(rules: KalahRules) -> Self {
        let variant = match (rules.sowing, rules.capture) {
            (SowingRule::Single, CaptureRule::Standard | CaptureRule::Empty) => 0,
            (SowingRule::Single, CaptureRule::None) => 1,
            (SowingRule::Avalanche, _) => 2,
        };
        let is_wide = usize::from(usize::from(rules.pits) > WIDTHS[0]);
        let output = variant * (Networks::LEN / VARIANTS) + is_wide * Self::len(WIDTHS[0]);
        Self { rules, width: WIDTHS[is_wide], output }
    }

    pub fn bias(&self) -> Feature {
        let KalahRules { pits, capture, .. } = self.rules;
        let offset = 2 * (usize::from(pits) - 1) + usize::from(capture == CaptureRule::Empty);
        Feature { index: self.output + Self::BIASES + offset, counts: [0; COUNTS] }
    }

    pub fn capture(&self, side: usize, stones: u16) -> Feature {
        let offset = side * CAPTURE_SIZES + usize::from(stones).min(CAPTURE_SIZES - 1);
        Feature {
            index: self.output + Self::CAPTURES + offset,
            counts: on_side(side, [0, 0, 0, stones]),
        }
    }

    pub fn pit(&self, side: usize, pit: usize, stones: u16) -> Feature {
        let (pits, cycle) = (u16::from(self.rules.pits), self.rules.cycle());
        let (distance, laps, rest) = (pits - pit as u16, stones / cycle, stones % cycle);
        let stored = laps + u16::from(rest >= distance);
        let given = laps * pits + rest.saturating_sub(distance).min(pits);
        let size = 2 * usize::from(rest) + usize::from(laps > 0);
        let offset = (side * self.width + usize::from(distance) - 1) * Self::pit_sizes(self.width);
        Feature {
            index: self.output + Self::PITS + offset + size,
            counts: on_side(side, [stones - stored - given, stored, given, 0]),
        }
    }
}

fn on_side(side: usize, counts: [u16; COUNTS / 2]) -> [u16; COUNTS] {
    from_fn(|at| if at / counts.len() == side { counts[at % counts.len()] } else { 0 })
}
