//! The scalar twins, which say what each operation means.

use std::array::from_fn;

use bytemuck::cast;
#[cfg(not(target_arch = "x86_64"))]
pub use plyforge_game::simd::Scalar as Twin;

use super::vectors::Vectors;

type Bytes = [u8; 32];

macro_rules! binary {
    ($isa:ident, $one:ident, $other:ident, $lane:ident::$method:ident) => {{
        type Lanes = [$lane; size_of::<Bytes>() / size_of::<$lane>()];
        let (mut lanes, others): (Lanes, Lanes) = (cast($one), cast($other));
        for (lane, other) in lanes.iter_mut().zip(others) {
            *lane = $lane::$method(*lane, other);
        }
        cast(lanes)
    }};
}

/// On x86-64 the twins serve only the tests.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub struct Twin;

#[cfg(target_arch = "x86_64")]
impl plyforge_game::simd::Isa for Twin {
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }
}

impl Vectors for Twin {
    type Vector = Bytes;

    lanewise!(
        add_i8(i8::wrapping_add),
        saturating_add_i8(i8::saturating_add),
        min_i8(i8::min),
        max_i8(i8::max),
        add_i16(i16::wrapping_add),
        sub_i16(i16::wrapping_sub),
        mul_i16(i16::wrapping_mul),
        saturating_add_i16(i16::saturating_add),
        max_i16(i16::max),
        add_i32(i32::wrapping_add),
    );

    #[inline(always)]
    fn shift_right_i16(self, vector: Bytes, bits: u32) -> Bytes {
        cast(cast::<_, [i16; 16]>(vector).map(|lane| lane >> bits))
    }

    #[inline(always)]
    fn shift_right_i32(self, vector: Bytes, bits: u32) -> Bytes {
        cast(cast::<_, [i32; 8]>(vector).map(|lane| lane >> bits))
    }

    #[inline(always)]
    fn widen_i8(self, vector: Bytes) -> [Bytes; 2] {
        cast(cast::<_, [i8; 32]>(vector).map(i16::from))
    }

    #[inline(always)]
    fn widen_i16(self, vector: Bytes) -> [Bytes; 2] {
        cast(cast::<_, [i16; 16]>(vector).map(i32::from))
    }

    #[inline(always)]
    fn narrow_i32(self, vectors: [Bytes; 2]) -> Bytes {
        let saturated = |lane: i32| lane.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        cast(cast::<_, [i32; 16]>(vectors).map(saturated))
    }

    #[inline(always)]
    fn multiply_add_i16(self, sums: Bytes, one: Bytes, other: Bytes) -> Bytes {
        let (one, other): ([i16; 16], [i16; 16]) = (cast(one), cast(other));
        let product = |at: usize| i32::from(one[at]) * i32::from(other[at]);
        let pairs: [i32; 8] = from_fn(|at| product(2 * at).wrapping_add(product(2 * at + 1)));
        self.add_i32(sums, cast(pairs))
    }

    #[inline(always)]
    fn total_i32(self, sums: Bytes) -> i32 {
        cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }
}
