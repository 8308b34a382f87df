//! Internal to Plyforge: Kalah, with up to 12 pits a side and 288 stones.

mod classic;
mod endgame;
mod eval;
mod notation;
mod rules;
mod search;
mod solver;
mod view;

use plyforge_core::endgame::Plan;
use plyforge_core::{BenchCase, Game, Playable, Unit, Valued};

pub use rules::Kalah;

/// What training needs.
pub mod training {
    pub use crate::eval::Evaluator;
    pub use crate::eval::network::*;
}

impl Valued for Kalah {
    const UNIT: Unit = Unit::Margin("stone");

    fn odds_scale(&self) -> f64 {
        // The more stones are in play, the less a lead says.
        50.0 + 40.0 * f64::from(self.rows.stones()).sqrt()
    }

    fn value_ceiling(&self) -> i32 {
        i32::from(self.rows.stones() + self.stores[0] + self.stores[1])
    }

    fn final_value(&self) -> i32 {
        debug_assert!(self.result().is_some());
        self.lead()
    }
}

impl Playable for Kalah {
    type Classic = classic::Stores;
    type Tree = search::KalahTree;
    type Solver = solver::KalahSolver;

    const BENCH: &'static [BenchCase] = &[
        BenchCase { keys: "", position: "start", depth: Some(16) },
        BenchCase { keys: "pits=12,stones=12", position: "start", depth: Some(10) },
        BenchCase { keys: "stones=4,sowing=avalanche", position: "start", depth: Some(12) },
        BenchCase { keys: "pits=5,stones=4", position: "start", depth: None },
    ];

    fn endgames(&self) -> Option<Box<dyn Plan>> {
        Some(Box::new(endgame::Endgames::new(self)))
    }
}
