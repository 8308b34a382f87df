//! A tab that shows a game. The server polls for it, as browsers slow the timers of hidden tabs.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use plyforge_session::Timestamp;

use super::games::OpenGames;
use crate::pool::BlockingPool;
use crate::refusal::Refusable;

const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// Closes its game when the tab leaves, which drops the task.
struct Watcher {
    games: Arc<Mutex<OpenGames>>,
    id: String,
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let (games, id) = (self.games.clone(), self.id.clone());
        tokio::task::spawn_blocking(move || {
            games.lock().unwrap_or_else(PoisonError::into_inner).close(id, Timestamp::now())
        });
    }
}

/// Keeps a game's clock running, and calls `changed` with each new stamp. It ends only when the
/// game can no longer be read, with the reason.
pub async fn watch(
    games: Arc<Mutex<OpenGames>>,
    workers: &BlockingPool,
    id: String,
    changed: impl Fn(String),
) -> Refusable<String> {
    let (watcher, mut known) = (Watcher { games, id }, String::new());
    loop {
        let (games, id) = (watcher.games.clone(), watcher.id.clone());
        let poll =
            move || games.lock().unwrap_or_else(PoisonError::into_inner).poll(id, Timestamp::now());
        let stamp = workers.run(poll).await?;
        if stamp != known {
            known.clone_from(&stamp);
            changed(stamp);
        }
        tokio::time::sleep(POLL_INTERVAL).await;
    }
}
