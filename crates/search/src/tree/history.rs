//! The history heuristic and killer moves.

use plyforge_game::Player;

/// The most that the history of cut-offs changes a candidate's priority.
pub const MAX_BONUS: i32 = 256;
const HISTORY_SLOTS: usize = 4096;
/// History is kept this much finer than priorities, so that small updates add up.
const HISTORY_SCALE: i32 = 32;
const MAX_HISTORY: i32 = MAX_BONUS * HISTORY_SCALE;

/// Adds `amount` to a move's history, which decays in proportion and so stays within ±`MAX`.
#[inline(always)]
pub fn adjust_history<const MAX: i32>(history: &mut i16, amount: i32) {
    *history += (amount - i32::from(*history) * amount.abs() / MAX) as i16;
}

/// One thread's history of cut-offs, and its killer moves.
pub(super) struct MoveHistory {
    scores: Box<[[i16; HISTORY_SLOTS]; 2]>,
    /// For each ply, the move that last caused a cut-off there.
    killers: Vec<Option<u16>>,
}

impl MoveHistory {
    pub fn new(plies: usize) -> Self {
        Self { scores: Box::new([[0; HISTORY_SLOTS]; 2]), killers: vec![None; plies] }
    }

    #[inline]
    pub fn bonus(&self, mover: Player, ply: usize, code: u16) -> i32 {
        if self.killers[ply] == Some(code) {
            return MAX_BONUS;
        }
        i32::from(self.scores[mover.index()][usize::from(code) % HISTORY_SLOTS]) / HISTORY_SCALE
    }

    /// Credits the move that caused a cut-off, and debits those tried before it.
    pub fn update(
        &mut self,
        mover: Player,
        ply: usize,
        depth: i32,
        best: u16,
        failed: impl Iterator<Item = u16>,
    ) {
        let amount = (depth * depth * 8).min(MAX_HISTORY / 4);
        let mut update = |code: u16, amount: i32| {
            let slot = &mut self.scores[mover.index()][usize::from(code) % HISTORY_SLOTS];
            adjust_history::<MAX_HISTORY>(slot, amount);
        };
        failed.for_each(|code| update(code, -amount));
        update(best, amount);
        self.killers[ply] = Some(best);
    }
}
