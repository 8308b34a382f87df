//! Limits and the stop flag.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// When a search must end. The first limit reached ends it; the default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Wall time. It leaves out the wait for the hash table's memory in an engine's first request.
    pub time: Option<Duration>,
    /// The nominal depth, in plies. Unlikely lines are searched less deeply.
    pub depth: Option<u32>,
    /// Positions visited, by all threads together.
    pub nodes: Option<u64>,
}

impl Limits {
    /// These limits with another [`time`](Self::time), or with none.
    #[must_use]
    pub fn with_time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: time.into(), ..self }
    }

    /// These limits with another [`depth`](Self::depth), or with none.
    #[must_use]
    pub fn with_depth(self, depth: impl Into<Option<u32>>) -> Self {
        Self { depth: depth.into(), ..self }
    }

    /// These limits with another count of [`nodes`](Self::nodes), or with none.
    #[must_use]
    pub fn with_nodes(self, nodes: impl Into<Option<u64>>) -> Self {
        Self { nodes: nodes.into(), ..self }
    }
}

/// Whether an answer under these limits must not depend on what was asked before.
pub fn is_repeatable(limits: Limits) -> bool {
    limits.nodes.is_some() || limits.depth.is_some()
}

/// Ends a search from another thread. Clones share one flag, which stays raised.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A flag that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the searches that hold this flag return what they know so far.
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the flag has been raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// The search must unwind, storing nothing on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;
