//! The moves of a position, to be taken best first.

use crate::engine::kernels::Kernels;
use crate::rules::bitboard::{Discs, Squares};

/// More than the costs of any two moves differ by.
const DEFERRED: i32 = 1 << 20;

/// A move with what it leads to.
#[derive(Clone, Copy, Default)]
pub struct Child {
    pub discs: Discs,
    /// The squares that the enemy can then play.
    pub moves: u64,
    pub square: u8,
    /// The evaluation of `discs`, where it has been asked.
    pub glance: i16,
    /// The lower, the sooner it is tried. Within 25 bits.
    pub cost: i32,
}

impl Child {
    #[inline(always)]
    pub fn new(isa: impl Kernels, parent: Discs, square: u32) -> Self {
        let discs = parent.played(square, isa.flips(parent, square));
        Self { discs, moves: isa.moves(discs), square: square as u8, glance: 0, cost: 0 }
    }

    #[inline(always)]
    pub fn square(&self) -> u32 {
        self.square.into()
    }

    /// Whether it has not been put off yet.
    #[inline(always)]
    pub fn may_wait(&self) -> bool {
        self.cost < DEFERRED / 2
    }

    /// Puts it after all the others, because another thread is in it.
    #[inline(always)]
    pub fn wait(&mut self) {
        self.cost += DEFERRED;
    }
}

/// Room for the moves of any setup. Each move takes a disc of either side in line with it, and no
/// pair serves twice, so the seven discs that leave more empty squares allow far fewer moves.
pub const MAX_MOVES: usize = 56;

/// A list of at most `N` moves.
pub struct Children<const N: usize> {
    list: [Child; N],
    len: usize,
    /// The places in the list that are still to be tried, as a set.
    waiting: u64,
}

impl<const N: usize> Children<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { list: [Child::default(); N], len: 0, waiting: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, child: Child) {
        self.list[self.len] = child;
        self.waiting |= 1 << self.len;
        self.len += 1;
    }

    /// Whether more than one is waiting.
    #[inline(always)]
    pub fn has_choice(&self) -> bool {
        self.waiting.count_ones() > 1
    }

    /// The places of those that are waiting now.
    #[inline(always)]
    pub fn places(&self) -> Squares {
        Squares(self.waiting)
    }

    #[inline(always)]
    pub fn at(&mut self, place: u32) -> &mut Child {
        &mut self.list[place as usize]
    }

    /// The place of the cheapest. Most positions need only one move, so nothing is sorted.
    #[inline(always)]
    pub fn cheapest(&self) -> Option<u32> {
        let ranks = self.places().map(|place| self.list[place as usize].cost << 6 | place as i32);
        ranks.min().map(|least| least as u32 % 64)
    }

    #[inline(always)]
    pub fn take(&mut self, place: u32) -> Child {
        self.waiting &= !(1 << place);
        self.list[place as usize]
    }

    /// Takes out the cheapest.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Child> {
        Some(self.take(self.cheapest()?))
    }
}
