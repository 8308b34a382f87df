//! Move ordering learned from the cut-offs of the search so far.

use super::MAX_BONUS;
use plyforge_game::Player;

const HISTORY_SLOTS: usize = 4096;
/// History is kept this much finer than priorities, so that small updates add up.
const HISTORY_GRAIN: i32 = 32;
const MAX_HISTORY: i32 = MAX_BONUS * HISTORY_GRAIN;

/// Adds `amount` to a move's history, which decays in proportion and so stays within ±`MAX`.
#[inline(always)]
pub fn adjust_history<const MAX: i32>(history: &mut i16, amount: i32) {
    *history += (amount - i32::from(*history) * amount.abs() / MAX) as i16;
}

/// One thread's history of cut-offs, and its killer moves.
pub(super) struct Experience {
    history: Box<[[i16; HISTORY_SLOTS]; 2]>,
    /// For each ply, the move that last caused a cut-off there.
    killers: Vec<Option<u16>>,
}

impl Experience {
    pub fn new(plies: usize) -> Self {
        Self { history: Box::new([[0; HISTORY_SLOTS]; 2]), killers: vec![None; plies] }
    }

    #[inline]
    pub fn bonus(&self, mover: Player, ply: usize, code: u16) -> i32 {
        if self.killers[ply] == Some(code) {
            return MAX_BONUS;
        }
        i32::from(self.history[mover.index()][usize::from(code) % HISTORY_SLOTS]) / HISTORY_GRAIN
    }

    /// Credits the move that caused a cut-off, and debits those tried before it.
    pub fn learn(
        &mut self,
        mover: Player,
        ply: usize,
        depth: i32,
        best: u16,
        failed: impl Iterator<Item = u16>,
    ) {
        let amount = (depth * depth * 8).min(MAX_HISTORY / 4);
        let mut update = |code: u16, amount: i32| {
            let slot = &mut self.history[mover.index()][usize::from(code) % HISTORY_SLOTS];
            adjust_history::<MAX_HISTORY>(slot, amount);
        };
        failed.for_each(|code| update(code, -amount));
        update(best, amount);
        self.killers[ply] = Some(best);
    }
}
