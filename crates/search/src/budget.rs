//! Limits, the clock and the stop flag.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::Analysis;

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

/// The time and nodes that one request has used.
pub(crate) struct Spent {
    started: Instant,
    nodes: AtomicU64,
}

impl Spent {
    pub fn start() -> Self {
        Self { started: Instant::now(), nodes: AtomicU64::new(0) }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The analysis, with what it has cost so far.
    pub fn stamp<M>(&self, analysis: Analysis<M>) -> Analysis<M> {
        Analysis { nodes: self.nodes(), elapsed: self.elapsed(), ..analysis }
    }
}

/// The totals of time and nodes at which one phase of a request ends.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub spent: &'a Spent,
    pub stop: &'a Stop,
    pub time: Duration,
    pub nodes: u64,
}

impl<'a> Budget<'a> {
    pub fn new(spent: &'a Spent, stop: &'a Stop, limits: Limits) -> Self {
        let time = limits.time.unwrap_or(Duration::MAX);
        Self { spent, stop, time, nodes: limits.nodes.unwrap_or(u64::MAX) }
    }

    /// Ends while one part in `parts` of the whole is still left.
    pub fn without_part(self, parts: u32) -> Self {
        let nodes = self.nodes - self.nodes / u64::from(parts);
        Self { time: self.time - self.time / parts, nodes, ..self }
    }

    /// Ends after `nodes` more nodes at the latest.
    pub fn at_most(self, nodes: u64) -> Self {
        Self { nodes: self.nodes.min(self.spent.nodes().saturating_add(nodes)), ..self }
    }

    pub fn is_spent(&self) -> bool {
        self.spent.nodes() >= self.nodes || self.is_overdue()
    }

    /// Whether someone is waiting for the answer now.
    pub fn is_overdue(&self) -> bool {
        self.stop.is_raised() || self.spent.elapsed() >= self.time
    }
}

/// The time aimed at between two looks at the clock and the flags.
const POLL_PERIOD: Duration = Duration::from_micros(100);
const MAX_POLL_NODES: u64 = 4096;

/// One thread's node counter, which also tells it when to stop.
///
/// A node costs from nanoseconds to a millisecond (on a crowded infinite board), so the number of
/// nodes between polls adapts. A node limit is met exactly all the same, which keeps runs repeatable.
pub struct Meter<'a> {
    budget: Budget<'a>,
    /// Raised when the other threads have no more use for this one.
    dismissed: &'a AtomicBool,
    nodes: u64,
    /// How many of `nodes` the shared total includes.
    shared: u64,
    /// The count of `nodes` at which the task in hand must end.
    quota: u64,
    next_poll: u64,
    poll_nodes: u64,
    last_poll: Duration,
}

impl<'a> Meter<'a> {
    /// The meter of a thread that works alone.
    pub(crate) fn alone(budget: Budget<'a>) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self::new(budget, &NEVER)
    }

    pub(crate) fn new(budget: Budget<'a>, dismissed: &'a AtomicBool) -> Self {
        let (last_poll, quota) = (Duration::ZERO, u64::MAX);
        Self {
            budget,
            dismissed,
            nodes: 0,
            shared: 0,
            quota,
            next_poll: 0,
            poll_nodes: 2,
            last_poll,
        }
    }

    /// Counts a node, or says that the search must end.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Counts nodes of a subtree so small that it need not be interrupted.
    #[inline(always)]
    pub fn add(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// The nodes that this thread has counted.
    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Also ends the work after this many more nodes, until another quota is set.
    pub(crate) fn set_quota(&mut self, nodes: Option<u64>) {
        self.quota = nodes.map_or(u64::MAX, |nodes| self.nodes.saturating_add(nodes));
        self.next_poll = self.next_poll.min(self.quota);
    }

    /// Brings the shared total up to date, and returns it.
    pub(crate) fn share(&mut self) -> u64 {
        let fresh = self.nodes - self.shared;
        self.shared = self.nodes;
        self.budget.spent.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    #[inline(never)]
    fn poll(&mut self) -> Result<(), Stopped> {
        let left = self.budget.nodes.saturating_sub(self.share());
        let left = left.min(self.quota.saturating_sub(self.nodes));
        let now = self.budget.spent.elapsed();
        if left == 0
            || now >= self.budget.time
            || self.budget.stop.is_raised()
            || self.dismissed.load(Relaxed)
        {
            return Err(Stopped);
        }
        self.poll_nodes = if now.saturating_sub(self.last_poll) < POLL_PERIOD {
            (self.poll_nodes * 2).min(MAX_POLL_NODES)
        } else {
            (self.poll_nodes / 2).max(1)
        };
        self.last_poll = now;
        self.next_poll = self.nodes + self.poll_nodes.min(left);
        Ok(())
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.share();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_allowed(limits: Limits, stop: &Stop) -> u64 {
        let spent = Spent::start();
        let mut meter = Meter::alone(Budget::new(&spent, stop, limits));
        while meter.tick().is_ok() {}
        drop(meter);
        spent.nodes()
    }

    #[test]
    fn a_node_limit_is_met_exactly() {
        for nodes in [0, 1, 7, 12_345] {
            let limits = Limits { nodes: Some(nodes), ..Limits::default() };
            assert_eq!(ticks_allowed(limits, &Stop::new()), nodes);
        }
    }

    #[test]
    fn a_raised_flag_or_no_time_allows_no_node() {
        let stop = Stop::new();
        let no_time = Limits { time: Some(Duration::ZERO), ..Limits::default() };
        assert_eq!(ticks_allowed(no_time, &stop), 0);
        stop.raise();
        assert_eq!(ticks_allowed(Limits::default(), &stop), 0);
    }
}
