//! The order of moves far from the end: likely to clear the bar, and cheap to prove.

use plyforge_search::{Score, Stopped};

use super::deep::Question;
use super::entry::{Entry, key_of};
use super::shallow::quick_cost;
use crate::engine::eval::Node;
use crate::engine::kernels::Kernels;
use crate::engine::search::{Children, Level, MAX_MOVES, Midgame, Window};
use crate::rules::bitboard::odd_quadrants;

/// Moves are searched a ply deep for each [`EMPTIES_PER_PLY`] empty squares more than this.
const GLANCED_EMPTIES: i32 = 14;
const EMPTIES_PER_PLY: i32 = 2;
const MAX_DEPTH: i32 = 10;
/// A move that a selective search has found to clear the bar gains this much.
const SELECTIVE_GAIN: i32 = 4 * Score::PER_UNIT;
/// Hundredths of a disc that one point of [`quick_cost`] counts for.
const QUICK_COST_WEIGHT: i32 = 10;
/// With a glance this far below the bar all moves will have to be searched, in whatever order.
const LOST_CAUSE: i32 = 10 * Score::PER_UNIT;
/// A move this far above the bar need not be valued exactly.
const SURE_MARGIN: i32 = 16 * Score::PER_UNIT;
/// Nor need one this far below the bar, or below an earlier move.
const OUTDONE_MARGIN: i32 = 6 * Score::PER_UNIT;
/// Beyond this lead over the bar, more of it counts for half.
const SAFE_MARGIN: i32 = 6 * Score::PER_UNIT;

/// Gives each move its cost: the worse it looks and the more replies it allows, the higher.
#[inline(always)]
pub fn rank<I: Kernels>(
    isa: I,
    midgame: &mut Midgame<'_, '_, I>,
    Question { discs, moves, empties, bar }: Question,
    children: &mut Children<MAX_MOVES>,
) -> Result<(), Stopped> {
    if !children.has_choice() {
        return Ok(());
    }
    let (node, odd) = (Node::new(isa, discs, moves), odd_quadrants(discs.empty()));
    // Values from here on are the enemy's, so the lower the better.
    let bar = -bar * Score::PER_UNIT;
    let is_lost = -midgame.glance(&node) > bar + LOST_CAUSE;
    let depth = ((empties - GLANCED_EMPTIES) / EMPTIES_PER_PLY).min(MAX_DEPTH);
    let mut window = Window { alpha: bar - SURE_MARGIN, beta: bar + OUTDONE_MARGIN };
    for place in children.places() {
        let child = children.at(place);
        child.cost = quick_cost(child, odd) * QUICK_COST_WEIGHT;
        if is_lost {
            continue;
        }
        let next = node.after(isa, child);
        let glance = midgame.glance(&next);
        let value = midgame.search(&next, glance, depth, window)?;
        window.beta = window.beta.min(value.max(window.alpha) + OUTDONE_MARGIN);
        let safe = bar - SAFE_MARGIN;
        child.cost += value.max(safe + (value - safe) / 2);
        if depth > 0 {
            let known = Entry::load(midgame.context, key_of(child.discs), Level::BOLDEST);
            child.cost -= SELECTIVE_GAIN * i32::from(known.upper * Score::PER_UNIT < bar);
        }
    }
    Ok(())
}
