//! Internal to Plyforge: links `plyforge-wasm`.
//!
//! Link-time optimisation runs at the last crate's level, and only level 3 vectorises the searches.
//! This crate has no code, so that all that is not a search can be optimised for size.

use plyforge_wasm as _;
