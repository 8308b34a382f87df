//! Counting results.

use plyforge::{GameResult, Outcome, Player};
use serde::Serialize;

/// Games and their results, as one side sees them. Those without a result count in `games` alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct ResultTally {
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl ResultTally {
    pub(crate) fn add(&mut self, games: u32, result: Option<GameResult>, side: Player) {
        self.games += games;
        match result.map(|it| it.outcome_for(side)) {
            Some(Outcome::Win) => self.wins += games,
            Some(Outcome::Draw) => self.draws += games,
            Some(Outcome::Loss) => self.losses += games,
            None => {}
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }

    /// The share of the points, 0 to 1, in the games that have a result.
    pub fn score(self) -> Option<f64> {
        let finished = self.wins + self.draws + self.losses;
        let points = f64::from(self.wins) + f64::from(self.draws) / 2.0;
        (finished > 0).then(|| points / f64::from(finished))
    }
}
