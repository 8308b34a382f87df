//! Games in progress: the page's messages to and from `plyforge_session`.

mod games;
mod state;
#[cfg(test)]
mod tests;
mod watch;

pub use games::{OpenGames, search};
pub use watch::watch;
