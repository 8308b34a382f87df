//! What searches to the end of the game keep in the shared table.

use plyforge_search::SearchContext;
use plyforge_search::tt::{TtData, TtKey};

use crate::engine::search::Level;
use crate::rules::Move;
use crate::rules::bitboard::{Discs, SQUARES};

/// Bounds on a position's final margin.
#[derive(Clone, Copy)]
pub struct Entry {
    pub lower: i32,
    pub upper: i32,
    /// The move that achieves the lower bound, if there is one; else a square to try first.
    pub hint: u8,
    /// The lowest level of any search that the bounds rest on.
    pub level: Level,
}

#[inline(always)]
pub fn key_of(discs: Discs) -> TtKey {
    TtKey::from_pair(discs.own, discs.enemy)
}

/// The square that a search at any level has found best.
pub fn hint_to_the_end(context: &SearchContext<'_>, discs: Discs) -> Option<u8> {
    Some(Entry::load(context, key_of(discs), Level::EXACT).hint)
        .filter(|&it| it != Entry::UNKNOWN.hint)
}

impl Entry {
    pub const UNKNOWN: Self =
        Self { lower: -SQUARES, upper: SQUARES, hint: Move::PASS.code(), level: Level::EXACT };

    /// What a search at `wanted` may rely on. Of a bolder search's entry that is only the hint.
    #[inline(always)]
    pub fn load(context: &SearchContext<'_>, key: TtKey, wanted: Level) -> Self {
        let Some(stored) = context.probe(key) else { return Self::UNKNOWN };
        let [lower, upper, hint, level, ..] = stored.payload.to_le_bytes();
        if Level(level) < wanted {
            return Self { hint, ..Self::UNKNOWN };
        }
        Self { lower: (lower as i8).into(), upper: (upper as i8).into(), hint, level: Level(level) }
    }

    /// Entries that cost more `nodes` are kept longer.
    #[inline(always)]
    pub fn store(self, context: &SearchContext<'_>, key: TtKey, nodes: u64) {
        let payload =
            u32::from_le_bytes([self.lower as u8, self.upper as u8, self.hint, self.level.0]);
        context.store(key, TtData::from_nodes(payload.into(), nodes));
    }

    /// The bound that settles whether the margin is above `bar`, if one does.
    #[inline(always)]
    pub fn cutoff(self, bar: i32) -> Option<i32> {
        let bound = if self.lower > bar { self.lower } else { self.upper };
        (self.lower > bar || self.upper < bar).then_some(bound)
    }
}
