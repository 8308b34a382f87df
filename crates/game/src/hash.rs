//! Mixing bits for hash keys.

/// Scrambles a word, one to one (the SplitMix64 step). `mix(n)` also serves as the nth Zobrist key.
#[inline]
pub const fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// The low and the high word of a product.
#[inline(always)]
pub const fn wide_mul(one: u64, other: u64) -> (u64, u64) {
    // WebAssembly has no such instruction, and would call a function for a `u128`.
    let high = if cfg!(target_family = "wasm") {
        high_by_halves(one, other)
    } else {
        ((one as u128 * other as u128) >> 64) as u64
    };
    (one.wrapping_mul(other), high)
}

#[inline(always)]
const fn high_by_halves(one: u64, other: u64) -> u64 {
    const LOW: u64 = u32::MAX as u64;
    let middle = (one >> 32) * (other & LOW) + (((one & LOW) * (other & LOW)) >> 32);
    let carried = (one & LOW) * (other >> 32) + (middle & LOW);
    (one >> 32) * (other >> 32) + (middle >> 32) + (carried >> 32)
}

/// Hashes two words into one.
#[inline]
pub const fn mix_pair(first: u64, second: u64) -> u64 {
    mix(mix(first) ^ second)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_by_halves_is_that_of_whole_words() {
        let words = || (0..40).map(mix).chain([0, 1, u32::MAX.into(), 1 << 32, u64::MAX]);
        for (one, other) in words().flat_map(|one| words().map(move |other| (one, other))) {
            let product = u128::from(one) * u128::from(other);
            assert_eq!(high_by_halves(one, other), (product >> 64) as u64);
        }
    }
}
