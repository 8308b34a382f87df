//! The order in which the solver tries moves. Nothing here can change a value.

use super::layout::{Layout, Step, bits};
use crate::rules::MAX_PITS;

const STORED_STONE: i32 = 4;
/// A stone that the opponent can then store at once.
const CONCEDED_STONE: i32 = 3;
const EXTRA_MOVE: i32 = 60;
/// An extra move leaves those further from the store as they were, so the nearest goes first.
const EXTRA_MOVE_PER_PIT: i32 = 4;

/// Pits waiting to be searched, four bits each and counted from 1, the next one lowest.
#[derive(Clone, Copy, Default)]
pub struct Queue(u64);

impl Queue {
    /// The pits in the set `open`, highest rank first. Of equals, the one nearer the store leads.
    #[inline(always)]
    pub fn by_rank(open: u32, ranks: &[i32]) -> Self {
        let mut keys = [i32::MIN; MAX_PITS];
        for (pit, (key, rank)) in keys.iter_mut().zip(ranks).enumerate() {
            *key = if open >> pit & 1 != 0 { rank * 16 + pit as i32 } else { i32::MIN };
        }
        let keys = &keys[..ranks.len()];
        Self(bits(open).fold(0, |queue, pit| {
            let place: u32 = keys.iter().map(|&key| u32::from(key > keys[pit])).sum();
            queue | (pit as u64 + 1) << (4 * place)
        }))
    }

    #[inline(always)]
    pub fn peek(self) -> Option<u8> {
        (self.0 as u8 & 0xf).checked_sub(1)
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u8> {
        let pit = self.peek();
        self.0 >>= 4;
        pit
    }

    #[inline(always)]
    pub fn push(&mut self, pit: u8) {
        let len = (u64::BITS - self.0.leading_zeros()).div_ceil(4);
        self.0 |= u64::from(pit + 1) << (4 * len);
    }
}

/// The higher, the sooner a move is searched.
#[inline(always)]
pub fn rank<L: Layout>(layout: &L, step: &Step<L::Pits>, pit: usize) -> i32 {
    let gain = STORED_STONE * step.stored;
    if step.again {
        EXTRA_MOVE + gain + EXTRA_MOVE_PER_PIT * pit as i32
    } else {
        let replies = layout.playable(&step.pits).count_ones() as i32;
        gain + pit as i32 - CONCEDED_STONE * layout.sure_stones(&step.pits) - replies
    }
}
