//! Internal to Plyforge: Pente and Keryo-Pente. Programs should use the `plyforge` crate.

mod board;
mod classic;
mod eval;
mod notation;
mod pairs;
mod rules;
mod search;
mod view;

use plyforge_core::solve::NoSolver;
use plyforge_core::{BenchCase, Playable, Unit, Valued};
use plyforge_lines::tree::ThreatTree;

pub use rules::Pente;

impl Valued for Pente {
    const UNIT: Unit = Unit::Engine;

    fn odds_scale(&self) -> f64 {
        300.0
    }
}

impl Playable for Pente {
    type Classic = classic::LinesAndPairs;
    type Tree = ThreatTree<board::Board>;
    type Solver = NoSolver<Self>;

    const BENCH: &'static [BenchCase] = &[
        BenchCase { keys: "", position: "K10 L9 N10 L11", depth: Some(8) },
        BenchCase { keys: "", position: "K10 K9 K13 L10 M11 J8 H7 L12", depth: Some(7) },
        BenchCase { keys: "variant=keryo", position: "K10 L11 G10 J9 H12 M10", depth: Some(7) },
    ];
}
