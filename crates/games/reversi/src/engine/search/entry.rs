//! What the midgame search keeps in the transposition table.

use plyforge_search::tt::BoundsEntry;
use plyforge_search::tt::{TtData, TtKey};
use plyforge_search::{Bounds, SearchContext};

use super::leaf::INFINITE;
use crate::rules::Move;
use crate::rules::bitboard::Discs;

/// Bounds on a position's value at one depth, in hundredths of a disc.
#[derive(Clone, Copy)]
pub struct MidgameEntry {
    pub lower: i32,
    pub upper: i32,
    pub depth: i32,
    /// The square to try first, or a number that is no square.
    pub tt_move: u8,
}

/// Differs from the solver's key of any position, whose two words share no square.
#[inline(always)]
pub fn key_of(discs: Discs) -> TtKey {
    TtKey::from_pair(discs.own | discs.enemy, discs.enemy)
}

impl MidgameEntry {
    pub const UNKNOWN: Self =
        Self { lower: -INFINITE, upper: INFINITE, depth: 0, tt_move: Move::PASS.code() };

    #[inline(always)]
    pub fn load(context: &SearchContext<'_>, key: TtKey) -> Self {
        context.probe(key).map_or(Self::UNKNOWN, |TtData { payload, weight }| {
            let BoundsEntry { bounds: Bounds { lower, upper }, tt_move } =
                BoundsEntry::unpack(payload);
            Self { lower, upper, depth: weight.into(), tt_move }
        })
    }

    #[inline(always)]
    pub fn store(self, context: &SearchContext<'_>, key: TtKey) {
        let bounds = Bounds { lower: self.lower, upper: self.upper };
        let payload = BoundsEntry { bounds, tt_move: self.tt_move }.pack();
        context.store(key, TtData { payload, weight: self.depth as u8 });
    }

    /// The answer to whether the value at `depth` reaches `beta`, if the entry gives it.
    #[inline(always)]
    pub fn cutoff(self, depth: i32, beta: i32) -> Option<i32> {
        let bound = if self.lower >= beta { self.lower } else { self.upper };
        (self.depth >= depth && (self.lower >= beta || self.upper < beta)).then_some(bound)
    }
}
