//! The bounds on threads and memory. However many tabs there are, they take turns on three engines.

use std::sync::Arc;

use plyforge::{EngineOptions, Stop};
use plyforge_dispatch::{LazyEngine, Refusable, reason};
use tokio::sync::{Mutex, Semaphore};

const HASH_MB: usize = 128;

/// Raises a stop when it is dropped, which is how a cancelled request ends its search.
#[derive(Default)]
pub struct StopOnDrop(pub Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

/// One engine, built when it is first needed, and handed out first come, first served.
pub struct EnginePool(Arc<Mutex<LazyEngine>>);

impl Default for EnginePool {
    fn default() -> Self {
        let threads = (EngineOptions::default().threads / 2).max(1);
        Self(Arc::new(Mutex::new(LazyEngine::new(threads, HASH_MB))))
    }
}

impl EnginePool {
    /// Waits for a turn, and does `work` on a thread of its own. Dropping the future raises `stop`.
    pub async fn run<T: Send + 'static>(
        &self,
        stop: Stop,
        work: impl FnOnce(&mut LazyEngine, &Stop) -> Refusable<T> + Send + 'static,
    ) -> Refusable<T> {
        let _stop_on_drop = StopOnDrop(stop.clone());
        let mut engine = self.0.clone().lock_owned().await;
        spawn_blocking(move || work(&mut engine, &stop)).await
    }
}

/// A few threads for short work that reads positions or files.
pub struct BlockingPool(Arc<Semaphore>);

impl BlockingPool {
    pub fn new(threads: usize) -> Self {
        Self(Arc::new(Semaphore::new(threads)))
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Refusable<T> + Send + 'static,
    ) -> Refusable<T> {
        let permit = self.0.clone().acquire_owned().await.map_err(reason)?;
        spawn_blocking(move || {
            let _held = permit;
            work()
        })
        .await
    }
}

async fn spawn_blocking<T: Send + 'static>(
    work: impl FnOnce() -> Refusable<T> + Send + 'static,
) -> Refusable<T> {
    let done = tokio::task::spawn_blocking(work).await;
    done.unwrap_or_else(|fault| Err(format!("Plyforge has a bug: {fault}")))
}

#[cfg(test)]
mod tests {
    use plyforge::{Game, Goal, Request};

    use super::*;

    #[tokio::test]
    async fn a_search_that_nobody_waits_for_gives_up_its_turn() {
        let (pool, stop) = (EnginePool::default(), Stop::new());
        let (started, has_started) = tokio::sync::oneshot::channel();
        let endless = pool.run(stop.clone(), |engine, stop| {
            let request = Request::new(Goal::Value).with_stop(stop);
            started.send(()).unwrap();
            Ok(engine.get()?.run(&"reversi".parse::<Game>().unwrap().start(), &request))
        });
        tokio::select! {
            _ = endless => panic!("Reversi was solved"),
            _ = has_started => {}
        }
        assert!(stop.is_raised());
        assert_eq!(pool.run(Stop::new(), |_, _| Ok(1)).await, Ok(1));
    }
}
