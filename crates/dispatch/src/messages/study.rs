//! Opening, listing and exporting records, and asking for an analysis.

use plyforge_session::study::StudyView;
use plyforge_session::view::Place;
use serde::{Deserialize, Serialize};

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum StudySource {
    /// A saved game.
    Saved(String),
    /// A saved study.
    Study(String),
    /// A game that the explorer has listed.
    Explored(String),
    /// A line from an address, as a person may have written it.
    Place(Place),
}

/// What an uploaded file holds.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Contents {
    One {
        study: Box<StudyView>,
    },
    Many {
        games: Vec<ListedRecord>,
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
pub struct ListedRecord {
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

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AnalysisRequest {
    pub place: Place,
    /// Whether to search for minutes rather than seconds.
    pub deep: bool,
}
