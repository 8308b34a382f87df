//! Which moves have lately caused cut-offs. Answering alike in like positions makes the lines of a
//! proof run into each other, which saves more than the better guesses do.

use super::bitboard::Bits;
use super::node::Node;

/// Cells further apart than this share their records.
const CELLS: usize = 64;
/// The record of a move that always causes the cut-off.
const ALWAYS: i32 = 1024;
/// The rank that such a record adds: overall, and as an answer to the last move.
const WEIGHTS: (i32, i32) = (500, 300);
/// How far a cut-off moves a record, out of [`ALWAYS`], for each doubling of its subtree.
const PACE: i32 = 25;

/// One thread's records for one test.
pub struct History {
    overall: [[i16; CELLS]; 2],
    answers: [[[i16; CELLS]; CELLS]; 2],
}

#[inline(always)]
fn place(cell: impl Bits) -> usize {
    cell.first() % CELLS
}

impl History {
    pub fn new() -> Self {
        Self { overall: [[0; CELLS]; 2], answers: [[[0; CELLS]; CELLS]; 2] }
    }

    /// What to add to the rank of a move.
    #[inline(always)]
    pub fn bonus<B: Bits>(&self, node: &Node<B>, cell: B) -> i32 {
        let side = node.stones % 2;
        let overall = i32::from(self.overall[side][place(cell)]);
        let answer = i32::from(self.answers[side][place(node.last)][place(cell)]);
        (WEIGHTS.0 * overall + WEIGHTS.1 * answer) / ALWAYS
    }

    /// Notes that of a position's moves it was `best` that caused the cut-off, after `nodes`.
    #[inline(always)]
    pub fn learn<B: Bits>(&mut self, node: &Node<B>, best: B, nodes: u64) {
        let (side, poller) = (node.stones % 2, ALWAYS.min(PACE * (1 + (nodes | 1).ilog2() as i32)));
        let (overall, answers) =
            (&mut self.overall[side], &mut self.answers[side][place(node.last)]);
        for cell in node.safe.cells() {
            let goal = if cell == best { ALWAYS } else { 0 };
            for record in [&mut overall[place(cell)], &mut answers[place(cell)]] {
                *record += ((goal - i32::from(*record)) * poller / ALWAYS) as i16;
            }
        }
    }
}
