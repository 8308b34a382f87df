//! The lists of saved games and studies, and the watch that a tab keeps on its study.

use std::time::Duration;

use plyforge_session::{
    GameFolder, GameId, GameStore, SavedKind, SavedName, SavedSummary, StoreError, Version,
};

use crate::messages::{SavedItem, SavedList};
use crate::pool::BlockingPool;
use crate::refusal::Refusable;

/// How many are listed at once.
const PAGE: usize = 24;
const POLL_INTERVAL: Duration = Duration::from_millis(400);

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

/// Calls `changed` with each new version of a study. It ends only when the study cannot be read.
pub async fn watch(
    studies: &GameFolder,
    workers: &BlockingPool,
    id: GameId,
    changed: impl Fn(String),
) -> Refusable<String> {
    let mut known = None;
    loop {
        let (studies, id) = (studies.clone(), id.clone());
        let read = move || match studies.read(&id) {
            Ok(bytes) => Ok(Version::of(&bytes).to_string()),
            Err(StoreError::Missing(_)) => Ok(String::new()),
            Err(error) => Err(SavedKind::Study.explain(&error)),
        };
        let version = workers.run(read).await?;
        if known.replace(version.clone()).as_ref() != Some(&version) {
            changed(version);
        }
        tokio::time::sleep(POLL_INTERVAL).await;
    }
}
