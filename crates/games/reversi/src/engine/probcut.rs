//! The error model of Multi-ProbCut (Buro): how far a shallow search differs from a deep one.
//!
//! A deep search is pruned when a shallow one clears its window by enough of those errors.

use crate::rules::bitboard::SQUARES;

/// The standard deviations by which a shallow result must clear the window in the midgame.
const MIDGAME_SIGMAS: f64 = 1.15;
/// From this depth on a shallow search predicts the deep one. Below it, the static evaluation does.
pub const MIN_PROBCUT_DEPTH: i32 = 4;
/// With so many empty squares the static evaluation predicts the rest of the game.
const STATIC_EVAL_EMPTIES: i32 = 8;
const SIZES: usize = SQUARES as usize + 1;
/// No margin need be wider than all values are.
const MAX_MARGIN: f64 = 13_000.0;

/// What `train reversi` measures of the search. Errors and scales are in hundredths of a disc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration {
    /// The weights of [`Calibration::midgame_terms`] in the logarithm of the error.
    pub midgame: [f64; 5],
    /// The weights of [`Calibration::endgame_terms`] in the logarithm of the error.
    pub endgame: [f64; 3],
    /// The weights of [`Calibration::odds_terms`] in the logarithm of the value at which the odds
    /// of winning are e to 1.
    pub odds: [f64; 3],
}

impl Calibration {
    /// With no weight larger than this, every modelled quantity is finite and above zero.
    pub const MAX_WEIGHT: f64 = 40.0;
    /// Errors so large that nothing is pruned.
    pub const NO_PRUNING: Self = Self {
        midgame: [10.0, 0.0, 0.0, 0.0, 0.0],
        endgame: [10.0, 0.0, 0.0],
        odds: [10.0, 0.0, 0.0],
    };

    /// What the difference between the values at two depths depends on.
    pub fn midgame_terms(empties: i32, shallow: i32, deep: i32) -> [f64; 5] {
        let stage = f64::from(empties) / 30.0;
        [1.0, stage, stage * stage, f64::from(shallow + 1).ln(), f64::from(deep - shallow).ln()]
    }

    /// What the difference between the value at a depth and the exact one depends on.
    pub fn endgame_terms(empties: i32, shallow: i32) -> [f64; 3] {
        [1.0, f64::from(empties).ln(), f64::from(shallow) / f64::from(empties)]
    }

    /// What the odds of a lead depend on: the squares left, unless the search saw them filled.
    pub fn odds_terms(empties: i32, is_to_the_end: bool) -> [f64; 3] {
        if is_to_the_end { [1.0, 0.0, 1.0] } else { [1.0, f64::from(empties) / 30.0, 0.0] }
    }

    /// The quantity whose logarithm is the weighted sum of the terms.
    pub fn model<const N: usize>(weights: [f64; N], terms: [f64; N]) -> f64 {
        weights.iter().zip(terms).map(|(weight, term)| weight * term).sum::<f64>().exp()
    }

    pub(crate) fn odds_scale(&self, empties: i32, is_to_the_end: bool) -> f64 {
        Self::model(self.odds, Self::odds_terms(empties, is_to_the_end))
    }
}

/// The selectivity level of an endgame search: the higher, the less it prunes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Selectivity(pub u8);

/// For each selective level, the tenths of a standard deviation that a cut needs, and the share
/// of normal errors that are smaller.
const LEVELS: [(i32, f64); 4] = [(11, 0.73), (15, 0.87), (20, 0.95), (26, 0.99)];

impl Selectivity {
    pub const MOST_SELECTIVE: Self = Self(0);
    /// Nothing is pruned, so results are proofs.
    pub const EXACT: Self = Self(LEVELS.len() as u8);

    /// The levels below [`Selectivity::EXACT`], rising.
    pub fn selective() -> impl Iterator<Item = Self> {
        (0..Self::EXACT.0).map(Self)
    }

    pub fn confidence(self) -> f64 {
        LEVELS[usize::from(self.0)].1
    }
}

/// The depth of the shallow search that predicts one of `depth`. It has the same parity, as odd
/// depths are optimistic.
#[inline(always)]
pub fn midgame_probcut_depth(depth: i32) -> i32 {
    if depth < MIN_PROBCUT_DEPTH { 0 } else { depth / 4 * 2 + depth % 2 }
}

/// The depth of the shallow search that predicts the rest of the game.
#[inline(always)]
pub fn endgame_probcut_depth(empties: i32) -> i32 {
    (empties - STATIC_EVAL_EMPTIES).max(0) / 4 * 2
}

/// The model worked out for every case, in hundredths of a disc.
pub struct ProbCutMargins {
    /// By empty squares and depth.
    midgame: [[i16; SIZES]; SIZES],
    /// One standard deviation, by empty squares.
    endgame: [i16; SIZES],
}

impl ProbCutMargins {
    pub fn new(calibration: &Calibration) -> Self {
        let mut margins = Self { midgame: [[0; SIZES]; SIZES], endgame: [0; SIZES] };
        for empties in 1..=SQUARES {
            let terms = Calibration::endgame_terms(empties, endgame_probcut_depth(empties));
            margins.endgame[empties as usize] =
                Calibration::model(calibration.endgame, terms).min(MAX_MARGIN) as i16;
            for depth in 1..=empties {
                let terms =
                    Calibration::midgame_terms(empties, midgame_probcut_depth(depth), depth);
                let margin = MIDGAME_SIGMAS * Calibration::model(calibration.midgame, terms);
                margins.midgame[empties as usize][depth as usize] = margin.min(MAX_MARGIN) as i16;
            }
        }
        margins
    }

    /// The margin of a search that is no deeper than the game is long.
    #[inline(always)]
    pub fn midgame(&self, empties: i32, depth: i32) -> i32 {
        self.midgame[empties as usize][depth as usize].into()
    }

    /// The margin at a selective level.
    #[inline(always)]
    pub fn endgame(&self, empties: i32, selectivity: Selectivity) -> i32 {
        i32::from(self.endgame[empties as usize]) * LEVELS[usize::from(selectivity.0)].0 / 10
    }
}
