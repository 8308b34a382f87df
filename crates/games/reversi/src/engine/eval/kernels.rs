//! One bound for all the SIMD code that a search needs.

use plyforge_nnue::Vectors;

use crate::rules::bitboard::BitboardKernels;

/// The bitboard and network kernels of one instruction set.
pub trait Kernels: BitboardKernels + Vectors {}

impl<I: BitboardKernels + Vectors> Kernels for I {}
