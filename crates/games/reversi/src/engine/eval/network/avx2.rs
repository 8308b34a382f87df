//! The inference in AVX2: a row of the first layer is one vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::hint::black_box;
use std::mem::transmute;

use plyforge_game::simd::Avx2;

use super::*;

/// The vector at place `at` of an array of integers.
#[inline(always)]
fn load<T: Copy, const N: usize>(_: Avx2, numbers: &[T; N], at: usize) -> __m256i {
    assert!((at + 1) * size_of::<__m256i>() <= size_of_val(numbers));
    // SAFETY: the token proves AVX2, and the assertion that the bytes lie within `numbers`.
    unsafe { _mm256_loadu_si256(numbers.as_ptr().cast::<__m256i>().add(at)) }
}

macro_rules! lanewise {
    ($method:ident, $intrinsic:ident) => {
        #[inline(always)]
        fn $method(self, one: &IndexVector, other: &IndexVector) -> IndexVector {
            // SAFETY: the token proves AVX2, and both types are 96 bytes of plain integers.
            unsafe {
                transmute::<[__m256i; 3], IndexVector>([
                    $intrinsic(load(self, &one.0, 0), load(self, &other.0, 0)),
                    $intrinsic(load(self, &one.0, 1), load(self, &other.0, 1)),
                    $intrinsic(load(self, &one.0, 2), load(self, &other.0, 2)),
                ])
            }
        }
    };
}

impl IndexKernels for Avx2 {
    lanewise!(add, _mm256_add_epi16);
    lanewise!(subtract, _mm256_sub_epi16);
}

impl NetworkKernels for Avx2 {
    #[inline(always)]
    fn infer(self, rows: &[WeightRow; PADDED_ROWS], head: &Head, inputs: &Inputs) -> i32 {
        // `black_box` makes the compiler read numbers from memory, and not pick them out of vectors.
        let inputs = black_box(inputs);
        let row = |index: usize| &rows[index].0;
        // SAFETY: the token proves AVX2. The transmutation is between 64 bytes of plain integers.
        unsafe {
            let zero = _mm256_setzero_si256();
            let [mobility, empties] = inputs.global();
            let shared =
                _mm256_adds_epi8(load(self, row(mobility), 0), load(self, row(empties), 0));
            let mut pooled = zero;
            for quadrant in 0..QUADRANTS {
                let mut sum = shared;
                for input in 0..LOCAL_INPUTS {
                    sum = _mm256_adds_epi8(sum, load(self, row(inputs.local(quadrant, input)), 0));
                }
                let clipped =
                    _mm256_min_epi8(_mm256_max_epi8(sum, zero), _mm256_set1_epi8(MAX_ACTIVATION));
                pooled = _mm256_add_epi8(pooled, clipped);
            }
            let pooled = [
                _mm256_cvtepu8_epi16(_mm256_castsi256_si128(pooled)),
                _mm256_cvtepu8_epi16(_mm256_extracti128_si256::<1>(pooled)),
            ];

            let pairs = transmute::<[__m256i; 2], [i32; WIDTH / 2]>(pooled);
            let (mut low, mut high) = (load(self, &head.biases, 0), load(self, &head.biases, 1));
            for (&pair, weights) in black_box(&pairs).iter().zip(&head.hidden) {
                let pair = _mm256_set1_epi32(pair);
                low = _mm256_add_epi32(low, _mm256_madd_epi16(pair, load(self, weights, 0)));
                high = _mm256_add_epi32(high, _mm256_madd_epi16(pair, load(self, weights, 1)));
            }
            let (low, high) = (_mm256_srai_epi32::<SHIFT>(low), _mm256_srai_epi32::<SHIFT>(high));
            // Packing interleaves the halves of its two vectors, which the permutation undoes.
            let hidden = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(low, high));

            let sum = _mm256_add_epi32(
                _mm256_madd_epi16(_mm256_max_epi16(hidden, zero), load(self, &head.output, 0)),
                _mm256_add_epi32(
                    _mm256_madd_epi16(pooled[0], load(self, &head.direct, 0)),
                    _mm256_madd_epi16(pooled[1], load(self, &head.direct, 1)),
                ),
            );
            let sum =
                _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256::<1>(sum));
            let sum = _mm_add_epi32(sum, _mm_unpackhi_epi64(sum, sum));
            let sum = _mm_add_epi32(sum, _mm_shuffle_epi32::<1>(sum));
            _mm_cvtsi128_si32(sum).wrapping_add(head.offset) >> SHIFT
        }
    }
}
