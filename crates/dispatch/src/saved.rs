//! The lists of saved games and studies.

use plyforge_session::{SavedName, SavedSummary, StoreError};

use crate::messages::{SavedItem, SavedList};

/// How many are listed at once.
const PAGE: usize = 24;

/// The entries after the first `skip`.
pub fn page(
    names: &[SavedName],
    skip: usize,
    summary: impl Fn(&SavedName) -> Result<SavedSummary, StoreError>,
) -> SavedList {
    let item = |name: &SavedName| {
        let summary = summary(name).map_err(|it| name.kind.explain(&it));
        SavedItem {
            kind: name.kind,
            id: name.id.to_string(),
            modified: name.modified.as_duration().as_secs_f64(),
            damage: summary.as_ref().err().cloned(),
            summary: summary.ok(),
        }
    };
    let items = names.iter().skip(skip).take(PAGE).map(item).collect();
    SavedList { items, more: names.len() > skip.saturating_add(PAGE) }
}
