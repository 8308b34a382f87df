//! What the search keeps in the hash table.

use super::{Found, Window};
use crate::Score;
use crate::table::Stored;

const IS_LOWER: u64 = 1 << 32;
const IS_UPPER: u64 = 1 << 33;
const HAS_MOVE: u64 = 1 << 34;
/// The depth of a result that no guess went into.
const CERTAIN_DEPTH: u8 = u8::MAX;

/// The result of searching a position. With both flags the score is the value itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The result.
    pub found: Found,
    /// Whether the value is at least its score.
    pub is_lower: bool,
    /// Whether the value is at most its score.
    pub is_upper: bool,
    /// How deep the search was, in the searcher's own unit.
    pub depth: i32,
    /// The code of the best move.
    pub best: Option<u16>,
}

impl Entry {
    /// The entry for what a search in `window` has found.
    #[inline]
    pub fn new(found: Found, window: Window, depth: i32, best: Option<u16>) -> Self {
        let (is_lower, is_upper) = (found.score > window.alpha, found.score < window.beta);
        Self { found, is_lower, is_upper, depth, best }
    }

    /// The table counts plies from the position, the search from the root, `ply` plies above it.
    #[inline]
    pub(super) fn pack(self, ply: usize) -> Stored {
        let payload = u64::from(self.found.score.delayed(-(ply as i32)).to_bits())
            | self.best.map_or(0, |code| u64::from(code) << 16 | HAS_MOVE)
            | if self.is_lower { IS_LOWER } else { 0 }
            | if self.is_upper { IS_UPPER } else { 0 };
        let depth = self.depth.clamp(0, i32::from(CERTAIN_DEPTH) - 1) as u8;
        Stored { payload, weight: if self.found.certain { CERTAIN_DEPTH } else { depth } }
    }

    #[inline]
    pub(super) fn unpack(Stored { payload, weight }: Stored, ply: usize) -> Self {
        let score = Score::from_bits(payload as u16).delayed(ply as i32);
        Self {
            found: Found { score, certain: weight == CERTAIN_DEPTH },
            is_lower: payload & IS_LOWER != 0,
            is_upper: payload & IS_UPPER != 0,
            depth: weight.into(),
            best: (payload & HAS_MOVE != 0).then_some((payload >> 16) as u16),
        }
    }

    /// The answer to a search of this depth and window, if the entry gives it.
    #[inline]
    pub fn cutoff(self, depth: i32, alpha: Score, beta: Score) -> Option<Found> {
        let Found { score, certain } = self.found;
        let proven = if self.is_lower && score >= beta {
            score.is_win()
        } else if self.is_upper && score <= alpha {
            score.is_loss()
        } else {
            return None;
        };
        (proven || self.depth >= depth).then_some(Found { score, certain: certain || proven })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_keeps_its_distance_from_the_position() {
        let found = Found { score: Score::win_in(9), certain: false };
        let entry =
            Entry { found, is_lower: true, is_upper: false, depth: 7, best: Some(u16::MAX) };
        assert_eq!(Entry::unpack(entry.pack(4), 4), entry);
        assert_eq!(Entry::unpack(entry.pack(4), 6).found.score, Score::win_in(11));
    }
}
