//! Internal to Plyforge: Reversi.

#[allow(dead_code, unused_imports, reason = "the solver will use the rest")]
mod bitboard;
mod eval;
mod notation;
mod rules;
mod search;
mod view;

use plyforge_core::simd::Path;
use plyforge_core::solve::NoSolver;
use plyforge_core::{BenchCase, Playable};

pub use rules::Reversi;

impl Playable for Reversi {
    type Tree = search::Midgame;
    type Solver = NoSolver<Self>;

    const BENCH: &'static [BenchCase] =
        &[BenchCase { keys: "", position: "start", depth: Some(14) }];

    fn simd_path() -> &'static str {
        Path::current().name()
    }
}
