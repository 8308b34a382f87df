//! The layers that an engine holds, and when a solve stops to build another.
//!
//! Nobody knows beforehand how long a solve will take. So a layer is built once the search has
//! cost as much as the whole table would, and building never takes much over half the time.

use super::{Client, Layer, Plan, build_layer};
use crate::Limits;
use crate::budget::Budget;

/// What even the smallest layer costs to set up, in nodes.
const OVERHEAD_NODES: u64 = 1_000;

/// The layers of one rule set, kept from one request to the next.
pub(crate) struct Stock {
    layers: Vec<Layer>,
    /// The size of the largest table that may be built in memory.
    room: u64,
    /// The nodes that earlier solves took, which count towards the next layer.
    credit: u64,
}

impl Stock {
    pub fn new(room: u64) -> Self {
        Self { layers: Vec::new(), room, credit: 0 }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.room);
    }

    /// Takes these layers in place of its own first ones.
    pub fn supply(&mut self, layers: &[Layer]) {
        self.layers.splice(..layers.len().min(self.layers.len()), layers.iter().cloned());
    }

    /// The table as a request with these limits may use and extend it.
    pub fn lend<'a>(&'a mut self, plan: Option<&'a dyn Plan>, limits: Limits) -> Growth<'a> {
        // A request that must repeat itself earns each layer anew, even one that is at hand.
        let in_use = if crate::is_repeatable(limits) { 0 } else { self.layers.len() };
        // Under a clock, a layer that earlier solves paid for might never have time to be built.
        let credit = if limits == Limits::default() { self.credit } else { 0 };
        let mut growth = Growth { stock: self, plan, in_use, credit, due: u64::MAX };
        growth.schedule();
        growth
    }
}

/// The endgame table during one request.
pub(crate) struct Growth<'a> {
    stock: &'a mut Stock,
    plan: Option<&'a dyn Plan>,
    in_use: usize,
    credit: u64,
    due: u64,
}

impl Growth<'_> {
    pub fn layers(&self) -> &[Layer] {
        &self.stock.layers[..self.in_use]
    }

    /// The request's count of nodes at which the next layer has been paid for.
    pub fn due(&self) -> u64 {
        self.due
    }

    /// Adds the next layer, unless the budget or the memory runs out.
    pub fn grow(&mut self, budget: Budget<'_>, threads: usize) {
        self.due = u64::MAX;
        let Some(plan) = self.plan else { return };
        if self.in_use == self.stock.layers.len() {
            let Ok(layer) = build_layer(plan, &self.stock.layers, threads, &budget) else { return };
            self.stock.layers.push(layer);
        }
        self.in_use += 1;
        self.schedule();
    }

    /// Ends the request, which took this many nodes.
    pub fn settle(self, nodes: u64) {
        self.stock.credit = self.stock.credit.saturating_add(nodes);
    }

    fn schedule(&mut self) {
        let next = self.in_use;
        if let Some(plan) = self.plan.filter(|plan| next <= plan.last_useful_layer())
            && let bytes = plan.table_bytes(next)
            && bytes <= self.stock.room
        {
            let price = bytes / plan.bytes_a_node() + OVERHEAD_NODES * (next as u64 + 1);
            self.due = price.saturating_sub(self.credit);
        }
    }
}

impl Client for Budget<'_> {
    fn has_had_enough(&self) -> bool {
        self.is_spent()
    }
}
