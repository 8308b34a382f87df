//! The operations in WebAssembly's SIMD, with two registers a vector.

use std::arch::wasm32::*;

use plyforge_game::simd::Simd128;

use super::vectors::Vectors;

type Registers = [v128; 2];

macro_rules! binary {
    ($isa:ident, $one:ident, $other:ident, $intrinsic:ident) => {
        [$intrinsic($one[0], $other[0]), $intrinsic($one[1], $other[1])]
    };
}

impl Vectors for Simd128 {
    type Vector = Registers;

    lanewise!(
        add_i8(i8x16_add),
        saturating_add_i8(i8x16_add_sat),
        min_i8(i8x16_min),
        max_i8(i8x16_max),
        add_i16(i16x8_add),
        sub_i16(i16x8_sub),
        mul_i16(i16x8_mul),
        saturating_add_i16(i16x8_add_sat),
        max_i16(i16x8_max),
        add_i32(i32x4_add),
    );

    #[inline(always)]
    fn shift_right_i16(self, vector: Registers, bits: u32) -> Registers {
        vector.map(|half| i16x8_shr(half, bits))
    }

    #[inline(always)]
    fn shift_right_i32(self, vector: Registers, bits: u32) -> Registers {
        vector.map(|half| i32x4_shr(half, bits))
    }

    #[inline(always)]
    fn widen_i8(self, vector: Registers) -> [Registers; 2] {
        vector.map(|half| [i16x8_extend_low_i8x16(half), i16x8_extend_high_i8x16(half)])
    }

    #[inline(always)]
    fn widen_i16(self, vector: Registers) -> [Registers; 2] {
        vector.map(|half| [i32x4_extend_low_i16x8(half), i32x4_extend_high_i16x8(half)])
    }

    #[inline(always)]
    fn narrow_i32(self, vectors: [Registers; 2]) -> Registers {
        vectors.map(|[low, high]| i16x8_narrow_i32x4(low, high))
    }

    #[inline(always)]
    fn multiply_add_i16(self, sums: Registers, one: Registers, other: Registers) -> Registers {
        self.add_i32(sums, binary!(self, one, other, i32x4_dot_i16x8))
    }

    #[inline(always)]
    fn total_i32(self, [low, high]: Registers) -> i32 {
        let sums = i32x4_add(low, high);
        let sums = i32x4_add(sums, i32x4_shuffle::<2, 3, 0, 1>(sums, sums));
        i32x4_extract_lane::<0>(sums).wrapping_add(i32x4_extract_lane::<1>(sums))
    }
}
