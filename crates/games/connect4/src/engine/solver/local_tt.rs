//! Each thread's own transposition table, for the small subtrees of one test. They cost less to
//! search again than to fetch from the shared table, so this one fits in the processor's cache.

use std::cell::RefCell;

use plyforge_game::hash::{mix, wide_mul};
use plyforge_search::tt::TtKey;

const SLOT_BITS: u32 = 15;
const VALUE_BITS: u32 = 8;

/// Two well-mixed words that stand for a position.
#[derive(Clone, Copy, Default)]
pub struct PositionHash {
    index: u64,
    check: u64,
}

impl PositionHash {
    #[inline(always)]
    pub fn of(first: u64, second: u64) -> Self {
        let (low, high) = wide_mul(second ^ 0x2545_f491_4f6c_dd1d, 0xd6e8_feb8_6659_fd93);
        let check = first ^ low ^ high;
        let index = check.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ low;
        Self { index, check }
    }

    #[inline(always)]
    pub fn key(self) -> TtKey {
        TtKey::from_parts(self.index, self.check)
    }
}

/// The values that decided the test in recent positions.
pub struct LocalTt {
    slots: Box<[u64; 1 << SLOT_BITS]>,
    /// Changes with each test, which voids all the slots at once.
    salt: u64,
}

impl LocalTt {
    /// Runs `work` with this thread's table, emptied.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static LOCAL_TT: RefCell<LocalTt> = RefCell::new(LocalTt::new()));
        LOCAL_TT.with_borrow_mut(|local_tt| {
            local_tt.salt = mix(local_tt.salt);
            work(local_tt)
        })
    }

    fn new() -> Self {
        let slots = vec![0; 1 << SLOT_BITS].try_into().expect("the length is the array's");
        Self { slots, salt: 0 }
    }

    #[inline(always)]
    fn index_and_tag(&self, hash: PositionHash) -> (usize, u64) {
        ((hash.index >> (64 - SLOT_BITS)) as usize, (hash.check ^ self.salt) << VALUE_BITS)
    }

    #[inline(always)]
    pub fn get(&self, hash: PositionHash) -> Option<i32> {
        let (index, tag) = self.index_and_tag(hash);
        let rest = self.slots[index] ^ tag;
        (rest >> VALUE_BITS == 0).then_some((rest as i8).into())
    }

    #[inline(always)]
    pub fn put(&mut self, hash: PositionHash, value: i32) {
        let (index, tag) = self.index_and_tag(hash);
        self.slots[index] = tag | u64::from(value as u8);
    }
}
