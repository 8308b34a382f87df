//! The state of a split solve, serialised.

use serde::Serialize;

use crate::Position;
use crate::split::SplitStatus;

/// A [`SplitStatus`] with its position, serialised.
#[derive(Clone, Debug, Serialize)]
pub struct SplitReport {
    game: String,
    position: String,
    bounds: [i32; 2],
    estimate: f64,
    jobs_done: u64,
    nodes: u64,
    jobs_left: u64,
    nodes_left: Option<u64>,
}

impl SplitReport {
    /// The report on a solve of `position`.
    pub fn new(position: &Position, status: SplitStatus) -> Self {
        let SplitStatus { bounds, estimate, jobs_done, nodes, jobs_left, nodes_left } = status;
        let (game, position) = (position.game().to_string(), position.to_string());
        let bounds = [bounds.lower, bounds.upper];
        Self { game, position, bounds, estimate, jobs_done, nodes, jobs_left, nodes_left }
    }
}
