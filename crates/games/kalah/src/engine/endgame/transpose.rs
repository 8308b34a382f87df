//! Transposing a matrix of bytes, eight by eight in machine words.

use std::array::from_fn;

use plyforge_search::endgame::{BuildError, StopPoller};

/// The side of the squares that are done at a time, so that each cache line is used up.
const TILE: usize = 64;

/// Writes `source`, which has lines of `width` bytes, to `target` with its lines as columns.
pub fn transpose(
    source: &[u8],
    width: usize,
    target: &mut [u8],
    poller: &mut StopPoller<'_>,
) -> Result<(), BuildError> {
    let height = source.len() / width;
    let (whole_width, whole_height) = (width / 8 * 8, height / 8 * 8);
    for top in (0..height).step_by(TILE) {
        let bottom = height.min(top + TILE);
        for left in (0..width).step_by(TILE) {
            poller.spend(TILE * TILE)?;
            let right = width.min(left + TILE);
            for x in (left..right.min(whole_width)).step_by(8) {
                for y in (top..bottom.min(whole_height)).step_by(8) {
                    let word = |line| {
                        let at = (y + line) * width + x;
                        u64::from_le_bytes(source[at..at + 8].try_into().expect("eight bytes"))
                    };
                    for (line, word) in transpose_8x8(from_fn(word)).into_iter().enumerate() {
                        let at = (x + line) * height + y;
                        target[at..at + 8].copy_from_slice(&word.to_le_bytes());
                    }
                }
            }
            for y in top..bottom {
                for x in if y < whole_height { whole_width } else { left }..right {
                    target[x * height + y] = source[y * width + x];
                }
            }
        }
    }
    Ok(())
}

/// Transposes eight words of eight bytes by swapping ever smaller corners.
#[inline(always)]
fn transpose_8x8(mut words: [u64; 8]) -> [u64; 8] {
    for (side, mask) in
        [(4, 0x0000_0000_ffff_ffff), (2, 0x0000_ffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)]
    {
        for upper in 0..8 {
            if upper & side == 0 {
                let moved = (words[upper] >> (8 * side) ^ words[upper + side]) & mask;
                words[upper] ^= moved << (8 * side);
                words[upper + side] ^= moved;
            }
        }
    }
    words
}
