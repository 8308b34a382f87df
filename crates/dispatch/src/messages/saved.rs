//! The lists of what is saved.

use plyforge_session::{SavedKind, SavedSummary};
use serde::{Deserialize, Serialize};

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListRequest {
    /// None for what was deleted, of both kinds.
    pub kind: Option<SavedKind>,
    /// How many the page has already.
    pub skip: usize,
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavedRef {
    pub kind: SavedKind,
    pub id: String,
}

/// One page of a list.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavedList {
    pub items: Vec<SavedItem>,
    pub more: bool,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavedItem {
    pub kind: SavedKind,
    pub id: String,
    /// Seconds since 1970.
    pub modified: f64,
    pub summary: Option<SavedSummary>,
    /// Why there is no summary.
    pub damage: Option<String>,
}
