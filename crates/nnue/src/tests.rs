//! Each instruction set against the scalar twins, and the layers against their definitions.

use std::array::from_fn;

use bytemuck::cast;
use fastrand::Rng;
use plyforge_game::simd::Scalar;
use plyforge_game::{dispatch, dispatch_with_avx512};
use plyforge_search::framing::{BinaryFormat, FormatError};

use crate::simd::scalar::Twin;
use crate::*;

type Bytes = [u8; 32];

/// Lanes of every width are often at their limits.
fn extreme_vector(rng: &mut Rng) -> Bytes {
    let words = [0, 1, -1, 127, -128, 0x7f7f, i16::MIN + 128, i16::MIN, i16::MAX];
    let usual = rng.choice(words).unwrap();
    let word = |_| match rng.u8(..3) {
        0 => usual,
        1 => rng.choice(words).unwrap(),
        _ => rng.i16(..),
    };
    cast::<[i16; 16], _>(from_fn(word))
}

fn every_operation<I: Vectors>(isa: I, vectors: [Bytes; 3], bits: u32) -> Vec<Bytes> {
    let [one, other, sums] = [0, 1, 2].map(|at| isa.load(&vectors, at));
    let mut results = vec![
        isa.add_i8(one, other),
        isa.saturating_add_i8(one, other),
        isa.min_i8(one, other),
        isa.max_i8(one, other),
        isa.add_i16(one, other),
        isa.sub_i16(one, other),
        isa.mul_i16(one, other),
        isa.saturating_add_i16(one, other),
        isa.max_i16(one, other),
        isa.add_i32(one, other),
        isa.shift_right_i16(one, bits % 16),
        isa.shift_right_i32(one, bits),
        isa.narrow_i32([one, isa.shift_right_i32(other, 15)]),
        isa.multiply_add_i16(sums, one, other),
        isa.splat(isa.total_i32(one)),
    ];
    results.extend([isa.widen_i8(one), isa.widen_i16(one)].as_flattened());
    results.into_iter().map(cast).collect()
}

#[test]
fn every_operation_agrees_with_its_scalar_twin() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..3_000 {
        let (vectors, bits) = (from_fn(|_| extreme_vector(&mut rng)), rng.u32(..32));
        let expected = every_operation(Twin, vectors, bits);
        assert_eq!(every_operation(Scalar, vectors, bits), expected);
        assert_eq!(dispatch!(isa => every_operation(isa, vectors, bits)), expected);
        assert_eq!(dispatch_with_avx512!(isa => every_operation(isa, vectors, bits)), expected);
    }
}

#[test]
fn a_layer_and_a_dot_product_follow_their_definitions() {
    let mut rng = Rng::with_seed(2);
    let weights: [[i16; 48]; 32] = from_fn(|_| from_fn(|_| rng.i16(-3_000..3_000)));
    let biases: [i32; 48] = from_fn(|_| rng.i32(-1 << 24..1 << 24));
    let layer = Dense::<2, 3>::new(|input, output| weights[input][output], |it| biases[it]);
    assert_eq!(layer.weight(21, 37), weights[21][37]);
    let inputs: [i16; 32] = from_fn(|_| rng.i16(-3_000..3_000));
    let sum = |output: usize| -> i32 {
        (0..32).map(|at| i32::from(inputs[at]) * i32::from(weights[at][output])).sum()
    };
    let expected: [i16; 48] =
        from_fn(|at| ((biases[at] + sum(at)) >> 9).clamp(-32_768, 32_767) as i16);
    assert!(expected.contains(&i16::MAX) && expected.iter().any(|it| it.unsigned_abs() < 30_000));
    let outputs: [i16; 48] =
        dispatch_with_avx512!(isa => cast(layer.forward(isa, cast(inputs), 9)));
    assert_eq!(outputs, expected);
    let column = weights.map(|row| row[5]);
    assert_eq!(dispatch_with_avx512!(isa => dot::<_, 2>(isa, cast(inputs), cast(column))), sum(5));
}

#[test]
fn a_file_gives_back_its_layer_unless_its_length_is_wrong() {
    const FORMAT: BinaryFormat = BinaryFormat { kind: *b"TESTDATA", version: 1 };
    let layer =
        Dense::<1, 2>::new(|input, output| (300 * input + output) as i16, |it| -(it as i32));
    let mut writer = WeightsWriter::default();
    layer.write(&mut writer);
    let file = writer.finish(FORMAT);
    let reader = || WeightsReader::new(FORMAT, &file).unwrap();
    assert_eq!(Dense::read(&mut reader()), Ok(layer));
    assert_eq!(Dense::<2, 2>::read(&mut reader()), Err(FormatError::Length));
    let mut unfinished = reader();
    Dense::<1, 1>::read(&mut unfinished).unwrap();
    assert_eq!(unfinished.finish(), Err(FormatError::Length));
}
