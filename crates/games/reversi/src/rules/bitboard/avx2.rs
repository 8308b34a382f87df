//! The kernels in AVX2, with one axis in each of the four lanes.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, Shl, Shr};

use plyforge_game::simd::Avx2;

use super::geometry::{LINE_ENDS, PerAxis, ROOM_ABOVE, SHIFTS, rays};
use super::{BitboardKernels, Discs};

/// Four words. Only [`AxisVector::new`] makes one from nothing, so holding one proves AVX2.
#[derive(Clone, Copy)]
struct AxisVector(__m256i);

impl AxisVector {
    #[inline(always)]
    fn new(_: Avx2, words: &PerAxis) -> Self {
        // SAFETY: the token proves AVX2, and `words` is 32 readable bytes.
        Self(unsafe { _mm256_loadu_si256(words.as_ptr().cast()) })
    }

    #[inline(always)]
    fn splat(isa: Avx2, word: u64) -> Self {
        Self::new(isa, &[word; 4])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    /// The lanes in which `test` is not zero, with zero in the others.
    #[inline(always)]
    fn where_any(self, test: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        self.without(Self(unsafe { _mm256_cmpeq_epi64(test.0, _mm256_setzero_si256()) }))
    }

    /// The union of the four lanes.
    #[inline(always)]
    fn union(self) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let half =
                _mm_or_si128(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))) as u64
        }
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl $operator for AxisVector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: `self` proves AVX2.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}

lanewise!(
    Add add _mm256_add_epi64,
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    Shl shl _mm256_sllv_epi64,
    Shr shr _mm256_srlv_epi64
);

impl BitboardKernels for Avx2 {
    #[inline(always)]
    fn moves(self, discs: Discs) -> u64 {
        let (shift, own) = (AxisVector::new(self, &SHIFTS), AxisVector::splat(self, discs.own));
        let enemy = AxisVector::splat(self, discs.enemy).without(AxisVector::new(self, &LINE_ENDS));
        let (up, down) = (enemy & own << shift, enemy & own >> shift);
        let (up, down) = (up | enemy & up << shift, down | enemy & down >> shift);
        // A run is at most six long: two single steps, then two double ones.
        let (double, pairs) = (shift + shift, enemy & enemy << shift);
        let (up, down) = (up | pairs & up << double, down | pairs >> shift & down >> double);
        let (up, down) = (up | pairs & up << double, down | pairs >> shift & down >> double);
        (up << shift | down >> shift).union() & discs.empty()
    }

    #[inline(always)]
    fn flips(self, discs: Discs, square: u32) -> u64 {
        let (own, enemy) =
            (AxisVector::splat(self, discs.own), AxisVector::splat(self, discs.enemy));
        let rays = rays(square);

        // Subtracting one sets the bits under the first square that is not the enemy's.
        let above = AxisVector::new(self, &rays.above);
        let stops = above.without(enemy);
        let borrowed = stops + AxisVector::splat(self, u64::MAX);
        let up = (above & enemy & borrowed).where_any((stops & own).without(borrowed));

        // Nothing borrows downwards, so each stop is smeared over the rest of its ray.
        let (below, shift) = (AxisVector::new(self, &rays.below), AxisVector::new(self, &SHIFTS));
        let double = shift + shift;
        let stops = below.without(enemy);
        let hidden = stops >> shift | stops >> double;
        let hidden = hidden | hidden >> double;
        let hidden = hidden | hidden >> (double + double);
        let seen = below.without(hidden);
        (up | (seen & enemy).where_any(seen & own)).union()
    }

    #[inline(always)]
    fn stable(self, discs: Discs) -> u64 {
        let shift = AxisVector::new(self, &SHIFTS);
        let (mut open, mut reach) = (AxisVector::splat(self, discs.empty()), shift);
        for room in &ROOM_ABOVE {
            let room = AxisVector::new(self, room);
            open = open | (open & room) << reach | open >> reach & room;
            reach = reach + reach;
        }
        let exposed = open.without(AxisVector::new(self, &LINE_ENDS));
        let (mut stable, mut grown) = (0, discs.own & !exposed.union());
        while grown != stable {
            stable = grown;
            let held = AxisVector::splat(self, stable);
            grown = discs.own & !exposed.without(held << shift | held >> shift).union();
        }
        stable
    }
}
