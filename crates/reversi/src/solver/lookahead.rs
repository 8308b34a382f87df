//! A short search over the evaluation. It orders moves and guesses values, and proves nothing.

use plyforge_core::Score;

use super::children::{Child, Children, MAX_MOVES};
use crate::bitboard::{Discs, Kernels, SQUARES, Squares};
use crate::eval::evaluate;

/// Beyond every value.
const INFINITE: i32 = (SQUARES + 1) * Score::PER_UNIT;
/// After this many nodes the search only finishes the positions that it is in, a ply deep. It never
/// looks at the clock, so this is what keeps it from delaying a stop.
const MAX_NODES: u64 = 4_000;

pub struct Lookahead<I> {
    isa: I,
    pub nodes: u64,
}

impl<I: Kernels> Lookahead<I> {
    pub fn new(isa: I) -> Self {
        Self { isa, nodes: 0 }
    }

    /// The mover's prospects `depth` moves on, in hundredths of a disc.
    pub fn value(&mut self, discs: Discs, moves: u64, depth: i32) -> i32 {
        self.search(discs, moves, depth, -INFINITE, INFINITE)
    }

    /// The same by fail-soft alpha-beta.
    #[inline(always)]
    pub fn search(&mut self, discs: Discs, moves: u64, depth: i32, alpha: i32, beta: i32) -> i32 {
        let isa = self.isa;
        self.nodes += 1;
        isa.enter(
            #[inline(always)]
            move || match depth {
                _ if moves == 0 => match isa.moves(discs.passed()) {
                    0 => discs.final_margin() * Score::PER_UNIT,
                    replies => -self.search(discs.passed(), replies, depth, -beta, -alpha),
                },
                0 => evaluate(isa, discs, moves),
                1 => self.unordered(discs, moves, beta),
                _ if self.nodes > MAX_NODES => self.unordered(discs, moves, beta),
                _ => self.ordered(discs, moves, depth, alpha, beta),
            },
        )
    }

    #[inline(always)]
    fn unordered(&mut self, discs: Discs, moves: u64, beta: i32) -> i32 {
        let mut best = -INFINITE;
        for square in Squares(moves) {
            let child = Child::new(self.isa, discs, square);
            best = best.max(-self.search(child.discs, child.moves, 0, -INFINITE, INFINITE));
            if best >= beta {
                break;
            }
        }
        best
    }

    #[inline(always)]
    fn ordered(&mut self, discs: Discs, moves: u64, depth: i32, alpha: i32, beta: i32) -> i32 {
        let mut children = Children::<MAX_MOVES>::new();
        for square in Squares(moves) {
            let child = Child::new(self.isa, discs, square);
            children.push(Child { cost: self.value(child.discs, child.moves, 0), ..child });
        }
        let mut best = -INFINITE;
        while best < beta
            && let Some(child) = children.pop()
        {
            let floor = alpha.max(best);
            best = best.max(-self.search(child.discs, child.moves, depth - 1, -beta, -floor));
        }
        best
    }
}
