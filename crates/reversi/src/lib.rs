//! Internal to Plyforge: Reversi.

mod bitboard;
mod children;
mod classic;
mod eval;
mod lookahead;
mod network;
mod notation;
mod rules;
mod search;
mod solver;
pub mod training;
mod view;

use plyforge_core::{BenchCase, Playable};

pub use rules::Reversi;

impl Playable for Reversi {
    type Classic = classic::WeightedSquares;
    type Tree = search::Plain;
    type Solver = solver::Endgame<'static>;

    /// Positions from self-play: searches with 60, 44 and 32 empty squares, and solves with 20.
    const BENCH: &'static [BenchCase] = &[
        case("start", Some(14)),
        case("-----------------O--XXX---OXX-----XOXO--OOOXOO-----OXO---------- X", Some(12)),
        case("-----O------OO----XOOO--X-XXOO--XXXOOOO-XXXXOOO---XXXX----X--X-- X", Some(12)),
        case("--OX------XX----XXXXXXO-XOOOXXXXXOOXOOOOXXOOOX--X-OOXO---OOOOOO- X", None),
        case("--XXXXX---OOOX--XOXOOO---XOXOO-O--XOXO-OXXXOXOXO--XOXX---XXXXXX- X", None),
        case("OO--X---XOOXXX--OOOOXOX-OOXXXXXX-OOXXO--OOOOXO----XXOX----XXXXX- X", None),
    ];
}

const fn case(position: &'static str, depth: Option<u32>) -> BenchCase {
    BenchCase { keys: "", position, depth }
}
