//! The evaluation: a guess at the final margin, in hundredths of a disc.

use plyforge_core::{Score, Unit, Valued};

use crate::bitboard::{CORNERS, Discs, EDGES, Kernels, SQUARES, count, neighbours};
use crate::rules::Reversi;

impl Valued for Reversi {
    const UNIT: Unit = Unit::Margin("disc");

    fn odds_scale(&self) -> f64 {
        // The fewer squares are left, the surer a lead is.
        f64::from(250 + 10 * count(self.discs.empty()))
    }

    fn value_ceiling(&self) -> i32 {
        SQUARES
    }

    fn final_value(&self) -> i32 {
        self.discs.final_margin()
    }
}

const MOVE: i32 = 100;
const CORNER: i32 = 800;
const X_SQUARE: i32 = -500;
const C_SQUARE: i32 = -150;

/// The mover's prospects. `moves` are the squares that it can play.
#[inline(always)]
pub fn evaluate(isa: impl Kernels, discs: Discs, moves: u64) -> i32 {
    let lead = |squares: u64| count(discs.own & squares) - count(discs.enemy & squares);
    let risky = neighbours(discs.empty() & CORNERS);
    let sum = MOVE * (count(moves) - count(isa.moves(discs.passed())))
        + CORNER * lead(CORNERS)
        + X_SQUARE * lead(risky & !EDGES)
        + C_SQUARE * lead(risky & EDGES);
    sum.clamp(-SQUARES * Score::PER_UNIT, SQUARES * Score::PER_UNIT)
}
