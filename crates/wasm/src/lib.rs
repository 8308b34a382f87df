//! Internal to Plyforge: the module of the static site and of the npm package.
//!
//! `web/build` compiles it for `wasm32-wasip1-threads`, whose standard library has threads on stable
//! Rust. Each worker has an instance, and `web/engine/instance.js` is the other side of its four
//! functions. A call and its answer are JSON.
#![cfg(target_family = "wasm")]

mod calls;
mod exports;
mod host;
mod package;
mod store;
