//! The operations for an x86-64 processor without AVX2. Every one has SSE2, of which the compiler
//! makes poor use when it is given the scalar twins.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;
use plyforge_game::simd::Scalar;

use super::vectors::Vectors;

type Registers = [__m128i; 2];

macro_rules! binary {
    ($isa:ident, $one:ident, $other:ident, $intrinsic:ident) => {
        // SAFETY: SSE2 is part of x86-64.
        unsafe { [$intrinsic($one[0], $other[0]), $intrinsic($one[1], $other[1])] }
    };
}

/// The bits that turn each byte of `one` into the lesser of the two, and of `other` into the greater.
#[inline]
#[target_feature(enable = "sse2")]
fn sorting_bits(one: __m128i, other: __m128i) -> __m128i {
    _mm_and_si128(_mm_cmpgt_epi8(one, other), _mm_xor_si128(one, other))
}

#[inline]
#[target_feature(enable = "sse2")]
fn min_bytes(one: __m128i, other: __m128i) -> __m128i {
    _mm_xor_si128(one, sorting_bits(one, other))
}

#[inline]
#[target_feature(enable = "sse2")]
fn max_bytes(one: __m128i, other: __m128i) -> __m128i {
    _mm_xor_si128(other, sorting_bits(one, other))
}

impl Vectors for Scalar {
    type Vector = Registers;

    lanewise!(
        add_i8(_mm_add_epi8),
        saturating_add_i8(_mm_adds_epi8),
        min_i8(min_bytes),
        max_i8(max_bytes),
        add_i16(_mm_add_epi16),
        sub_i16(_mm_sub_epi16),
        mul_i16(_mm_mullo_epi16),
        saturating_add_i16(_mm_adds_epi16),
        max_i16(_mm_max_epi16),
        add_i32(_mm_add_epi32),
    );

    #[inline(always)]
    fn shift_right_i16(self, vector: Registers, bits: u32) -> Registers {
        let counts: Registers = cast([u128::from(bits); 2]);
        binary!(self, vector, counts, _mm_sra_epi16)
    }

    #[inline(always)]
    fn shift_right_i32(self, vector: Registers, bits: u32) -> Registers {
        let counts: Registers = cast([u128::from(bits); 2]);
        binary!(self, vector, counts, _mm_sra_epi32)
    }

    #[inline(always)]
    fn widen_i8(self, vector: Registers) -> [Registers; 2] {
        let zero = self.zero();
        let signs = binary!(self, zero, vector, _mm_cmpgt_epi8);
        let low = binary!(self, vector, signs, _mm_unpacklo_epi8);
        let high = binary!(self, vector, signs, _mm_unpackhi_epi8);
        [[low[0], high[0]], [low[1], high[1]]]
    }

    #[inline(always)]
    fn widen_i16(self, vector: Registers) -> [Registers; 2] {
        let zero = self.zero();
        let signs = binary!(self, zero, vector, _mm_cmpgt_epi16);
        let low = binary!(self, vector, signs, _mm_unpacklo_epi16);
        let high = binary!(self, vector, signs, _mm_unpackhi_epi16);
        [[low[0], high[0]], [low[1], high[1]]]
    }

    #[inline(always)]
    fn narrow_i32(self, [one, other]: [Registers; 2]) -> Registers {
        let (low, high) = ([one[0], other[0]], [one[1], other[1]]);
        binary!(self, low, high, _mm_packs_epi32)
    }

    #[inline(always)]
    fn multiply_add_i16(self, sums: Registers, one: Registers, other: Registers) -> Registers {
        self.add_i32(sums, binary!(self, one, other, _mm_madd_epi16))
    }

    #[inline(always)]
    fn total_i32(self, sums: Registers) -> i32 {
        cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }
}
