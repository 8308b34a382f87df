//! The evaluation: a guess at the final margin, in hundredths of a disc.

use plyforge_core::{Score, Unit, Valued};

use crate::bitboard::{
    CORNERS, Discs, EDGES, Kernels, SQUARES, along_edges, count, neighbours, odd_quadrants,
};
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

const TERMS: usize = 16;
/// The numbers of empty squares at which the weights are given. Between them they are blended.
const PHASES: [i32; 4] = [4, 14, 26, 44];

/// Hundredths of a disc for each of [`terms`], at each of [`PHASES`]. They are set by hand: room to
/// move and corners count early, and parity and discs that will stay count late.
#[rustfmt::skip]
const WEIGHTS: [[i32; PHASES.len()]; TERMS] = [
    [ 100,  200,  100,     0], // having the last move, if nobody passes
    [  30,   40,   15,    10], // mobility
    [   0,   15,   35,    25], // mobility away from the empty corners
    [ 100,   20,    0,     0], // moves into odd quadrants
    [ 350,  500,  300,   100], // holes that only one side can fill
    [ 250,  550,  800,   800], // corners open to the mover
    [-100, -300, -400,  -400], // corners open to the enemy
    [   0,    0,   30,    20], // potential mobility
    [ -40,  -70,  -80,   -60], // frontier discs
    [  50,  550, 1200,  1300], // corners
    [   0, -200, -600, -1000], // X-squares beside an empty corner
    [   0,    0,  -50,  -100], // C-squares beside an empty corner
    [   0, -300, -300,  -300], // those of them with no friend behind
    [   0,    0, -100,   -50], // gaps on an edge that invite a wedge
    [ -50,  -50,   30,    50], // edge discs
    [ 120,  120,  100,   100], // stable discs
];

static WEIGHTS_BY_EMPTIES: [[i32; TERMS]; 65] = {
    let mut table = [[0; TERMS]; 65];
    let mut index = 0;
    while index < 65 * TERMS {
        table[index / TERMS][index % TERMS] = blend(WEIGHTS[index % TERMS], (index / TERMS) as i32);
        index += 1;
    }
    table
};

const fn blend(weights: [i32; PHASES.len()], empties: i32) -> i32 {
    let mut phase = 0;
    while phase + 1 < PHASES.len() && empties > PHASES[phase + 1] {
        phase += 1;
    }
    if empties <= PHASES[0] || phase + 1 == PHASES.len() {
        return weights[phase];
    }
    let (gone, span) = (empties - PHASES[phase], PHASES[phase + 1] - PHASES[phase]);
    weights[phase] + (weights[phase + 1] - weights[phase]) * gone / span
}

/// Ten times the root of a number of moves: the first few matter most.
static FREEDOM: [u8; 65] = {
    let (mut table, mut moves) = ([0; 65], 0);
    while moves < table.len() {
        table[moves] = (100 * moves).isqrt() as u8;
        moves += 1;
    }
    table
};

/// What the evaluation weighs, in the order of [`WEIGHTS`]. Most are the mover's lead in something.
#[inline(always)]
fn terms(isa: impl Kernels, discs: Discs, moves: u64) -> [i32; TERMS] {
    let (Discs { own, enemy }, empty) = (discs, discs.empty());
    let replies = isa.moves(discs.passed());
    // Until a corner is taken hardly any disc is stable, and looking is the dearest part of this.
    let stable =
        if empty & CORNERS == CORNERS { 0 } else { isa.stable(discs) | isa.stable(discs.passed()) };
    let (open_corners, frontier) = (empty & CORNERS, neighbours(empty));
    let risky = neighbours(open_corners);
    let lone = own & along_edges(open_corners, !own) | enemy & along_edges(open_corners, !enemy);

    let lead = |squares: u64| count(own & squares) - count(enemy & squares);
    let access = |squares: u64| count(moves & squares) - count(replies & squares);
    let freedom = |squares: u64| {
        let of = |moves: u64| i32::from(FREEDOM[count(moves & squares) as usize]);
        of(moves) - of(replies)
    };
    [
        count(empty) % 2 * 2 - 1,
        freedom(u64::MAX),
        freedom(!risky),
        access(odd_quadrants(empty)),
        access(!neighbours(empty)),
        count(moves & CORNERS),
        count(replies & CORNERS),
        count(empty & neighbours(enemy)) - count(empty & neighbours(own)),
        lead(frontier),
        lead(CORNERS),
        lead(risky & !EDGES),
        lead(risky & EDGES),
        lead(lone),
        count(empty & along_edges(own, own)) - count(empty & along_edges(enemy, enemy)),
        lead(EDGES),
        lead(stable),
    ]
}

/// The mover's prospects. `moves` are the squares that it can play.
#[inline(always)]
pub fn evaluate(isa: impl Kernels, discs: Discs, moves: u64) -> i32 {
    /// Only a finished game reaches the greatest margin.
    const CEILING: i32 = (SQUARES - 1) * Score::PER_UNIT;
    let (terms, weights) =
        (terms(isa, discs, moves), &WEIGHTS_BY_EMPTIES[count(discs.empty()) as usize]);
    let mut sum = 0;
    for index in 0..TERMS {
        sum += terms[index] * weights[index];
    }
    sum.clamp(-CEILING, CEILING)
}

#[cfg(test)]
mod tests {
    use plyforge_core::simd::Scalar;

    use super::*;
    use crate::bitboard::Squares;

    /// These two mirrors generate all eight symmetries.
    #[test]
    fn every_term_is_the_same_in_a_mirror() {
        let transpose = |set| Squares(set).map(|square| 1 << (square % 8 * 8 + square / 8)).sum();
        let terms_of = |discs| terms(Scalar, discs, Scalar.moves(discs));
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..2_000 {
            let (occupied, own) = (rng.u64(..) | rng.u64(..), rng.u64(..));
            let discs = Discs { own: occupied & own, enemy: occupied & !own };
            for mirror in [u64::swap_bytes, transpose] {
                let image = Discs { own: mirror(discs.own), enemy: mirror(discs.enemy) };
                assert_eq!(terms_of(image), terms_of(discs), "{discs:x?}");
            }
        }
    }
}
