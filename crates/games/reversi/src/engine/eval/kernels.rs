//! One bound for all the SIMD code that a search needs.

use crate::engine::eval::network::NetworkKernels;
use crate::rules::bitboard::BitboardKernels;

/// The bitboard and network kernels of one instruction set.
pub trait Kernels: BitboardKernels + NetworkKernels {}

impl<I: BitboardKernels + NetworkKernels> Kernels for I {}
