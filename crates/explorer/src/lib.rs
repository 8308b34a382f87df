//! Internal to Plyforge: questions to a collection of games, wherever it is kept.
//!
//! A [`GameSource`] is an inverted index: for the key of each canonical position it has a
//! [`Posting`] for each game that reaches it. The database is one source, and [`MemoryGames`] is
//! another. An [`Explorer`] puts a [`Filter`] to some sources, and gives the moves of a position, a
//! list of games, a report on a player or a step of a drill. Nothing here does input or output.

mod drill;
mod explore;
mod explorer;
mod filter;
mod index;
mod memory;
mod names;
mod report;
mod source;
mod summary;
mod tally;

pub use drill::{Drill, DrillReply, DrillState, DrillStep};
pub use explore::{Exploration, ExploredMove, SAMPLES};
pub use explorer::{Explorer, GameRef};
pub use filter::{Filter, Selection};
pub use index::{
    Digest, GameEntry, GameFacts, MAX_INDEXED_PLIES, NO_NAME, NameId, Posting, YearAndResult,
    position_key,
};
pub use memory::MemoryGames;
pub use names::{NameKind, NamePattern};
pub use report::{ColourReport, LineTally, PhaseReport, PlayerReport, VariantReport};
pub use source::{ExplorerError, GameSource};
pub use summary::GameSummary;
pub use tally::ResultTally;
