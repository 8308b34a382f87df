//! Internal to Plyforge: what a person does at a board, written once for every front end.
//!
//! A [`LiveGame`] is a game in progress: seats, turns, clocks, take back and resigning. It is given
//! the time as a value and does no input or output. A [`GameSession`] keeps one in step with a
//! [`GameStore`], which other boards may be writing too. [`wording`], [`moves`] and [`turns`] put
//! results into words. A [`study`] is a record under analysis, with its [`live_analysis`], its [`review`]
//! and a [`retry`] of a marked move, which comes back as a [`puzzle`].

pub mod backup;
mod clock;
#[cfg(feature = "native")]
mod folder;
mod id;
mod library;
mod live;
pub mod live_analysis;
pub mod moves;
pub mod puzzle;
mod query;
mod rated_games;
pub mod rating;
pub mod refusal;
pub mod retry;
pub mod review;
mod saved;
mod seat;
mod session;
pub mod settings;
mod store;
pub mod study;
mod summary;
mod time_management;
pub mod turns;
pub mod view;
pub mod wording;

pub use clock::{GameClock, Timestamp};
#[cfg(feature = "native")]
pub use folder::GameFolder;
pub use id::{GameId, IdError};
pub use library::{DAYS_KEPT, Library, SavedKind, SavedName};
pub use live::{GameAction, LiveGame};
pub use query::EngineQuery;
pub use rated_games::RatedGames;
pub use saved::{Forfeit, SavedGame, is_bookkeeping};
pub use seat::Seat;
pub use session::{ActionError, GameSession};
pub use store::{GameStore, StoreError, Version};
pub use summary::SavedSummary;
pub use time_management::Clock;
