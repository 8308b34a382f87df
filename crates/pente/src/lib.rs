//! Internal to Plyforge: Pente and Keryo-Pente. Programs should use the `plyforge` crate.

mod classic;
mod notation;
mod rules;
mod search;
mod view;

use plyforge_core::solve::NoSolver;
use plyforge_core::{BenchCase, Playable, Unit, Valued};

pub use rules::Pente;

impl Valued for Pente {
    const UNIT: Unit = Unit::Engine;

    fn odds_scale(&self) -> f64 {
        300.0
    }
}

impl Playable for Pente {
    type Classic = classic::LinesAndPairs;
    type Tree = search::PenteTree;
    type Solver = NoSolver<Self>;

    const BENCH: &'static [BenchCase] =
        &[BenchCase { keys: "", position: "K10 L9 N10 L11", depth: Some(2) }];
}
