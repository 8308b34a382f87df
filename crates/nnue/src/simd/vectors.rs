//! What each instruction set supplies.

use bytemuck::{Pod, Zeroable};
use plyforge_game::simd::Isa;

/// Operations on 32 bytes, whose lanes are of the type in the method's name. Call them inside
/// [`Isa::enter`]. Sums wrap unless they saturate.
#[allow(missing_docs)]
pub trait Vectors: Isa {
    /// One register or two. Its bytes are the lanes in order.
    type Vector: Pod;

    fn add_i8(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;
    fn saturating_add_i8(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;
    fn min_i8(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;
    fn max_i8(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;
    fn add_i16(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;
    fn sub_i16(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;
    fn mul_i16(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;
    fn saturating_add_i16(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;
    fn max_i16(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;
    fn add_i32(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;

    /// An arithmetic shift by less than 16.
    fn shift_right_i16(self, vector: Self::Vector, bits: u32) -> Self::Vector;

    /// An arithmetic shift by less than 32.
    fn shift_right_i32(self, vector: Self::Vector, bits: u32) -> Self::Vector;

    /// The same numbers in 16 bits.
    fn widen_i8(self, vector: Self::Vector) -> [Self::Vector; 2];

    /// The same numbers in 32 bits.
    fn widen_i16(self, vector: Self::Vector) -> [Self::Vector; 2];

    /// The same numbers saturated to 16 bits.
    fn narrow_i32(self, vectors: [Self::Vector; 2]) -> Self::Vector;

    /// Adds the products of two neighbouring 16-bit lanes to each 32-bit sum.
    fn multiply_add_i16(
        self,
        sums: Self::Vector,
        one: Self::Vector,
        other: Self::Vector,
    ) -> Self::Vector;

    /// The sum of the 32-bit lanes.
    fn total_i32(self, sums: Self::Vector) -> i32;

    /// Zero in every lane.
    #[inline(always)]
    fn zero(self) -> Self::Vector {
        Zeroable::zeroed()
    }

    /// Four bytes, eight times over.
    #[inline(always)]
    fn splat<T: Pod>(self, lanes: T) -> Self::Vector {
        bytemuck::cast([lanes; 8])
    }

    /// The vector at place `at` of some numbers.
    #[inline(always)]
    fn load<T: Pod>(self, numbers: &T, at: usize) -> Self::Vector {
        bytemuck::cast::<[u8; 32], _>(bytemuck::bytes_of(numbers).as_chunks().0[at])
    }

    /// Overwrites the vector at place `at` of some numbers.
    #[inline(always)]
    fn store<T: Pod>(self, numbers: &mut T, at: usize, vector: Self::Vector) {
        bytemuck::bytes_of_mut(numbers).as_chunks_mut::<32>().0[at] = bytemuck::cast(vector);
    }
}
