//! The vector operations that networks need, with a file for each instruction set.

/// Implements operations of two vectors by a macro `binary!` in scope, which is given `$how`.
macro_rules! lanewise {
    ($($method:ident($($how:tt)*)),* $(,)?) => {$(
        #[inline(always)]
        fn $method(self, one: Self::Vector, other: Self::Vector) -> Self::Vector {
            binary!(self, one, other, $($how)*)
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
#[cfg(any(test, not(target_arch = "x86_64")))]
pub mod scalar;
#[cfg(target_arch = "x86_64")]
mod sse2;
mod vectors;
#[cfg(target_feature = "simd128")]
mod wasm;

pub use vectors::Vectors;
