//! One bound for all the SIMD code that a search needs.

use crate::engine::eval::network::Layers;
use crate::rules::bitboard::BitboardKernels;

/// The bitboard and network kernels of one instruction set.
pub trait Kernels: BitboardKernels + Layers {}

impl<I: BitboardKernels + Layers> Kernels for I {}
