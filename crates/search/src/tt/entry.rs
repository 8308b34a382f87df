//! The layouts of entries: a search's score with its depth, and a solver's two bounds.

use super::table::TtData;
use crate::{Bounds, Score, SearchResult, Window};

const IS_LOWER: u64 = 1 << 32;
const IS_UPPER: u64 = 1 << 33;
const HAS_MOVE: u64 = 1 << 34;
/// The depth of a result that no guess went into.
const CERTAIN_DEPTH: u8 = u8::MAX;

/// The result of searching a position. With both flags the score is the value itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    /// The result.
    pub result: SearchResult,
    /// Whether the value is at least its score.
    pub is_lower: bool,
    /// Whether the value is at most its score.
    pub is_upper: bool,
    /// How deep the search was, in the searcher's own unit.
    pub depth: i32,
    /// The code of the best move.
    pub tt_move: Option<u16>,
}

impl TtEntry {
    /// The entry for what a search in `window` has found.
    #[inline]
    pub fn new(result: SearchResult, window: Window, depth: i32, tt_move: Option<u16>) -> Self {
        let (is_lower, is_upper) = (result.score > window.alpha, result.score < window.beta);
        Self { result, is_lower, is_upper, depth, tt_move }
    }

    /// The table counts plies from the position, the search from the root, `ply` plies above it.
    #[inline]
    pub(crate) fn pack(self, ply: usize) -> TtData {
        let payload = u64::from(self.result.score.delayed(-(ply as i32)).to_bits())
            | self.tt_move.map_or(0, |code| u64::from(code) << 16 | HAS_MOVE)
            | if self.is_lower { IS_LOWER } else { 0 }
            | if self.is_upper { IS_UPPER } else { 0 };
        let depth = self.depth.clamp(0, i32::from(CERTAIN_DEPTH) - 1) as u8;
        TtData { payload, weight: if self.result.certain { CERTAIN_DEPTH } else { depth } }
    }

    #[inline]
    pub(crate) fn unpack(TtData { payload, weight }: TtData, ply: usize) -> Self {
        let score = Score::from_bits(payload as u16).delayed(ply as i32);
        Self {
            result: SearchResult { score, certain: weight == CERTAIN_DEPTH },
            is_lower: payload & IS_LOWER != 0,
            is_upper: payload & IS_UPPER != 0,
            depth: weight.into(),
            tt_move: (payload & HAS_MOVE != 0).then_some((payload >> 16) as u16),
        }
    }

    /// The answer to a search of this depth and window, if the entry gives it.
    #[inline]
    pub fn cutoff(self, depth: i32, alpha: Score, beta: Score) -> Option<SearchResult> {
        let SearchResult { score, certain } = self.result;
        let proven = if self.is_lower && score >= beta {
            score.is_win()
        } else if self.is_upper && score <= alpha {
            score.is_loss()
        } else {
            return None;
        };
        (proven || self.depth >= depth)
            .then_some(SearchResult { score, certain: certain || proven })
    }
}

/// A solver's entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoundsEntry {
    /// Bounds on its value, each within 16 bits.
    pub bounds: Bounds,
    /// The best move, in the solver's own code.
    pub tt_move: u8,
}

impl BoundsEntry {
    /// As an entry's payload. Checkpoints depend on this layout.
    #[inline(always)]
    pub fn pack(self) -> u64 {
        let Bounds { lower, upper } = self.bounds;
        u64::from(lower as u16) | u64::from(upper as u16) << 16 | u64::from(self.tt_move) << 32
    }

    /// Reads what [`BoundsEntry::pack`] made.
    #[inline(always)]
    pub fn unpack(payload: u64) -> Self {
        let (lower, upper) = ((payload as i16).into(), ((payload >> 16) as i16).into());
        Self { bounds: Bounds { lower, upper }, tt_move: (payload >> 32) as u8 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_keeps_its_distance_from_the_position() {
        let result = SearchResult { score: Score::win_in(9), certain: false };
        let entry =
            TtEntry { result, is_lower: true, is_upper: false, depth: 7, tt_move: Some(u16::MAX) };
        assert_eq!(TtEntry::unpack(entry.pack(4), 4), entry);
        assert_eq!(TtEntry::unpack(entry.pack(4), 6).result.score, Score::win_in(11));
    }
}
