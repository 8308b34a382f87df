//! Mixing bits for hash keys.

/// Scrambles a word, one to one (the SplitMix64 step). `mix(n)` also serves as the nth Zobrist key.
#[inline]
pub const fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// Hashes two words into one.
#[inline]
pub const fn mix_pair(first: u64, second: u64) -> u64 {
    mix(mix(first) ^ second)
}
