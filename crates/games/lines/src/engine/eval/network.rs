//! The value and policy network.
//!
//! Each of a point's four [`Pattern`]s has a row of weights, and their clipped sum is the point's
//! *features*, once as each player sees it. Two small layers turn their sum over all points, the
//! accumulator, into the value. The policy head gives the weights that turn a point's features into
//! the logit of a move there.
//!
//! The loops are plain, so that the compiler can vectorise them for each instruction set. None
//! depends on the order of a sum, so every set gives the same result.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use plyforge_game::Player;
use plyforge_search::framing::{BinaryFormat, FormatError};

use super::pattern::{Pattern, PointPatterns};

/// The features of a point as one player sees it.
pub const CHANNELS: usize = 32;
/// The features of a point.
pub const WIDTH: usize = 2 * CHANNELS;
/// The neurons of each layer.
pub const HIDDEN: usize = 32;
/// The one-hot inputs that [`ExtraInputs`] can name.
pub const EXTRA_INPUTS: usize = 64;
/// A feature or row weight of 1.
pub const ONE: f32 = 64.0;
/// The largest row weight, so that two never overflow.
pub const MAX_WEIGHT: i8 = 63;
/// What the accumulator is multiplied by on its way into the first layer.
pub const ACCUMULATOR_SCALE: f32 = 1.0 / (8.0 * ONE);
/// The score that multiplies the odds of winning by e.
pub const ODDS_SCALE: f32 = 300.0;

const FORMAT: BinaryFormat = BinaryFormat { kind: *b"PLYLINES", version: 1 };

/// Three one-hot inputs for what the stones do not show, each a number below [`EXTRA_INPUTS`].
pub type ExtraInputs = [u8; 3];

/// A number for each channel, as the first player sees it and then as the second does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct PointFeatures(pub [i8; WIDTH]);

/// The weights above the features. Their channels are the mover's first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    /// From each extra input to the first layer.
    pub extra: [[f32; HIDDEN]; EXTRA_INPUTS],
    /// From the accumulator to the first layer.
    pub first: [[f32; HIDDEN]; WIDTH],
    /// From the first layer to the second, and then the bias.
    pub second: [[f32; HIDDEN]; HIDDEN + 1],
    /// From the second layer to the logarithm of the odds.
    pub value: [f32; HIDDEN],
    /// From the first layer to the policy's weights, and then the bias.
    pub policy: [[f32; WIDTH]; HIDDEN + 1],
}

/// `sums` plus the rows, each times its input.
#[inline(always)]
pub fn affine<const N: usize>(mut sums: [f32; N], rows: &[[f32; N]], inputs: &[f32]) -> [f32; N] {
    for (row, input) in rows.iter().zip(inputs) {
        for at in 0..N {
            sums[at] += row[at] * input;
        }
    }
    sums
}

#[inline(always)]
fn relu(mut sums: [f32; HIDDEN]) -> [f32; HIDDEN] {
    for sum in &mut sums {
        *sum = if *sum > 0.0 { *sum } else { 0.0 };
    }
    sums
}

/// The sum of the products, in an order that suits vectors.
#[inline(always)]
pub fn dot<const N: usize>(one: &[f32; N], other: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        for at in 0..8 {
            lanes[at] += one[at] * other[at];
        }
    }
    let [a, b, c, d, e, f, g, h] = lanes;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

impl Head {
    /// The first layer, from the scaled accumulator.
    #[inline(always)]
    pub fn first_layer(&self, inputs: &[f32; WIDTH], extra: ExtraInputs) -> [f32; HIDDEN] {
        let mut sums = [0.0; HIDDEN];
        for input in extra {
            sums = affine(sums, &self.extra[usize::from(input)..], &[1.0]);
        }
        relu(affine(sums, &self.first, inputs))
    }

    /// The second layer, from the first.
    #[inline(always)]
    pub fn second_layer(&self, first: &[f32; HIDDEN]) -> [f32; HIDDEN] {
        // Seeing the product that follows, the compiler would choose narrow vectors for this one.
        std::hint::black_box(relu(affine(self.second[HIDDEN], &self.second, first)))
    }

