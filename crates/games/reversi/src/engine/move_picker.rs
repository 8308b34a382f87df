//! A move list that gives up its moves best first.

use crate::rules::bitboard::{BitboardKernels, Discs, Squares};

/// More than the costs of any two moves differ by.
const DEFERRED: i32 = 1 << 20;

/// A move with what it leads to.
#[derive(Clone, Copy, Default)]
pub struct OrderedMove {
    pub discs: Discs,
    /// The squares that the enemy can then play.
    pub moves: u64,
    pub square: u8,
    /// The static evaluation of `discs`, where it has been asked.
    pub static_eval: i16,
    /// The lower, the sooner it is tried. Within 25 bits.
    pub cost: i32,
}

impl OrderedMove {
    #[inline(always)]
    pub fn new(isa: impl BitboardKernels, parent: Discs, square: u32) -> Self {
        let discs = parent.played(square, isa.flips(parent, square));
        Self { discs, moves: isa.moves(discs), square: square as u8, static_eval: 0, cost: 0 }
    }

    #[inline(always)]
    pub fn square(&self) -> u32 {
        self.square.into()
    }

    /// Whether ABDADA has not deferred it yet.
    #[inline(always)]
    pub fn may_defer(&self) -> bool {
        self.cost < DEFERRED / 2
    }

    /// Puts it after all the others, because another thread is in it.
    #[inline(always)]
    pub fn defer(&mut self) {
        self.cost += DEFERRED;
    }
}

/// Room for the moves of any setup. Each move takes a disc of either side in line with it, and no
/// pair serves twice, so the seven discs that leave more empty squares allow far fewer moves.
pub const MAX_MOVES: usize = 56;

/// A list of at most `N` moves.
pub struct MovePicker<const N: usize> {
    list: [OrderedMove; N],
    len: usize,
    /// The indices in the list that are still to be tried, as a set.
    remaining: u64,
}

impl<const N: usize> MovePicker<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { list: [OrderedMove::default(); N], len: 0, remaining: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, child: OrderedMove) {
        self.list[self.len] = child;
        self.remaining |= 1 << self.len;
        self.len += 1;
    }

    /// Whether more than one remains.
    #[inline(always)]
    pub fn has_choice(&self) -> bool {
        self.remaining.count_ones() > 1
    }

    /// The indices of the remaining moves.
    #[inline(always)]
    pub fn indices(&self) -> Squares {
        Squares(self.remaining)
    }

    #[inline(always)]
    pub fn at(&mut self, index: u32) -> &mut OrderedMove {
        &mut self.list[index as usize]
    }

    /// The index of the move of least cost. Most positions need only one move, so nothing is
    /// sorted.
    #[inline(always)]
    pub fn best_index(&self) -> Option<u32> {
        let ranks = self.indices().map(|index| self.list[index as usize].cost << 6 | index as i32);
        ranks.min().map(|least| least as u32 % 64)
    }

    #[inline(always)]
    pub fn take(&mut self, index: u32) -> OrderedMove {
        self.remaining &= !(1 << index);
        self.list[index as usize]
    }

    /// Takes out the move of least cost.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<OrderedMove> {
        Some(self.take(self.best_index()?))
    }
}
