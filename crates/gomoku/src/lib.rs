//! Internal to Plyforge: Gomoku and Renju. Programs should use the `plyforge` crate.

mod classic;
mod notation;
mod rules;
mod search;
mod view;

use plyforge_core::solve::NoSolver;
use plyforge_core::{BenchCase, Playable, Unit, Valued};
use plyforge_lines::network::ODDS_SCALE;
use plyforge_lines::tree::ThreatTree;

pub use rules::Gomoku;
pub use search::Board;

impl Valued for Gomoku {
    const UNIT: Unit = Unit::Engine;

    fn odds_scale(&self) -> f64 {
        ODDS_SCALE.into()
    }
}

impl Playable for Gomoku {
    type Classic = classic::LongestLines;
    type Tree = ThreatTree<Board>;
    type Solver = NoSolver<Self>;

    const BENCH: &'static [BenchCase] = &[
        BenchCase { keys: "", position: "h8 i9 j8 i8 i7 g9", depth: Some(15) },
        BenchCase { keys: "rule=renju", position: "h8 h9 j10 g9 i9 g7", depth: Some(14) },
        BenchCase { keys: "size=infinite", position: "0:0 1:1 -1:2 2:0", depth: Some(15) },
        BenchCase { keys: "rule=caro", position: "h8 i9 g10 j8", depth: Some(14) },
    ];
}
