//! The operations in AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use plyforge_game::simd::Avx2;

use super::vectors::Vectors;

macro_rules! binary {
    ($isa:ident, $one:ident, $other:ident, $intrinsic:ident) => {
        // SAFETY: the token proves AVX2.
        unsafe { $intrinsic($one, $other) }
    };
}

impl Vectors for Avx2 {
    type Vector = __m256i;

    lanewise!(
        add_i8(_mm256_add_epi8),
        saturating_add_i8(_mm256_adds_epi8),
        min_i8(_mm256_min_epi8),
        max_i8(_mm256_max_epi8),
        add_i16(_mm256_add_epi16),
        sub_i16(_mm256_sub_epi16),
        mul_i16(_mm256_mullo_epi16),
        saturating_add_i16(_mm256_adds_epi16),
        max_i16(_mm256_max_epi16),
        add_i32(_mm256_add_epi32),
    );

    #[inline(always)]
    fn shift_right_i16(self, vector: __m256i, bits: u32) -> __m256i {
        // SAFETY: the token proves AVX2.
        unsafe { _mm256_sra_epi16(vector, _mm_cvtsi32_si128(bits.cast_signed())) }
    }

    #[inline(always)]
    fn shift_right_i32(self, vector: __m256i, bits: u32) -> __m256i {
        // SAFETY: the token proves AVX2.
        unsafe { _mm256_sra_epi32(vector, _mm_cvtsi32_si128(bits.cast_signed())) }
    }

    #[inline(always)]
    fn widen_i8(self, vector: __m256i) -> [__m256i; 2] {
        // SAFETY: the token proves AVX2.
        unsafe {
            [
                _mm256_cvtepi8_epi16(_mm256_castsi256_si128(vector)),
                _mm256_cvtepi8_epi16(_mm256_extracti128_si256::<1>(vector)),
            ]
        }
    }

    #[inline(always)]
    fn widen_i16(self, vector: __m256i) -> [__m256i; 2] {
        // SAFETY: the token proves AVX2.
        unsafe {
            [
                _mm256_cvtepi16_epi32(_mm256_castsi256_si128(vector)),
                _mm256_cvtepi16_epi32(_mm256_extracti128_si256::<1>(vector)),
            ]
        }
    }

    #[inline(always)]
    fn narrow_i32(self, [low, high]: [__m256i; 2]) -> __m256i {
        // Packing interleaves the halves of its two vectors, which the permutation undoes.
        // SAFETY: the token proves AVX2.
        unsafe { _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(low, high)) }
    }

    #[inline(always)]
    fn multiply_add_i16(self, sums: __m256i, one: __m256i, other: __m256i) -> __m256i {
        // SAFETY: the token proves AVX2.
        unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(one, other)) }
    }

    #[inline(always)]
    fn total_i32(self, sums: __m256i) -> i32 {
        // SAFETY: the token proves AVX2.
        unsafe {
            let sums =
                _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            let sums = _mm_add_epi32(sums, _mm_unpackhi_epi64(sums, sums));
            _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_shuffle_epi32::<1>(sums)))
        }
    }
}
