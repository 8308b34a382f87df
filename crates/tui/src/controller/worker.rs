//! The engines, which search on a thread of their own so that the player is never kept waiting.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use plyforge::{Analysis, Engine, EngineOptions, Stop};
use plyforge_session::{EngineQuery, Seat};

/// More than a level below the top can fill.
const SMALL_HASH_MB: usize = 16;

/// A search that was cancelled holds the lock until it has unwound.
pub struct EngineWorker(Arc<Mutex<EngineCache>>);

/// The engines that have been built.
struct EngineCache {
    options: EngineOptions,
    full: Engine,
    /// The weaker engine that each player has used last.
    weaker: [Option<(Seat, Engine)>; 2],
}

pub enum SearchUpdate {
    Progress(Analysis),
    Final(Analysis),
}

/// Dropping it cancels the search, so an old answer is never seen.
pub struct RunningSearch {
    updates: Receiver<Result<SearchUpdate, String>>,
    stop: Stop,
    pub started: Instant,
}

impl EngineWorker {
    pub fn new(options: EngineOptions) -> Result<Self, String> {
        let full = build(&options, Seat::FULL_STRENGTH)?;
        Ok(Self(Arc::new(Mutex::new(EngineCache { options, full, weaker: [None, None] }))))
    }

    pub fn start(&self, query: EngineQuery) -> Result<RunningSearch, String> {
        let (sender, updates) = mpsc::channel();
        let (cache, stop) = (self.0.clone(), query.request.stop.clone());
        let search = move || {
            let Ok(mut cache) = cache.lock() else { return };
            let progress = |so_far| drop(sender.send(Ok(SearchUpdate::Progress(so_far))));
            let answer = cache.engine(&query).map(|engine| query.run(engine, progress));
            let _ = sender.send(answer.map(SearchUpdate::Final));
        };
        let spawned = thread::Builder::new().stack_size(Engine::STACK_BYTES).spawn(search);
        spawned.map_err(|error| format!("cannot start the engine's thread: {error}"))?;
        Ok(RunningSearch { updates, stop, started: Instant::now() })
    }
}

impl EngineCache {
    fn engine(&mut self, query: &EngineQuery) -> Result<&mut Engine, String> {
        if query.seat == Seat::FULL_STRENGTH {
            return Ok(&mut self.full);
        }
        let slot = &mut self.weaker[query.position.viewpoint().index()];
        let engine = match slot.take() {
            Some((seat, engine)) if seat == query.seat => engine,
            _ => build(&self.options, query.seat)?,
        };
        Ok(&mut slot.insert((query.seat, engine)).1)
    }
}

fn build(options: &EngineOptions, seat: Seat) -> Result<Engine, String> {
    let mut options = seat.engine_options(options.clone());
    if seat != Seat::FULL_STRENGTH {
        options.hash_mb = Some(options.hash_mb.unwrap_or(usize::MAX).min(SMALL_HASH_MB));
    }
    Engine::new(options).map_err(|error| error.to_string())
}

impl RunningSearch {
    /// The next update, if one comes in time.
    pub fn next(&self, wait: Duration) -> Result<Option<SearchUpdate>, String> {
        match self.updates.recv_timeout(wait) {
            Ok(update) => update.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err("the engine has failed".to_owned()),
        }
    }

    /// Asks for the answer now.
    pub fn stop(&self) {
        self.stop.raise();
    }
}

impl Drop for RunningSearch {
    fn drop(&mut self) {
        self.stop();
    }
}
