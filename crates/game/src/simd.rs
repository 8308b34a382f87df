//! Choosing an instruction set at run time.
//!
//! A hot function is generic over [`Isa`] and wraps its body in [`Isa::enter`]; whatever is inlined
//! into that body is compiled for the instruction set. [`dispatch!`](crate::dispatch) picks the
//! instance once, outside the loop.
#![allow(unsafe_code)]

use std::sync::LazyLock;

/// The environment variable that forces the scalar code when set to `scalar`.
pub const VARIABLE: &str = "PLYFORGE_SIMD";

fn setting() -> String {
    std::env::var_os(VARIABLE).unwrap_or_default().to_string_lossy().trim().to_ascii_lowercase()
}

/// The value of [`VARIABLE`] if it means nothing. Ignoring a typing error would spoil a comparison.
pub fn unknown_setting() -> Option<String> {
    let setting = setting();
    (!["", "auto", "scalar"].contains(&setting.as_str())).then(|| crate::text::excerpt(&setting))
}

/// An instruction set. Holding a value proves that this processor has it.
pub trait Isa: Copy + Send + Sync + 'static {
    /// Runs `body`, compiled for this instruction set. Mark the closure `#[inline(always)]`.
    fn enter<T>(self, body: impl FnOnce() -> T) -> T;
}

/// What every processor can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scalar;

impl Isa for Scalar {
    #[inline(always)]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }
}

/// AVX2 with BMI1, BMI2, LZCNT and POPCNT.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    /// The proof, if this processor has all five. [`VARIABLE`] is not consulted.
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt"))
        .then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Isa for Avx2 {
    #[inline(always)]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[inline]
        fn with_features<T>(body: impl FnOnce() -> T) -> T {
            body()
        }
        // SAFETY: only `detect` makes an `Avx2`, and it has seen each of these features.
        unsafe { with_features(body) }
    }
}

/// The instruction set in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    /// The scalar twins.
    Scalar,
    /// The AVX2 kernels.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Path {
    /// The best that this processor offers and [`VARIABLE`] allows, decided once.
    #[inline]
    pub fn current() -> Self {
        static PATH: LazyLock<Path> = LazyLock::new(Path::detect);
        *PATH
    }

    fn detect() -> Self {
        if setting() == "scalar" {
            return Self::Scalar;
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Scalar
    }

    /// `scalar` or `avx2`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
        }
    }
}

/// Evaluates an expression with `isa` bound to the instruction set in use.
///
/// ```
/// use plyforge_game::{dispatch, simd::Isa};
///
/// assert_eq!(dispatch!(isa => isa.enter(|| 7_u64.count_ones())), 3);
/// ```
#[macro_export]
macro_rules! dispatch {
    ($isa:ident => $body:expr) => {
        match $crate::simd::Path::current() {
            $crate::simd::Path::Scalar => {
                let $isa = $crate::simd::Scalar;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Path::Avx2($isa) => $body,
        }
    };
}
