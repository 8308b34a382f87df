//! The last three empty squares, tried one by one with no move generation.

use crate::engine::eval::kernels::Kernels;
use crate::rules::bitboard::{Discs, SQUARES, count, last_flip_count, neighbours_of};

/// Below every value: the best so far, before any move is tried.
pub const NO_VALUE: i32 = -SQUARES - 2;

/// Defines the search of a fixed list of empty squares: each in turn, leaving the others to `$next`.
macro_rules! search_of {
    ($name:ident, $next:ident, [$($all:ident),*], $($square:ident => $rest:expr),*) => {
        #[inline(always)]
        fn $name(
            isa: impl Kernels,
            mut discs: Discs,
            [$($all),*]: [u32; [$(stringify!($all)),*].len()],
            mut alpha: i32,
            nodes: &mut u64,
        ) -> i32 {
            let mut sign = 1;
            loop {
                *nodes += 1;
                let mut best = NO_VALUE;
                $(if neighbours_of($square) & discs.enemy != 0 {
                    let flips = isa.flips(discs, $square);
                    if flips != 0 {
                        let value = -$next(isa, discs.played($square, flips), $rest, -alpha, nodes);
                        if value > alpha {
                            return sign * value;
                        }
                        best = best.max(value);
                    }
                })*
                if best != NO_VALUE {
                    return sign * best;
                } else if sign < 0 {
                    return -discs.final_margin();
                }
                (discs, alpha, sign) = (discs.passed(), -alpha, -1);
            }
        }
    };
}

search_of!(two, one, [a, b], a => b, b => a);
search_of!(three, two, [a, b, c], a => [b, c], b => [a, c], c => [a, b]);

#[inline(always)]
fn one(_: impl Kernels, discs: Discs, square: u32, alpha: i32, nodes: &mut u64) -> i32 {
    *nodes += 1;
    let lead = 2 * count(discs.own) - (SQUARES - 1);
    let flips = last_flip_count(discs.own, square);
    if flips != 0 {
        return lead + 1 + 2 * flips;
    }
    // The best that is left to hope for is that the enemy cannot move either.
    let unplayed = if lead > 0 { lead + 1 } else { lead - 1 };
    if unplayed < alpha {
        return unplayed;
    }
    match last_flip_count(discs.enemy, square) {
        0 => unplayed,
        flips => lead - 1 - 2 * flips,
    }
}

/// Searches a position with exactly three empty squares. Those in `odd` are tried first.
#[inline(always)]
pub fn last_three(isa: impl Kernels, discs: Discs, odd: u64, alpha: i32, nodes: &mut u64) -> i32 {
    let empty = discs.empty();
    let first = (empty & odd).trailing_zeros();
    let rest = empty & !(1 << first);
    three(
        isa,
        discs,
        [first, rest.trailing_zeros(), (rest & (rest - 1)).trailing_zeros()],
        alpha,
        nodes,
    )
}
