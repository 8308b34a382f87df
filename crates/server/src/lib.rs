//! Internal to Plyforge: the board in the browser, and the server behind it.
//!
//! The page in `web/page/` draws and knows no rules. Each of its questions carries the whole position,
//! and each move is on disk before it is answered, so the server has nothing to lose in a restart.

mod analysis;
mod connection;
mod desk;
mod guard;
mod keys;
mod lanes;
mod messages;
mod play;
mod records;
mod review;
mod server;
mod setup;
mod sowing;
mod store;
mod view;
mod worth;

pub use server::Server;

/// The error says, in words for the player, why something was refused.
type Refusable<T> = Result<T, String>;

fn reason(error: impl std::fmt::Display) -> String {
    error.to_string()
}
