//! What endgame searches keep in the transposition table.

use plyforge_search::SearchContext;
use plyforge_search::tt::{TtData, TtKey};

use crate::engine::probcut::Selectivity;
use crate::rules::Move;
use crate::rules::bitboard::{Discs, SQUARES};

/// Bounds on a position's final margin.
#[derive(Clone, Copy)]
pub struct EndgameEntry {
    pub lower: i32,
    pub upper: i32,
    /// The move that achieves the lower bound, if there is one; else a square to try first.
    pub tt_move: u8,
    /// The lowest level of any search that the bounds rest on.
    pub selectivity: Selectivity,
}

#[inline(always)]
pub fn key_of(discs: Discs) -> TtKey {
    TtKey::from_pair(discs.own, discs.enemy)
}

/// The square that a search at any level has found best.
pub fn endgame_tt_move(context: &SearchContext<'_>, discs: Discs) -> Option<u8> {
    Some(EndgameEntry::load(context, key_of(discs), Selectivity::EXACT).tt_move)
        .filter(|&it| it != EndgameEntry::UNKNOWN.tt_move)
}

impl EndgameEntry {
    pub const UNKNOWN: Self = Self {
        lower: -SQUARES,
        upper: SQUARES,
        tt_move: Move::PASS.code(),
        selectivity: Selectivity::EXACT,
    };

    /// What a search at `wanted` may rely on. Of a more selective search's entry that is only the
    /// move.
    #[inline(always)]
    pub fn load(context: &SearchContext<'_>, key: TtKey, wanted: Selectivity) -> Self {
        let Some(stored) = context.probe(key) else { return Self::UNKNOWN };
        let [lower, upper, tt_move, selectivity, ..] = stored.payload.to_le_bytes();
        if Selectivity(selectivity) < wanted {
            return Self { tt_move, ..Self::UNKNOWN };
        }
        Self {
            lower: (lower as i8).into(),
            upper: (upper as i8).into(),
            tt_move,
            selectivity: Selectivity(selectivity),
        }
    }

    /// Entries that cost more `nodes` are kept longer.
    #[inline(always)]
    pub fn store(self, context: &SearchContext<'_>, key: TtKey, nodes: u64) {
        let payload = u32::from_le_bytes([
            self.lower as u8,
            self.upper as u8,
            self.tt_move,
            self.selectivity.0,
        ]);
        context.store(key, TtData::from_nodes(payload.into(), nodes));
    }

    /// The bound that decides whether the margin is above `alpha`, if one does.
    #[inline(always)]
    pub fn cutoff(self, alpha: i32) -> Option<i32> {
        let bound = if self.lower > alpha { self.lower } else { self.upper };
        (self.lower > alpha || self.upper < alpha).then_some(bound)
    }
}
