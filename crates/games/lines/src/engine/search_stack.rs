//! One thread's search stack: move lists, principal variations, killers and history.

use plyforge_game::Player;
use plyforge_search::tree::adjust_history;

use crate::engine::eval::{MoveLogit, log_sum_exp};
use crate::engine::point::PointId;

pub const MAX_PLY: usize = 250;
const MAX_HISTORY: i32 = 4096;
/// What a cutoff adds to a move's history for each ply.
const HISTORY_STEP: i32 = 128;

/// A move to search.
#[derive(Clone, Copy)]
pub struct PolicyMove {
    pub point: PointId,
    /// −log p under the policy: a `POLICY_BIT` for each halving of its probability.
    pub policy_cost: i32,
}

pub struct SearchStack {
    /// The moves of all the positions on the current path.
    pub moves: Vec<PolicyMove>,
    /// For each ply, the principal variation from there, last move first.
    pub pv: Vec<Vec<PointId>>,
    pub root_moves: Vec<PolicyMove>,
    /// For each ply, the move that last caused a cutoff there.
    pub killers: Vec<Option<PointId>>,
    /// By point and player, the cutoffs that a move has caused, less those that it has missed.
    history: Vec<[i16; 2]>,
}

impl Default for SearchStack {
    fn default() -> Self {
        Self {
            moves: Vec::new(),
            pv: vec![Vec::new(); MAX_PLY + 1],
            root_moves: Vec::new(),
            killers: vec![None; MAX_PLY + 1],
            history: Vec::new(),
        }
    }
}

impl SearchStack {
    pub fn set_root_moves(&mut self, logits: &[MoveLogit]) {
        let normaliser = log_sum_exp(logits);
        let policy_move =
            |it: &MoveLogit| PolicyMove { point: it.point, policy_cost: normaliser - it.logit };
        self.root_moves = logits.iter().map(policy_move).collect();
    }

    /// What history takes off a move's policy cost: `most` at most.
    #[inline]
    pub fn bonus(&self, mover: Player, point: PointId, most: i32) -> i32 {
        let history = self.history.get(point.index()).map_or(0, |it| it[mover.index()]);
        i32::from(history) * most / MAX_HISTORY
    }

    /// Credits the move at `best` on the stack, and debits those from `first` that came before it.
    pub fn update_history(
        &mut self,
        mover: Player,
        ply: usize,
        plies: i32,
        first: usize,
        best: usize,
    ) {
        let amount = ((plies + 1) * HISTORY_STEP).min(MAX_HISTORY / 4);
        for at in first..=best {
            let (index, amount) =
                (self.moves[at].point.index(), if at == best { amount } else { -amount });
            if self.history.len() <= index {
                self.history.resize(index + 1, [0; 2]);
            }
            adjust_history::<MAX_HISTORY>(&mut self.history[index][mover.index()], amount);
        }
        self.killers[ply] = Some(self.moves[best].point);
    }
}
