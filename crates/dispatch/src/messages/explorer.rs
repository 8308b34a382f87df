//! The opening explorer, and the drill of a repertoire.

use plyforge_explorer::{Exploration, Filter};
use plyforge_session::view::Place;
use serde::{Deserialize, Serialize};

/// Which games the explorer is asked about.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum GameScope {
    /// The database, where there is one, and the saved games.
    All,
    Saved,
    /// The file that was opened last.
    File,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExploreRequest {
    pub place: Place,
    pub scope: GameScope,
    pub filter: Filter,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Explored {
    pub exploration: Exploration,
    /// Whether this host can have a database.
    pub database: bool,
    /// The name of the file that is open.
    pub file: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrillRequest {
    /// Where the drill stands, and the opponent's games.
    pub opponent: ExploreRequest,
    /// The study that is the repertoire, encoded.
    pub study: String,
    /// The player who is drilled.
    pub side: usize,
    pub tried: Option<String>,
}

/// What a file that was uploaded for the explorer holds.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExploredFile {
    pub games: usize,
    /// The games that cannot be read.
    pub refused: usize,
    /// The first reason for that, or why the file ends early.
    pub fault: Option<String>,
}
