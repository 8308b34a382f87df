//! Each thread's memory of the small subtrees of one test. They cost less to search again than to
//! fetch from the shared table, so they are kept where the processor's cache holds them.

use std::cell::RefCell;

use plyforge_game::hash::mix;
use plyforge_search::tt::TtKey;

const SLOT_BITS: u32 = 15;
const VALUE_BITS: u32 = 8;

/// Two well-mixed words that stand for a position.
#[derive(Clone, Copy, Default)]
pub struct Digest {
    place: u64,
    check: u64,
}

impl Digest {
    #[inline(always)]
    pub fn of(first: u64, second: u64) -> Self {
        let wide = u128::from(second ^ 0x2545_f491_4f6c_dd1d) * 0xd6e8_feb8_6659_fd93;
        let check = first ^ wide as u64 ^ (wide >> 64) as u64;
        let place = check.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ wide as u64;
        Self { place, check }
    }

    #[inline(always)]
    pub fn key(self) -> TtKey {
        TtKey::from_parts(self.place, self.check)
    }
}

/// The values that decided the test in recent positions.
pub struct Recent {
    slots: Box<[u64; 1 << SLOT_BITS]>,
    /// Changes with each test, which voids all the slots at once.
    salt: u64,
}

impl Recent {
    /// Runs `work` with this thread's memory, emptied.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static RECENT: RefCell<Recent> = RefCell::new(Recent::new()));
        RECENT.with_borrow_mut(|recent| {
            recent.salt = mix(recent.salt);
            work(recent)
        })
    }

    fn new() -> Self {
        let slots = vec![0; 1 << SLOT_BITS].try_into().expect("the length is the array's");
        Self { slots, salt: 0 }
    }

    #[inline(always)]
    fn place_and_tag(&self, digest: Digest) -> (usize, u64) {
        ((digest.place >> (64 - SLOT_BITS)) as usize, (digest.check ^ self.salt) << VALUE_BITS)
    }

    #[inline(always)]
    pub fn get(&self, digest: Digest) -> Option<i32> {
        let (place, tag) = self.place_and_tag(digest);
        let rest = self.slots[place] ^ tag;
        (rest >> VALUE_BITS == 0).then_some((rest as i8).into())
    }

    #[inline(always)]
    pub fn put(&mut self, digest: Digest, value: i32) {
        let (place, tag) = self.place_and_tag(digest);
        self.slots[place] = tag | u64::from(value as u8);
    }
}
