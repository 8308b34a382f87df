//! Where a strategy's moves come from. Nothing here is trusted: the checker judges them.

use super::error::ProofError;
use crate::{Engine, Goal, Limits, Position, Request, Stop};

/// The nodes that proof-number search gets before the whole engine is asked.
const PROVER_NODES: u64 = 20_000;

/// A move that gets the mover `target` or more.
///
/// The engine gets no limit. The solve shows that the work ends, and the transposition table, which
/// a node limit would empty, still holds most of it.
pub fn move_achieving(
    engine: &mut Engine,
    position: &Position,
    target: i32,
    stop: &Stop,
) -> Result<String, ProofError> {
    let request = Request::new(Goal::AtLeast(target)).with_stop(stop);
    if !position.has_solver() {
        // The engine prefers short wins, and the prover forcing ones, which are far cheaper to check.
        let brief = request.clone().with_limits(Limits::default().with_nodes(PROVER_NODES));
        if let Some(mv) = engine.winning_move(position, &brief) {
            return Ok(mv);
        }
    }
    let analysis = engine.judge(position, &request);
    match analysis.best().filter(|_| analysis.is_at_least(target) == Some(true)) {
        _ if stop.is_raised() => Err(ProofError::Stopped),
        Some(mv) => Ok(mv.clone()),
        None => Err(ProofError::Unproven),
    }
}
