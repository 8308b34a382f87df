//! Pairing strategies: what the side that has just moved secures by follow-up (Allis's claimeven,
//! baseinverse and odd threat).
//!
//! The empty cells of each column are paired from the top down, and the follower takes the upper of
//! a pair as soon as the leader takes the lower. A column with a cell left over has it at its base,
//! and the follower answers one such base with another, so their number must be even. Counting from
//! the top makes this hold for any height and any length of line.

use super::bitboard::{Bitboard, Geometry};

/// The starts of the lines that the leader gets without any base. With an even number of empty
/// cells, pairing works only if there are none.
#[inline(always)]
pub fn leader_lines<G: Geometry>(
    geometry: &G,
    stones: G::Bitboard,
    threats: G::Bitboard,
    filled: G::Bitboard,
) -> G::Bitboard {
    let stops = threats & geometry.upper_cells() & !geometry.playable(filled);
    geometry.lines((filled ^ stones) | geometry.up_to(stops) & !(filled | geometry.upper_cells()))
}

/// A lower bound for the follower, who holds `stones` and `threats`, if pairing gives one.
#[inline(always)]
pub fn follower_value<G: Geometry>(
    geometry: &G,
    stones: G::Bitboard,
    threats: G::Bitboard,
    filled: G::Bitboard,
) -> Option<i32> {
    let (empty, playable) = (geometry.board() ^ filled, geometry.playable(filled));
    let threats = threats & !playable;
    // The game ends when the follower takes a threat, so a column ends there too.
    let mut upper_cells = geometry.upper_cells();
    let mut stops = threats & upper_cells;
    if empty.count() % 2 == 1 {
        // Pairing one column down from a threat in a lower cell makes the number of bases even.
        let odd_threat = (threats & !upper_cells & geometry.up_to(stops)).lowest();
        if !odd_threat.any() {
            return None;
        }
        upper_cells = upper_cells ^ geometry.column(geometry.column_of(odd_threat));
        stops = stops | odd_threat;
    }
    let reach = geometry.up_to(stops) & empty;
    let bases = upper_cells & playable;
    let leader = (filled ^ stones) | reach & !upper_cells;
    let is_blocked = |bases| !geometry.has_line(leader | bases);
    // Of two bases the leader gets only one.
    let one = bases.lowest();
    if !(is_blocked(bases) || bases.count() == 2 && is_blocked(one) && is_blocked(bases ^ one)) {
        return None;
    }
    let stops = (stops & reach).count();
    if stops == 0 {
        return Some(i32::from(geometry.has_line(stones | reach & upper_cells & !bases)));
    }
    // At worst all is filled but the pairs that hold the other stops.
    let last_stone = (filled | reach).count() - 2 * (stops - 1);
    Some(geometry.dims().value_of_stone(last_stone as usize))
}
