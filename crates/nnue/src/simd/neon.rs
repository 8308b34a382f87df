//! The operations in NEON, with two registers a vector.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;
use plyforge_game::simd::Simd128;

use super::vectors::Vectors;

type Registers = [int32x4_t; 2];

macro_rules! binary {
    ($isa:ident, $one:ident, $other:ident, $intrinsic:ident) => {
        // SAFETY: this file is built only for targets that have NEON.
        unsafe {
            cast([
                $intrinsic(cast($one[0]), cast($other[0])),
                $intrinsic(cast($one[1]), cast($other[1])),
            ])
        }
    };
}

/// The products of neighbouring lanes, summed in pairs.
#[inline(always)]
fn multiply_pairs(one: int16x8_t, other: int16x8_t) -> int32x4_t {
    // SAFETY: this file is built only for targets that have NEON.
    unsafe {
        vpaddq_s32(vmull_s16(vget_low_s16(one), vget_low_s16(other)), vmull_high_s16(one, other))
    }
}

impl Vectors for Simd128 {
    type Vector = Registers;

    lanewise!(
        add_i8(vaddq_s8),
        saturating_add_i8(vqaddq_s8),
        min_i8(vminq_s8),
        max_i8(vmaxq_s8),
        add_i16(vaddq_s16),
        sub_i16(vsubq_s16),
        mul_i16(vmulq_s16),
        saturating_add_i16(vqaddq_s16),
        max_i16(vmaxq_s16),
        add_i32(vaddq_s32),
    );

    #[inline(always)]
    fn shift_right_i16(self, vector: Registers, bits: u32) -> Registers {
        // SAFETY: this file is built only for targets that have NEON.
        vector.map(|half| unsafe { cast(vshlq_s16(cast(half), vdupq_n_s16(-(bits as i16)))) })
    }

    #[inline(always)]
    fn shift_right_i32(self, vector: Registers, bits: u32) -> Registers {
        // SAFETY: this file is built only for targets that have NEON.
        vector.map(|half| unsafe { vshlq_s32(half, vdupq_n_s32(-bits.cast_signed())) })
    }

    #[inline(always)]
    fn widen_i8(self, vector: Registers) -> [Registers; 2] {
        // SAFETY: this file is built only for targets that have NEON.
        vector.map(cast).map(|it| unsafe { cast([vmovl_s8(vget_low_s8(it)), vmovl_high_s8(it)]) })
    }

    #[inline(always)]
    fn widen_i16(self, vector: Registers) -> [Registers; 2] {
        // SAFETY: this file is built only for targets that have NEON.
        vector.map(cast).map(|it| unsafe { [vmovl_s16(vget_low_s16(it)), vmovl_high_s16(it)] })
    }

    #[inline(always)]
    fn narrow_i32(self, vectors: [Registers; 2]) -> Registers {
        // SAFETY: this file is built only for targets that have NEON.
        vectors.map(|[low, high]| unsafe { cast(vqmovn_high_s32(vqmovn_s32(low), high)) })
    }

    #[inline(always)]
    fn multiply_add_i16(self, sums: Registers, one: Registers, other: Registers) -> Registers {
        self.add_i32(sums, [0, 1].map(|at| multiply_pairs(cast(one[at]), cast(other[at]))))
    }

    #[inline(always)]
    fn total_i32(self, [low, high]: Registers) -> i32 {
        // SAFETY: this file is built only for targets that have NEON.
        unsafe { vaddvq_s32(vaddq_s32(low, high)) }
    }
}
