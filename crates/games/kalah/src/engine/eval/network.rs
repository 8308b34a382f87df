//! The learned weights, and the inputs that a position gives them.
//!
//! There is a network for each family of rule sets. Each has one hidden layer of rectified units,
//! and its output is the mover's margin from the stones in play. A pit is known by its distance from
//! its store, so one network serves several widths.

use std::array::from_fn;

use plyforge_search::framing::{BinaryFormat, FormatError};

use super::largest_prey;
use crate::rules::{Capture, Kalah, MAX_PITS, Rules, Sowing};

/// The hidden units of a network.
pub const HIDDEN: usize = 32;
/// The inputs that are counts: for each side, the stones that its pits would keep, store and give
/// away when sown, and its largest prey.
pub const COUNTS: usize = 8;
/// The most inputs that are switched on: one for each pit, one for each prey, one for the rules.
pub const MAX_SWITCHES: usize = 2 * MAX_PITS + 3;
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
/// Larger prey than this is told apart by its count alone.
const PREY_SIZES: usize = 16;

/// One input's weight on each hidden unit, or each unit's weight on the output.
pub type Weights = [f32; HIDDEN];

/// The weights of all the networks.
#[derive(Clone, Debug, PartialEq)]
pub struct Networks(pub Vec<Weights>);

impl Networks {
    /// The length of the list of weights.
    pub const LEN: usize = VARIANTS * (Family::len(WIDTHS[0]) + Family::len(WIDTHS[1]));

    /// The form in which they are embedded.
    pub fn to_bytes(&self) -> Vec<u8> {
        let stored = |weight: &f32| ((weight * STORED_SCALE).round() as i16).to_le_bytes();
        FORMAT.encode(&self.0.iter().flatten().flat_map(stored).collect::<Vec<_>>())
    }

    /// Reads what [`Networks::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let bytes = FORMAT.decode(bytes)?;
        if bytes.len() != Self::LEN * HIDDEN * size_of::<i16>() {
            return Err(FormatError::Length);
        }
        let weight = |pair| f32::from(i16::from_le_bytes(pair)) / STORED_SCALE;
        let lines = bytes.as_chunks().0.as_chunks::<HIDDEN>().0;
        Ok(Self(lines.iter().map(|line| line.map(weight)).collect()))
    }
}

/// A position as its network sees it. Places are in the list of [`Networks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inputs {
    /// The place of the output's weights. Those of the counts follow it.
    pub output: u16,
    /// The inputs that are counts, in stones.
    pub counts: [u16; COUNTS],
    /// The places of the inputs that are switched on, padded with zeros.
    pub switches: [u16; MAX_SWITCHES],
}

impl Inputs {
    /// The inputs of an unfinished position.
    pub fn of(position: &Kalah) -> Self {
        let (rules, rows) = (position.rules, &position.rows);
        let family = Family::of(rules);
        let (mut counts, mut switches) = ([0; COUNTS], [0; MAX_SWITCHES]);
        let mut free = switches.iter_mut();
        let mut add = |term: Term| {
            free.next().into_iter().for_each(|switch| *switch = term.switch as u16);
            counts = from_fn(|count| counts[count] + term.counts[count]);
        };
        add(family.bias());
        for (side, rows) in [*rows, rows.turned()].iter().enumerate() {
            add(family.prey(side, largest_prey(rules, &rows.own, &rows.other)));
            (0..rules.pits.into()).for_each(|pit| add(family.pit(side, pit, rows.own[pit])));
        }
        Self { output: family.output as u16, counts, switches }
    }
}

/// What one feature of a position adds to the inputs.
pub(super) struct Term {
    pub switch: usize,
    pub counts: [u16; COUNTS],
}

/// Where a rule set's inputs have their weights. Side 0 is the mover's.
pub(super) struct Family {
    rules: Rules,
    width: usize,
    pub output: usize,
}

impl Family {
    const BIASES: usize = 1 + COUNTS;
    const PREY: usize = Self::BIASES + 2 * MAX_PITS;
    const PITS: usize = Self::PREY + 2 * PREY_SIZES;

    /// A pit's stones count by where the last one falls, and by whether they make a lap first.
    const fn pit_sizes(width: usize) -> usize {
        2 * (2 * width + 1)
    }

    const fn len(width: usize) -> usize {
        Self::PITS + 2 * width * Self::pit_sizes(width)
    }

    pub fn of(rules: Rules) -> Self {
        let variant = match (rules.sowing, rules.capture) {
            (Sowing::Single, Capture::Standard | Capture::Empty) => 0,
            (Sowing::Single, Capture::None) => 1,
            (Sowing::Avalanche, _) => 2,
        };
        let is_wide = usize::from(usize::from(rules.pits) > WIDTHS[0]);
        let output = variant * (Networks::LEN / VARIANTS) + is_wide * Self::len(WIDTHS[0]);
        Self { rules, width: WIDTHS[is_wide], output }
    }

    pub fn bias(&self) -> Term {
        let Rules { pits, capture, .. } = self.rules;
        let place = 2 * (usize::from(pits) - 1) + usize::from(capture == Capture::Empty);
        Term { switch: self.output + Self::BIASES + place, counts: [0; COUNTS] }
    }

    pub fn prey(&self, side: usize, stones: u16) -> Term {
        let place = side * PREY_SIZES + usize::from(stones).min(PREY_SIZES - 1);
        Term { switch: self.output + Self::PREY + place, counts: on_side(side, [0, 0, 0, stones]) }
    }

    pub fn pit(&self, side: usize, pit: usize, stones: u16) -> Term {
        let (pits, cycle) = (u16::from(self.rules.pits), self.rules.cycle());
        let (distance, laps, rest) = (pits - pit as u16, stones / cycle, stones % cycle);
        let stored = laps + u16::from(rest >= distance);
        let given = laps * pits + rest.saturating_sub(distance).min(pits);
        let size = 2 * usize::from(rest) + usize::from(laps > 0);
        let place = (side * self.width + usize::from(distance) - 1) * Self::pit_sizes(self.width);
        Term {
            switch: self.output + Self::PITS + place + size,
            counts: on_side(side, [stones - stored - given, stored, given, 0]),
        }
    }
}

fn on_side(side: usize, counts: [u16; COUNTS / 2]) -> [u16; COUNTS] {
    from_fn(|at| if at / counts.len() == side { counts[at % counts.len()] } else { 0 })
}
