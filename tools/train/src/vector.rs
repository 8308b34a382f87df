//! Floating-point vectors, in loops that the compiler vectorises for each instruction set.

/// Adds `factor` times `row` to `sum`, as far as both go.
#[inline(always)]
pub fn add_scaled(sum: &mut [f32], row: &[f32], factor: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, weight)| *sum += factor * weight);
}

/// The sum of the products, as far as both go, which is a multiple of 16. The order of the sum is
/// fixed, so that every processor gets the same result.
#[inline(always)]
pub fn dot(one: &[f32], other: &[f32]) -> f32 {
    let mut sums = [0.0; 16];
    for (one, other) in one.as_chunks::<16>().0.iter().zip(other.as_chunks::<16>().0) {
        (0..16).for_each(|lane| sums[lane] += one[lane] * other[lane]);
    }
    let [a, b, c, d, e, f, g, h] = std::array::from_fn(|lane| sums[lane] + sums[lane + 8]);
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