    /// What a feature of [`ONE`] adds to a move's logit, from the first layer.
    #[inline(always)]
    pub fn policy_weights(&self, first: &[f32; HIDDEN]) -> [f32; WIDTH] {
        affine(self.policy[HIDDEN], &self.policy, first)
    }
}

/// The nearest whole number, which must fit. A cast would not vectorise.
#[inline(always)]
pub fn rounded(exact: f32) -> i16 {
    /// Adding this leaves a small number, rounded, in the low bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    (exact + ROUNDER).to_bits() as i16
}

/// The channels with the mover's first, or back again.
#[inline(always)]
pub(super) fn from_perspective<T: Copy>(mut channels: [T; WIDTH], mover: Player) -> [T; WIDTH] {
    if mover == Player::Second {
        let (first, second) = channels.split_at_mut(CHANNELS);
        first.swap_with_slice(second);
    }
    channels
}

/// The weights, laid out for play.
pub struct Network {
    rows: Vec<PointFeatures>,
    /// The layers above the features.
    pub head: Box<Head>,
}

impl Network {
    /// The network with a row for each [`Pattern::class`], as the first player sees it.
    pub fn new(rows: &[[i8; CHANNELS]], head: Box<Head>) -> Self {
        let both = |pattern: Pattern| {
            bytemuck::cast([rows[pattern.class()], rows[pattern.recoloured().class()]])
        };
        Self { rows: Pattern::all().map(both).chain([PointFeatures::zeroed()]).collect(), head }
    }

    /// The network that a game is built with.
    ///
    /// # Panics
    /// If the bytes are not a network, which any test of that game shows.
    pub fn embedded(bytes: &[u8]) -> Arc<Self> {
        Arc::new(Self::from_bytes(bytes).expect("the embedded file is valid"))
    }

    /// Reads what [`Network::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let (rows, numbers) = (FORMAT.decode(bytes)?.split_at_checked(Pattern::CLASSES * CHANNELS))
            .filter(|(_, numbers)| numbers.len() == size_of::<Head>())
            .ok_or(FormatError::Length)?;
        let mut head = bytemuck::zeroed_box::<Head>();
        let weights: &mut [f32] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut *head));
        for (weight, &bytes) in weights.iter_mut().zip(numbers.as_chunks().0) {
            *weight = f32::from_le_bytes(bytes);
        }
        Ok(Self::new(bytemuck::cast_slice(rows), head))
    }

    /// The rows by class and then the head, little-endian, behind a version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; Pattern::CLASSES * CHANNELS];
        for (pattern, row) in Pattern::all().zip(&self.rows) {
            bytes.as_chunks_mut::<CHANNELS>().0[pattern.class()]
                .copy_from_slice(&bytemuck::bytes_of(row)[..CHANNELS]);
        }
        let weights: &[f32] = bytemuck::cast_slice(std::slice::from_ref(&*self.head));
        bytes.extend(weights.iter().flat_map(|weight| weight.to_le_bytes()));
        FORMAT.encode(&bytes)
    }

    /// Starts loading the row of one line.
    #[inline(always)]
    pub(super) fn prefetch(&self, patterns: PointPatterns, line: usize) {
        plyforge_search::prefetch(&self.rows[patterns.get(line)]);
    }

    /// The features of a point.
    #[inline(always)]
    pub fn features(&self, patterns: PointPatterns) -> PointFeatures {
        let row = |line: usize| &self.rows[patterns.get(line)].0;
        let (a, b, c, d) = (row(0), row(1), row(2), row(3));
        let mut features = PointFeatures::zeroed();
        for at in 0..WIDTH {
            let (one, other) = (a[at].wrapping_add(b[at]), c[at].wrapping_add(d[at]));
            features.0[at] = one.saturating_add(other).max(0);
        }
        features
    }
}
