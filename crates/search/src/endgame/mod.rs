//! Endgame tables: the exact values of all small positions, in layers that build on each other.
//!
//! A game says what a layer holds and how to fill it. Here are the threads that build layers, and
//! the rule for when a solve should stop to build one. Files are the library's business.

mod stock;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub(crate) use stock::{Growth, Stock};

use crate::memory::zeroed_bytes;
use crate::threads::on_each_thread;

/// The entries of work between two looks at the stop flag: under a millisecond.
const POLL_WORK: usize = 1 << 15;

/// One layer's bytes, in memory or mapped from a file. A table is its layers from 0 with no gap.
pub type Layer = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The endgame table of one rule set.
pub trait Plan: Send + Sync {
    /// The keys that decide the table's contents, as a game's name takes them.
    fn keys(&self) -> String;

    /// The last layer that a table can have.
    fn last_layer(&self) -> usize;

    /// The last layer that the position which gave this plan has a use for.
    fn last_useful_layer(&self) -> usize;

    /// The lengths of the parts that make up a layer, in order. No part needs another.
    fn parts(&self, layer: usize) -> Vec<usize>;

    /// About how many bytes are built in the time that the solver takes for a node.
    fn bytes_a_node(&self) -> u64;

    /// Fills one zeroed part of the layer that follows `lower`.
    fn fill(
        &self,
        lower: &[&[u8]],
        part: usize,
        bytes: &mut [u8],
        pace: &mut Pace<'_>,
    ) -> Result<(), Halt>;

    /// The size of a layer.
    fn layer_bytes(&self, layer: usize) -> u64 {
        self.parts(layer).iter().map(|&bytes| bytes as u64).sum()
    }

    /// The size of a table that ends with this layer.
    fn table_bytes(&self, last: usize) -> u64 {
        (0..=last).map(|layer| self.layer_bytes(layer)).sum()
    }
}

/// Why a layer was left unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The caller wanted no more.
    Stopped,
    /// The system would not give the memory.
    OutOfMemory,
}

/// Whoever asked for a layer. Called from all the threads that build it.
pub trait Client: Sync {
    /// Whether to give up.
    fn has_had_enough(&self) -> bool;

    /// Takes a finished part, and its offset in the layer.
    fn receive(&self, _offset: usize, _part: &[u8]) {}
}

/// Tells a thread that fills a part when to give up.
pub struct Pace<'a> {
    client: &'a dyn Client,
    work: usize,
}

impl Pace<'_> {
    /// Counts the work of touching this many entries, or says that the build must end.
    #[inline]
    pub fn spend(&mut self, entries: usize) -> Result<(), Halt> {
        self.work += entries;
        if self.work >= POLL_WORK {
            self.work = 0;
            if self.client.has_had_enough() {
                return Err(Halt::Stopped);
            }
        }
        Ok(())
    }
}

/// Zeroed memory that is quick to touch in any order.
pub fn scratch(bytes: usize) -> Result<Vec<u8>, Halt> {
    zeroed_bytes(bytes).ok_or(Halt::OutOfMemory)
}

/// The bytes of each layer.
pub fn bytes_of(layers: &[Layer]) -> Vec<&[u8]> {
    layers.iter().map(|layer| (**layer).as_ref()).collect()
}

/// Builds the layer that follows `lower`.
pub fn build_layer(
    plan: &dyn Plan,
    lower: &[Layer],
    threads: usize,
    client: &dyn Client,
) -> Result<Layer, Halt> {
    let (lengths, lower) = (plan.parts(lower.len()), bytes_of(lower));
    let mut layer = scratch(lengths.iter().sum())?;
    let (mut parts, mut rest, mut offset) = (Vec::new(), &mut layer[..], 0);
    for (part, &length) in lengths.iter().enumerate() {
        let bytes;
        (bytes, rest) = rest.split_at_mut(length);
        parts.push((part, offset, bytes));
        offset += length;
    }
    // The largest are taken first, so that the threads end together.
    parts.sort_by_key(|(_, _, bytes)| bytes.len());
    let (parts, halt) = (Mutex::new(parts), OnceLock::new());
    let take = || parts.lock().unwrap_or_else(PoisonError::into_inner).pop();
    on_each_thread(threads.min(lengths.len()), || {
        let mut pace = Pace { client, work: POLL_WORK };
        while halt.get().is_none()
            && let Some((part, offset, bytes)) = take()
        {
            match pace.spend(0).and_then(|()| plan.fill(&lower, part, bytes, &mut pace)) {
                Ok(()) => client.receive(offset, bytes),
                Err(cause) => _ = halt.set(cause),
            }
        }
    });
    halt.into_inner().map_or(Ok(Arc::new(layer)), Err)
}
