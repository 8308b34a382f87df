//! The history and countermove heuristics. Answering alike in similar positions makes the lines of
//! a proof transpose, which saves more than the better ordering does.

use super::bitboard::Bitboard;
use super::node::SolverNode;

/// Cells further apart than this share their entries.
const CELLS: usize = 64;
/// The entry of a move that always causes the cutoff.
const MAX_HISTORY: i32 = 1024;
/// The ordering score that such an entry adds: as history, and as a countermove.
const WEIGHTS: (i32, i32) = (500, 300);
/// How far a cutoff moves an entry, out of [`MAX_HISTORY`], for each doubling of its subtree.
const UPDATE_RATE: i32 = 25;

/// One thread's tables for one test.
pub struct MoveHistory {
    history: [[i16; CELLS]; 2],
    countermoves: [[[i16; CELLS]; CELLS]; 2],
}

#[inline(always)]
fn cell_index(cell: impl Bitboard) -> usize {
    cell.first() % CELLS
}

impl MoveHistory {
    pub fn new() -> Self {
        Self { history: [[0; CELLS]; 2], countermoves: [[[0; CELLS]; CELLS]; 2] }
    }

    /// What to add to the ordering score of a move.
    #[inline(always)]
    pub fn bonus<B: Bitboard>(&self, node: &SolverNode<B>, cell: B) -> i32 {
        let side = node.stones % 2;
        let history = i32::from(self.history[side][cell_index(cell)]);
        let countermove =
            i32::from(self.countermoves[side][cell_index(node.last)][cell_index(cell)]);
        (WEIGHTS.0 * history + WEIGHTS.1 * countermove) / MAX_HISTORY
    }

    /// Notes that of a position's moves it was `best` that caused the cutoff, after `nodes`.
    #[inline(always)]
    pub fn update<B: Bitboard>(&mut self, node: &SolverNode<B>, best: B, nodes: u64) {
        let (side, poller) =
            (node.stones % 2, MAX_HISTORY.min(UPDATE_RATE * (1 + (nodes | 1).ilog2() as i32)));
        let (history, countermoves) =
            (&mut self.history[side], &mut self.countermoves[side][cell_index(node.last)]);
        for cell in node.safe.cells() {
            let target = if cell == best { MAX_HISTORY } else { 0 };
            for entry in [&mut history[cell_index(cell)], &mut countermoves[cell_index(cell)]] {
                *entry += ((target - i32::from(*entry)) * poller / MAX_HISTORY) as i16;
            }
        }
    }
}
