//! Records, analysis and review.

use serde::{Deserialize, Serialize};

use super::{Ending, Place};

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Saved(String),
    Place(Place),
}

/// A record, laid out for the page.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sheet {
    pub game: String,
    /// Where the moves start.
    pub position: String,
    pub swapped: bool,
    /// The record in JSON Lines, less its moves, comments and variations.
    pub head: String,
    pub players: [Option<String>; 2],
    /// The date and the tags, by name.
    pub facts: Vec<[String; 2]>,
    pub ending: Option<Ending>,
    /// What is said of the start.
    pub comment: String,
    /// Each comes after its parent, and a line's own move before its variations.
    pub steps: Vec<Step>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Step {
    /// 0 for the start; the steps count from 1.
    pub parent: usize,
    pub r#move: String,
    pub player: usize,
    pub comment: String,
    pub foul: bool,
}

/// What an uploaded file holds.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Contents {
    One {
        sheet: Box<Sheet>,
    },
    Many {
        games: Vec<Listed>,
        more: bool,
        fault: Option<String>,
    },
    /// The moves are legal in each of these games.
    Ambiguous {
        games: Vec<String>,
    },
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listed {
    /// Its place in the file, from 1.
    pub number: usize,
    pub title: String,
    pub detail: String,
    pub readable: bool,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exported {
    pub format: String,
    pub text: String,
    /// What the format has no place for.
    pub lacks: Vec<&'static str>,
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Inquiry {
    pub place: Place,
    /// Whether to search for minutes rather than seconds.
    pub deep: bool,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Findings {
    pub worth: Worth,
    pub lines: Vec<Line>,
    pub depth: u32,
    /// Nodes a second.
    pub speed: f64,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Line {
    pub worth: Worth,
    /// Each move with its player. Never empty.
    pub moves: Vec<(String, usize)>,
}

/// A verdict, ready to be shown.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Worth {
    /// Player 1's expected score.
    pub chances: f64,
    pub proven: bool,
    /// A few characters, as the mover sees it: `W7`, `+4`, `+3.5`, `62%`.
    pub label: String,
    /// Whom `phrase` is about; none in a draw.
    pub leader: Option<usize>,
    /// `wins in 7`, `leads by about 2.5 discs`.
    pub phrase: String,
}

/// A review, or as much of it as is done.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Report {
    pub moves: Vec<Judged>,
    pub accuracy: [Option<f64>; 2],
    /// The number of the move that decided the game.
    pub deciding: Option<usize>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Judged {
    pub number: usize,
    pub player: usize,
    pub mark: Option<String>,
    pub before: Worth,
    pub after: Worth,
    /// The best line found.
    pub best: Vec<String>,
}
