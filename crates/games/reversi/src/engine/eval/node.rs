//! A position as the evaluation sees it.

use super::network::{Inputs, Patterns};
use crate::engine::eval::kernels::Kernels;
use crate::engine::move_picker::OrderedMove;
use crate::rules::bitboard::{Discs, Squares, count, in_line_with};

/// A position with its incrementally updated pattern indices.
#[derive(Clone, Copy)]
pub struct EvalNode {
    pub discs: Discs,
    /// The squares that the mover can play.
    pub moves: u64,
    patterns: Patterns,
}

impl EvalNode {
    #[inline(always)]
    pub fn new(isa: impl Kernels, discs: Discs, moves: u64) -> Self {
        Self { discs, moves, patterns: Patterns::of(isa, discs) }
    }

    #[inline(always)]
    pub fn after(&self, isa: impl Kernels, child: &OrderedMove) -> Self {
        let patterns =
            self.patterns.played(isa, child.square(), self.discs.enemy ^ child.discs.own);
        Self { discs: child.discs, moves: child.moves, patterns }
    }

    #[inline(always)]
    pub fn passed(&self, isa: impl Kernels) -> Self {
        let discs = self.discs.passed();
        Self { discs, moves: isa.moves(discs), patterns: self.patterns.passed() }
    }

    #[inline(always)]
    pub fn empties(&self) -> i32 {
        count(self.discs.empty())
    }

    /// Whether a move flips all of the enemy's discs.
    #[inline(always)]
    pub fn can_wipe_out(&self, isa: impl Kernels) -> bool {
        let (mut squares, mut discs) = (self.moves, Squares(self.discs.enemy));
        while squares != 0
            && let Some(disc) = discs.next()
        {
            squares &= in_line_with(disc);
        }
        for square in Squares(squares) {
            if isa.flips(self.discs, square) == self.discs.enemy {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    pub fn inputs(&self, isa: impl Kernels) -> Inputs {
        Inputs::new(
            isa,
            &self.patterns,
            self.empties(),
            [self.moves, isa.moves(self.discs.passed())],
        )
    }
}
