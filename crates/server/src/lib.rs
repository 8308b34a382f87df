//! Internal to Plyforge: the board in the browser, and the server behind it.
//!
//! The page in `web/page/` draws and knows no rules. Each of its questions carries the whole position,
//! and each move is on disk before it is answered, so the server has nothing to lose in a restart.

mod analysis;
mod connection;
mod database;
mod guard;
mod host;
mod pool;
mod server;

pub use server::Server;
