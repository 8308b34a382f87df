//! The bounds on threads and memory. However many tabs there are, they take turns on three engines.

use std::sync::Arc;

use plyforge::{Engine, EngineOptions, Stop};
use tokio::sync::{Mutex, Semaphore};

use crate::refusal::{Refusable, reason};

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
#[derive(Default)]
pub struct EnginePool(Arc<Mutex<Option<Engine>>>);

/// Exclusive use of the engine of an [`EnginePool`].
pub struct EngineGuard<'a>(&'a mut Option<Engine>);

impl EngineGuard<'_> {
    pub fn engine(&mut self) -> Refusable<&mut Engine> {
        let engine = match self.0.take() {
            Some(engine) => engine,
            None => {
                let mut options = EngineOptions::default();
                options.threads = (options.threads / 2).max(1);
                let mut sized = options.clone();
                sized.hash_mb = Some(HASH_MB);
                // Where memory is short, the default takes what there is.
                Engine::new(sized).or_else(|_| Engine::new(options)).map_err(reason)?
            }
        };
        Ok(self.0.insert(engine))
    }
}

impl EnginePool {
    /// Waits for a turn, and does `work` on a thread of its own. Dropping the future raises `stop`.
    pub async fn run<T: Send + 'static>(
        &self,
        stop: Stop,
        work: impl FnOnce(EngineGuard<'_>, &Stop) -> Refusable<T> + Send + 'static,
    ) -> Refusable<T> {
        let _stop_on_drop = StopOnDrop(stop.clone());
        let mut slot = self.0.clone().lock_owned().await;
        spawn_blocking(move || work(EngineGuard(&mut slot), &stop)).await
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
    use plyforge::{Goal, Request};

    use super::*;
    use crate::testing::position;

    #[tokio::test]
    async fn a_search_that_nobody_waits_for_gives_up_its_turn() {
        let (pool, stop) = (EnginePool::default(), Stop::new());
        let (started, has_started) = tokio::sync::oneshot::channel();
        let endless = pool.run(stop.clone(), |mut guard, stop| {
            let request = Request::new(Goal::Value).with_stop(stop);
            started.send(()).unwrap();
            Ok(guard.engine()?.run(&position("reversi", "start"), &request))
        });
        tokio::select! {
            _ = endless => panic!("Reversi was solved"),
            _ = has_started => {}
        }
        assert!(stop.is_raised());
        assert_eq!(pool.run(Stop::new(), |_, _| Ok(1)).await, Ok(1));
    }
}
