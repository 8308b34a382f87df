//! Internal to Plyforge: the page's messages, and the answers to them.
//!
//! A host carries the messages: the local server, or the static site's workers. It gives each to a
//! [`Dispatcher`], which does the short work itself and hands the rest back as a [`Next`]. So nothing
//! here knows a socket, a thread, a timer or where things are stored.

mod analysis;
mod dispatcher;
mod engine;
mod explorer;
mod job;
pub mod messages;
mod play;
mod records;
mod refusal;
mod saved;
mod upload;
mod watch;

pub use analysis::StagedAnalysis;
pub use dispatcher::Dispatcher;
pub use engine::LazyEngine;
pub use explorer::GameDatabase;
pub use job::{EngineJob, EngineRole, Next};
pub use play::{MoveSearch, SearchedMove};
pub use refusal::{Refusable, reason};
pub use watch::Watch;
