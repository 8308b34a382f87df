//! Internal to Plyforge: Connect Four, on boards from 4×4 to 64×64 with lines of 3 to 8.

mod classic;
mod eval;
mod forcing;
mod notation;
mod rules;
mod search;
mod solver;
mod view;

use plyforge_core::{BenchCase, Playable};

pub use rules::Connect4;
pub use solver::training;

impl Playable for Connect4 {
    type Classic = classic::Quads;
    type Tree = search::Connect4Tree;
    type Solver = solver::Connect4Solver;

    const BENCH: &'static [BenchCase] = &[
        BenchCase { keys: "width=20,height=20", position: "10 10 11 9", depth: Some(9) },
        BenchCase { keys: "width=64,height=63", position: "32 32 33 31", depth: Some(9) },
        BenchCase { keys: "", position: "4 4 5 3 4 4", depth: None },
        BenchCase { keys: "width=6,height=5", position: "start", depth: None },
    ];
}
