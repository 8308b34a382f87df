//! Choosing an instruction set at run time.
//!
//! A hot function is generic over [`Isa`] and wraps its body in [`Isa::enter`]; whatever is inlined
//! into that body is compiled for the instruction set. [`dispatch!`](crate::dispatch) picks the
//! instance once, outside the loop.
#![allow(unsafe_code)]

use std::sync::LazyLock;

/// The environment variable that rules out SIMD when set to `scalar`, and AVX-512 when `avx2`.
pub const VARIABLE: &str = "PLYFORGE_SIMD";

fn setting() -> String {
    std::env::var_os(VARIABLE).unwrap_or_default().to_string_lossy().trim().to_ascii_lowercase()
}

/// The value of [`VARIABLE`] if it means nothing. Ignoring a typing error would spoil a comparison.
pub fn unknown_setting() -> Option<String> {
    let setting = setting();
    (!["", "auto", "scalar", "avx2"].contains(&setting.as_str()))
        .then(|| crate::text::excerpt(&setting))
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

/// All that [`Avx2`] has, and AVX-512 with VNNI. Only networks that gain by it ask for it, so it is
/// no [`Path`].
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(Avx2);

#[cfg(target_arch = "x86_64")]
impl Avx512 {
    /// The proof, if this processor has it all. [`VARIABLE`] is not consulted.
    pub fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni");
        Avx2::detect().filter(|_| has_all).map(Self)
    }

    /// The proof, if [`VARIABLE`] allows it too, decided once.
    #[inline]
    pub fn current() -> Option<Self> {
        static CURRENT: LazyLock<Option<Avx512>> = LazyLock::new(|| {
            Avx512::detect().filter(|_| !["scalar", "avx2"].contains(&setting().as_str()))
        });
        *CURRENT
    }

    /// The instruction set that this one extends.
    #[inline(always)]
    pub fn avx2(self) -> Avx2 {
        self.0
    }
}

#[cfg(target_arch = "x86_64")]
impl Isa for Avx512 {
    #[inline(always)]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        #[target_feature(
            enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vl,avx512vnni"
        )]
        #[inline]
        fn with_features<T>(body: impl FnOnce() -> T) -> T {
            body()
        }
        // SAFETY: only `detect` makes an `Avx512`, and it has seen each of these features.
        unsafe { with_features(body) }
    }
}

/// The 128-bit vectors that the target always has: NEON, or WebAssembly's SIMD.
#[cfg(any(target_feature = "simd128", all(target_arch = "aarch64", target_feature = "neon")))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd128;

#[cfg(any(target_feature = "simd128", all(target_arch = "aarch64", target_feature = "neon")))]
impl Isa for Simd128 {
    #[inline(always)]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        body()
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
    /// The NEON or WebAssembly kernels.
    #[cfg(any(target_feature = "simd128", all(target_arch = "aarch64", target_feature = "neon")))]
    Simd128(Simd128),
}

impl Path {
    /// The best that this processor offers and [`VARIABLE`] allows, decided once.
    #[inline]
    pub fn current() -> Self {
        // A constant, so that a WebAssembly module holds no second copy of each search.
        #[cfg(target_feature = "simd128")]
        if cfg!(target_family = "wasm") {
            return Self::Simd128(Simd128);
        }
        static PATH: LazyLock<Path> = LazyLock::new(Path::detect);
        *PATH
    }

    fn detect() -> Self {
        let vectors = std::cfg_select! {
            target_arch = "x86_64" => Avx2::detect().map(Self::Avx2),
            any(target_feature = "simd128", all(target_arch = "aarch64", target_feature = "neon")) => {
                Some(Self::Simd128(Simd128))
            }
            _ => None,
        };
        vectors.filter(|_| setting() != "scalar").unwrap_or(Self::Scalar)
    }

    /// `scalar`, `avx2`, `avx512`, `neon` or `simd128`: the most that any game uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Avx512::current().map_or("avx2", |_| "avx512"),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Simd128(_) => "neon",
            #[cfg(target_feature = "simd128")]
            Self::Simd128(_) => "simd128",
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
            #[cfg(any(
                target_feature = "simd128",
                all(target_arch = "aarch64", target_feature = "neon")
            ))]
            $crate::simd::Path::Simd128($isa) => $body,
        }
    };
}

/// As [`dispatch!`], but also with AVX-512. Each instruction set is another copy of the code, so
/// this is for a network's layers and not for a whole search.
#[macro_export]
macro_rules! dispatch_with_avx512 {
    ($isa:ident => $body:expr) => {
        match () {
            #[cfg(target_arch = "x86_64")]
            () if let Some($isa) = $crate::simd::Avx512::current() => $body,
            () => $crate::dispatch!($isa => $body),
        }
    };
}
