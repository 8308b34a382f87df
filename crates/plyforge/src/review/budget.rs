//! Sharing a review's time and nodes among its moves.
//!
//! Most moves need one or two short searches, and a few need a confirmation that costs ten times as
//! much. So the limits of all moves are pooled, and each move gets a share of what is left.

use std::time::Duration;

use web_time::Instant;

use crate::Limits;

/// The shares of a search that confirms a mark.
pub const DEEP_SHARES: u32 = 4;
/// The shares of a search for a missing proof.
pub const PROOF_SHARES: u32 = 8;
/// The most that a confirmation takes, which is always held in reserve.
const RESERVED_SHARES: f64 = (PROOF_SHARES + 4 * DEEP_SHARES) as f64;
/// What a move is expected to take, until the game shows that it is more.
const USUAL_SHARES: f64 = 4.0;
/// How many moves of evidence that expectation counts for.
const PRIOR_MOVES: f64 = 4.0;
/// How much deeper a confirmation goes under a depth limit. It is even, to keep the side to move.
const EXTRA_PLIES: u32 = 2;
/// How far the review may overrun before it leaves moves unsearched.
const GRACE: Duration = Duration::from_millis(100);
/// What remains of the least time for a search after each move for which it was enough.
const LEAST_TIME_DECAY: f64 = 0.9;

/// What is left of a review's limits.
pub struct ReviewBudget {
    per_move: Limits,
    positions: f64,
    done: f64,
    started: Instant,
    nodes_spent: u64,
    shares_spent: f64,
    /// Setting up a search takes time in proportion to the stones, and a share must cover that.
    least_time: Duration,
}

impl ReviewBudget {
    pub fn new(per_move: Limits, positions: usize) -> Self {
        Self {
            per_move,
            positions: positions as f64,
            done: 0.0,
            started: Instant::now(),
            nodes_spent: 0,
            shares_spent: 0.0,
            least_time: Duration::ZERO,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.seconds_left().is_some_and(|left| left < -GRACE.as_secs_f64())
    }

    fn seconds_left(&self) -> Option<f64> {
        let whole = self.per_move.time?.as_secs_f64() * self.positions;
        Some(whole - self.started.elapsed().as_secs_f64())
    }

    /// The limits of the next move's first search.
    pub fn share(&self) -> Limits {
        let rate = (self.shares_spent + USUAL_SHARES * PRIOR_MOVES) / (self.done + PRIOR_MOVES);
        let shares = (self.positions - self.done) * rate.max(USUAL_SHARES) + RESERVED_SHARES;
        let time = self.per_move.time.zip(self.seconds_left()).map(|(most, left)| {
            let time = |seconds: f64| Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(most);
            let affordable = time((left + GRACE.as_secs_f64()) / RESERVED_SHARES);
            time(left / shares).min(most / 2).max(self.least_time.min(affordable))
        });
        let nodes = self.per_move.nodes.map(|most| {
            let left = most as f64 * self.positions - self.nodes_spent as f64;
            ((left / shares) as u64).min(most / 2).max(1)
        });
        self.per_move.with_time(time).with_nodes(nodes)
    }

    /// Notes what a position has cost, and whether its share was enough to search one ply.
    pub fn spend(&mut self, share: Limits, cost: SearchCost, was_enough: bool) {
        let by_time = share.time.map_or(0.0, |it| cost.time.div_duration_f64(it));
        let by_nodes = share.nodes.map_or(0.0, |it| cost.nodes as f64 / it as f64);
        self.shares_spent += by_time.max(by_nodes).min(RESERVED_SHARES);
        self.nodes_spent += cost.nodes;
        self.done += 1.0;
        self.least_time = match share.time {
            Some(time) if !was_enough && by_time >= 1.0 => time.saturating_mul(2),
            _ => self.least_time.mul_f64(LEAST_TIME_DECAY),
        };
    }
}

/// What some searches took.
#[derive(Clone, Copy, Default)]
pub struct SearchCost {
    pub time: Duration,
    pub nodes: u64,
}

/// The limits of a search that takes several shares.
pub fn deeper(share: Limits, shares: u32) -> Limits {
    share
        .with_time(share.time.map(|it| it.saturating_mul(shares)))
        .with_nodes(share.nodes.map(|it| it.saturating_mul(shares.into())))
        .with_depth(share.depth.map(|it| it.saturating_add(EXTRA_PLIES)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nodes_last_even_if_every_move_needs_a_confirmation() {
        let mut budget = ReviewBudget::new(Limits::default().with_nodes(10_000), 60);
        for _ in 0..60 {
            let share = budget.share();
            assert!(share.nodes > Some(200), "{share:?}");
            let nodes = share.nodes.unwrap() * RESERVED_SHARES as u64;
            budget.spend(share, SearchCost { nodes, ..SearchCost::default() }, true);
        }
        assert!(budget.nodes_spent <= 600_000);
    }
}
