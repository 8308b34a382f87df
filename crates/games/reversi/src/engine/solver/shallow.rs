//! The search near the end: ordered by the enemy's mobility, and then by parity alone.

use super::cache::{Cache, Entry};
use super::last::last_three;
use super::{NO_VALUE, stability_cutoff};
use crate::engine::kernels::Kernels;
use crate::engine::search::{Child, Children};
use crate::rules::bitboard::{
    CORNERS, Discs, Squares, count, neighbours, odd_quadrants, prefer, quadrant, touching,
};

/// The most empty squares that the solver leaves to this search.
pub const MAX_EMPTIES: i32 = 11;
/// With this many or fewer, counting the enemy's moves costs more than it saves.
const PARITY_EMPTIES: i32 = 5;

// What a move costs in the order of trial, in sixteenths of a reply that it allows.
const REPLY_COST: i32 = 16;
const CORNER_REPLY_COST: i32 = 16;
/// For each empty square beside the mover's discs, where the enemy may be able to play later.
const OPENING_COST: i32 = 4;
/// For each of: a corner, a square in an odd quadrant, a hole of one square.
const GOOD_SQUARE_COST: i32 = -8;
/// Less than any other move can cost.
const HINT_COST: i32 = -1000;

/// A search too short to need stopping.
pub struct Shallow<'a, I> {
    isa: I,
    cache: &'a mut Cache,
    pub nodes: u64,
}

impl<'a, I: Kernels> Shallow<'a, I> {
    pub fn new(isa: I, cache: &'a mut Cache) -> Self {
        Self { isa, cache, nodes: 0 }
    }

    /// Searches a position in which the mover can play `moves`.
    #[inline(always)]
    pub fn search(&mut self, discs: Discs, moves: u64, bar: i32) -> i32 {
        self.isa.enter(
            #[inline(always)]
            move || self.by_mobility(discs, moves, bar),
        )
    }

    #[inline(always)]
    fn by_mobility(&mut self, discs: Discs, moves: u64, bar: i32) -> i32 {
        let (isa, empties) = (self.isa, count(discs.empty()));
        self.nodes += 1;
        if moves == 0 {
            return match isa.moves(discs.passed()) {
                0 => discs.final_margin(),
                replies => -self.search(discs.passed(), replies, -bar),
            };
        }
        if let Some(ceiling) = stability_cutoff(isa, discs, empties, bar) {
            return ceiling;
        }
        let known = self.cache.get(discs);
        if i32::from(known.lower) > bar {
            return known.lower.into();
        } else if i32::from(known.upper) < bar {
            return known.upper.into();
        }

        let odd = odd_quadrants(discs.empty());
        let is_last_stage = empties == PARITY_EMPTIES + 1;
        let mut children = Children::<{ MAX_EMPTIES as usize }>::new();
        for square in Squares(moves) {
            let child = Child::new(isa, discs, square);
            if !is_last_stage {
                self.cache.prefetch(child.discs);
            }
            let cost =
                if square == known.hint.into() { HINT_COST } else { quick_cost(&child, odd) };
            children.push(Child { cost, ..child });
        }
        let mut best = NO_VALUE;
        while let Some(child) = children.pop() {
            let value = if is_last_stage {
                -self.last_five(child.discs, child.moves, odd ^ quadrant(child.square()), -bar)
            } else {
                -self.search(child.discs, child.moves, -bar)
            };
            if value > bar {
                self.cache.put(Entry { lower: value as i8, hint: child.square, ..known });
                return value;
            }
            best = best.max(value);
        }
        self.cache.put(Entry { upper: best as i8, ..known });
        best
    }

    #[inline(always)]
    fn last_five(&mut self, discs: Discs, moves: u64, odd: u64, bar: i32) -> i32 {
        let (isa, mut nodes) = (self.isa, 0);
        let value = by_parity(
            isa,
            discs,
            moves,
            odd,
            bar,
            &mut nodes,
            #[inline(always)]
            |discs, odd, bar, nodes| last_four(isa, discs, odd, bar, nodes),
        );
        self.nodes += nodes;
        value
    }
}

#[inline(always)]
fn last_four(isa: impl Kernels, discs: Discs, odd: u64, bar: i32, nodes: &mut u64) -> i32 {
    by_parity(
        isa,
        discs,
        isa.moves(discs),
        odd,
        bar,
        nodes,
        #[inline(always)]
        |discs, odd, bar, nodes| last_three(isa, discs, odd, bar, nodes),
    )
}

/// Tries the moves into `odd` quadrants first: there the mover can hope for the last move.
/// `below` searches what they lead to. Inlined, it makes one loop for each number of empty squares.
#[inline(always)]
fn by_parity(
    isa: impl Kernels,
    mut discs: Discs,
    mut moves: u64,
    odd: u64,
    mut bar: i32,
    nodes: &mut u64,
    below: impl Fn(Discs, u64, i32, &mut u64) -> i32,
) -> i32 {
    *nodes += 1;
    if let Some(ceiling) = stability_cutoff(isa, discs, count(discs.empty()), bar) {
        return ceiling;
    }
    let mut sign = 1;
    if moves == 0 {
        (discs, moves, bar, sign) = (discs.passed(), isa.moves(discs.passed()), -bar, -1);
        if moves == 0 {
            return -discs.final_margin();
        }
    }
    let mut best = NO_VALUE;
    while moves != 0 && best < bar {
        let square = prefer(prefer(moves, odd), CORNERS).trailing_zeros();
        moves ^= 1 << square;
        let child = discs.played(square, isa.flips(discs, square));
        best = best.max(-below(child, odd ^ quadrant(square), -bar, nodes));
    }
    sign * best
}

/// How long a move should take to refute the bar: mostly, how many replies it allows.
#[inline(always)]
pub fn quick_cost(child: &Child, odd: u64) -> i32 {
    let (bit, empty) = (1 << child.square, child.discs.empty());
    let merits = i32::from(CORNERS & bit != 0)
        + i32::from(odd & bit != 0)
        + i32::from(touching(child.square()) & empty == 0);
    REPLY_COST * count(child.moves)
        + CORNER_REPLY_COST * count(child.moves & CORNERS)
        + OPENING_COST * count(empty & neighbours(child.discs.enemy))
        + GOOD_SQUARE_COST * merits
}
