//! The time and nodes that a request has used, and may use.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use crate::{Analysis, Limits, Stop};

/// The time and nodes that one request has used.
pub(crate) struct Usage {
    started: Instant,
    nodes: AtomicU64,
}

impl Usage {
    pub fn start() -> Self {
        Self { started: Instant::now(), nodes: AtomicU64::new(0) }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Adds to the total, and returns it.
    pub fn add_nodes(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The analysis, with what it has cost so far.
    pub fn with_cost<M>(&self, analysis: Analysis<M>) -> Analysis<M> {
        Analysis { nodes: self.nodes(), elapsed: self.elapsed(), ..analysis }
    }
}

/// The totals of time and nodes at which one phase of a request ends.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub usage: &'a Usage,
    pub stop: &'a Stop,
    pub time: Duration,
    pub nodes: u64,
}

impl<'a> Budget<'a> {
    pub fn new(usage: &'a Usage, stop: &'a Stop, limits: Limits) -> Self {
        let time = limits.time.unwrap_or(Duration::MAX);
        Self { usage, stop, time, nodes: limits.nodes.unwrap_or(u64::MAX) }
    }

    /// Ends while one part in `parts` of the whole is still left.
    pub fn without_part(self, parts: u32) -> Self {
        let nodes = self.nodes - self.nodes / u64::from(parts);
        Self { time: self.time - self.time / parts, nodes, ..self }
    }

    /// Ends after `nodes` more nodes at the latest.
    pub fn at_most(self, nodes: u64) -> Self {
        Self { nodes: self.nodes.min(self.usage.nodes().saturating_add(nodes)), ..self }
    }

    pub fn is_spent(&self) -> bool {
        self.usage.nodes() >= self.nodes || self.is_overdue()
    }

    /// Whether someone is waiting for the answer now.
    pub fn is_overdue(&self) -> bool {
        self.stop.is_raised() || self.usage.elapsed() >= self.time
    }
}
