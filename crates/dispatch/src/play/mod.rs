//! Games in progress: the page's messages to and from `plyforge_session`.

mod games;
mod search;
mod state;
#[cfg(test)]
mod tests;

pub use games::OpenGames;
pub use search::{MoveSearch, SearchedMove};
