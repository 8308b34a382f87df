//! The Kalah Game Protocol, in which the engine is the client.

mod board;
mod client;
mod freeplay;
mod message;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod tls;
mod token;
mod transport;
mod websocket;

pub use client::{KgpLogin, KgpMode, connect};
pub use token::KgpToken;
