//! Games in play.

use serde::{Deserialize, Serialize};

use super::{Step, View};

/// What a game starts from.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Terms {
    pub game: String,
    pub position: String,
    /// `human`, a level's number, `classic` or `classic-DEPTH`.
    pub seats: [String; 2],
    /// The initial time and the increment, in seconds.
    pub clock: Option<[f64; 2]>,
    pub swapped: bool,
}

/// A game has no file until its first move.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Which {
    Saved(String),
    Fresh(Terms),
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Turn {
    pub which: Which,
    /// That of the table that the page shows. If the game has gone on since, nothing is done.
    pub stamp: String,
    pub action: Action,
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Action {
    Look,
    Move {
        r#move: String,
        seconds: f64,
    },
    /// Makes the engine's move, or a forced pass.
    Advance,
    TakeBack,
    Resign,
    /// The mover's time is up.
    Flag,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Table {
    pub id: Option<String>,
    pub stamp: String,
    /// With the position before the first move.
    pub terms: Terms,
    pub names: [String; 2],
    pub steps: Vec<Step>,
    pub view: View,
    /// The seconds on each clock.
    pub left: Option<[f64; 2]>,
    pub ending: Option<Ending>,
    /// Whether the next move is the server's to make.
    pub automatic: bool,
    /// Whether there is a move to take back.
    pub revocable: bool,
    /// Why the game is not on disk.
    pub warning: Option<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ending {
    /// None in a draw.
    pub winner: Option<usize>,
    pub by: Option<Concession>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Concession {
    Resignation,
    Time,
}

/// One page of the saved games.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shelved {
    pub games: Vec<Saved>,
    pub more: bool,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Saved {
    pub id: String,
    /// Seconds since 1970.
    pub modified: f64,
    pub summary: Option<Summary>,
    /// Why there is no summary.
    pub damage: Option<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    pub names: [String; 2],
    pub view: View,
    pub ending: Option<Ending>,
}
