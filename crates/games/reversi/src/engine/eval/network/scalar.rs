//! The inference for any processor.

use plyforge_game::simd::Scalar;

use super::*;

#[inline(always)]
fn add(sum: [i8; WIDTH], row: &WeightRow) -> [i8; WIDTH] {
    std::array::from_fn(|at| sum[at].saturating_add(row.0[at]))
}

impl IndexKernels for Scalar {
    #[inline(always)]
    fn add(self, one: &IndexVector, other: &IndexVector) -> IndexVector {
        IndexVector(std::array::from_fn(|lane| one.0[lane].wrapping_add(other.0[lane])))
    }

    #[inline(always)]
    fn subtract(self, one: &IndexVector, other: &IndexVector) -> IndexVector {
        IndexVector(std::array::from_fn(|lane| one.0[lane].wrapping_sub(other.0[lane])))
    }
}

impl NetworkKernels for Scalar {
    fn infer(self, rows: &[WeightRow; PADDED_ROWS], head: &Head, inputs: &Inputs) -> i32 {
        let [mobility, empties] = inputs.global();
        let shared = add(rows[mobility].0, &rows[empties]);
        let mut pooled = [0_i32; WIDTH];
        for quadrant in 0..QUADRANTS {
            let selected = (0..LOCAL_INPUTS).map(|input| &rows[inputs.local(quadrant, input)]);
            for (pooled, sum) in pooled.iter_mut().zip(selected.fold(shared, add)) {
                *pooled += i32::from(sum.clamp(0, MAX_ACTIVATION));
            }
        }
        let mut hidden = head.biases;
        for (pair, weights) in pooled.as_chunks::<2>().0.iter().zip(&head.hidden) {
            for (sum, &[first, second]) in hidden.iter_mut().zip(weights) {
                *sum = sum.wrapping_add(pair[0] * i32::from(first) + pair[1] * i32::from(second));
            }
        }
        let hidden = hidden.map(|sum| (sum >> SHIFT).clamp(0, i16::MAX.into()));
        let terms = hidden.iter().zip(head.output).chain(pooled.iter().zip(head.direct));
        terms.fold(head.offset, |sum, (unit, weight)| sum.wrapping_add(unit * i32::from(weight)))
            >> SHIFT
    }
}
