//! The operations with AVX-512: VNNI's fused multiply-add, and twice the registers. Vectors keep
//! their 256 bits, which is the width of the narrowest layer.
#![allow(unsafe_code)]

use std::arch::x86_64::{__m256i, _mm256_dpwssd_epi32};

use plyforge_game::simd::Avx512;

use super::vectors::Vectors;

macro_rules! binary {
    ($isa:ident, $one:ident, $other:ident, $method:ident) => {
        $isa.avx2().$method($one, $other)
    };
}

impl Vectors for Avx512 {
    type Vector = __m256i;

    lanewise!(
        add_i8(add_i8),
        saturating_add_i8(saturating_add_i8),
        min_i8(min_i8),
        max_i8(max_i8),
        add_i16(add_i16),
        sub_i16(sub_i16),
        mul_i16(mul_i16),
        saturating_add_i16(saturating_add_i16),
        max_i16(max_i16),
        add_i32(add_i32),
    );

    #[inline(always)]
    fn shift_right_i16(self, vector: __m256i, bits: u32) -> __m256i {
        self.avx2().shift_right_i16(vector, bits)
    }

    #[inline(always)]
    fn shift_right_i32(self, vector: __m256i, bits: u32) -> __m256i {
        self.avx2().shift_right_i32(vector, bits)
    }

    #[inline(always)]
    fn widen_i8(self, vector: __m256i) -> [__m256i; 2] {
        self.avx2().widen_i8(vector)
    }

    #[inline(always)]
    fn widen_i16(self, vector: __m256i) -> [__m256i; 2] {
        self.avx2().widen_i16(vector)
    }

    #[inline(always)]
    fn narrow_i32(self, vectors: [__m256i; 2]) -> __m256i {
        self.avx2().narrow_i32(vectors)
    }

    #[inline(always)]
    fn multiply_add_i16(self, sums: __m256i, one: __m256i, other: __m256i) -> __m256i {
        // SAFETY: the token proves AVX-512 with VL and VNNI.
        unsafe { _mm256_dpwssd_epi32(sums, one, other) }
    }

    #[inline(always)]
    fn total_i32(self, sums: __m256i) -> i32 {
        self.avx2().total_i32(sums)
    }
}
