//! Internal to Plyforge: the board in the browser, and the server behind it.
//!
//! The page in `web/page/` draws and knows no rules. Each of its questions carries the whole position,
//! and each move is on disk before it is answered, so the server has nothing to lose in a restart.

mod analysis;
mod connection;
mod dispatcher;
mod guard;
mod messages;
mod play;
mod pool;
mod records;
mod refusal;
mod saved;
mod server;
#[cfg(test)]
mod testing;

pub use server::Server;
