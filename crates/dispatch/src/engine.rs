//! An engine that takes no memory until it is needed.

use plyforge::{Engine, EngineOptions};

use crate::refusal::{Refusable, reason};

/// One engine at full strength, built for its first search.
pub struct LazyEngine {
    threads: usize,
    hash_mb: usize,
    engine: Option<Engine>,
}

impl LazyEngine {
    /// It will have this many threads, and a hash table of this size if memory allows.
    pub fn new(threads: usize, hash_mb: usize) -> Self {
        Self { threads, hash_mb, engine: None }
    }

    /// The engine.
    pub fn get(&mut self) -> Refusable<&mut Engine> {
        let engine = match self.engine.take() {
            Some(engine) => engine,
            None => {
                let mut options = EngineOptions::default();
                options.threads = self.threads;
                let mut sized = options.clone();
                sized.hash_mb = Some(self.hash_mb);
                // Where memory is short, the default takes what there is.
                Engine::new(sized).or_else(|_| Engine::new(options)).map_err(reason)?
            }
        };
        Ok(self.engine.insert(engine))
    }
}
