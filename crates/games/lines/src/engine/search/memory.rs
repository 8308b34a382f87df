//! What one thread's search keeps besides the hash table.

use plyforge_game::Player;
use plyforge_search::tree::adjust_history;

use super::MAX_PLY;
use crate::engine::eval::{BIT, Rated, certainty};
use crate::engine::point::Point;

/// The most that history adds to a move's surprise or takes off it.
pub const MAX_BONUS: i32 = BIT * 9 / 8;
const MAX_HISTORY: i32 = 4096;
/// What a cut-off adds to a move's history for each ply.
const HISTORY_STEP: i32 = 128;

/// A move to search.
#[derive(Clone, Copy)]
pub struct Choice {
    pub point: Point,
    /// How unlikely it is to be best: a [`BIT`] for each halving of its chance.
    pub surprise: i32,
}

pub struct Memory {
    /// The moves of all the positions on the current path.
    pub stack: Vec<Choice>,
    /// For each ply, the best line from there, last move first.
    pub lines: Vec<Vec<Point>>,
    pub root_moves: Vec<Choice>,
    /// For each ply, the move that last caused a cut-off there.
    pub killers: Vec<Option<Point>>,
    /// By point and player, the cut-offs that a move has caused, less those that it has missed.
    history: Vec<[i16; 2]>,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            stack: Vec::new(),
            lines: vec![Vec::new(); MAX_PLY + 1],
            root_moves: Vec::new(),
            killers: vec![None; MAX_PLY + 1],
            history: Vec::new(),
        }
    }
}

impl Memory {
    pub fn set_root_moves(&mut self, rated: &[Rated]) {
        let certain = certainty(rated);
        let choice = |it: &Rated| Choice { point: it.point, surprise: certain - it.logit };
        self.root_moves = rated.iter().map(choice).collect();
    }

    /// What experience takes off a move's surprise.
    #[inline]
    pub fn bonus(&self, mover: Player, point: Point) -> i32 {
        let history = self.history.get(point.index()).map_or(0, |it| it[mover.index()]);
        i32::from(history) * MAX_BONUS / MAX_HISTORY
    }

    /// Credits the move at `best` on the stack, and debits those from `first` that came before it.
    pub fn learn(&mut self, mover: Player, ply: usize, plies: i32, first: usize, best: usize) {
        let amount = ((plies + 1) * HISTORY_STEP).min(MAX_HISTORY / 4);
        for at in first..=best {
            let (index, amount) =
                (self.stack[at].point.index(), if at == best { amount } else { -amount });
            if self.history.len() <= index {
                self.history.resize(index + 1, [0; 2]);
            }
            adjust_history::<MAX_HISTORY>(&mut self.history[index][mover.index()], amount);
        }
        self.killers[ply] = Some(self.stack[best].point);
    }
}
