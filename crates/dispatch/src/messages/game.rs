//! Games in progress.

use plyforge_session::study::{Ending, StudyMove};
use plyforge_session::view::View;
use serde::{Deserialize, Serialize};

/// What a game starts from.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameSettings {
    pub game: String,
    pub position: String,
    /// `human`, a level's number, `classic` or `classic-DEPTH`.
    pub seats: [String; 2],
    /// The initial time and the increment, in seconds.
    pub clock: Option<[f64; 2]>,
    pub swapped: bool,
}

/// A game has no file until its first move.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum GameRef {
    Saved(String),
    New(GameSettings),
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayRequest {
    pub game: GameRef,
    /// That of the state that the page shows. If the game has gone on since, nothing is done.
    pub stamp: String,
    pub action: PlayAction,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum PlayAction {
    Look,
    Move {
        r#move: String,
    },
    /// Makes the engine's move, or a forced pass.
    Advance,
    TakeBack,
    Redo,
    Resign,
    /// The player is about to have help, so the game is no longer rated.
    Help,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GameState {
    pub id: Option<String>,
    pub stamp: String,
    /// Whether the action was dropped, because the game had gone on.
    pub is_stale: bool,
    /// With the position before the first move.
    pub settings: GameSettings,
    pub names: [String; 2],
    pub steps: Vec<StudyMove>,
    pub view: View,
    /// The seconds on each clock.
    pub left: Option<[f64; 2]>,
    /// The person whose clock runs.
    pub running: Option<usize>,
    pub ending: Option<Ending>,
    /// Whether the next move is the host's to make.
    pub automatic: bool,
    pub can_take_back: bool,
    pub can_redo: bool,
    /// Whether the result counts towards the player's rating.
    pub is_rated: bool,
    /// Why the game is not on disk.
    pub warning: Option<String>,
}
