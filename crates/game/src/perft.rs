//! Counting move sequences, to check rules against independent counts.

use crate::Game;

/// The number of move sequences of exactly `depth` plies, or `None` where moves are countless.
pub fn perft<G: Game>(position: &G, depth: u32) -> Option<u64> {
    (!position.has_countless_moves()).then(|| count(&mut position.clone(), depth, &mut Vec::new()))
}

/// All plies share one stack of moves, so that the walk allocates nothing once it has grown.
fn count<G: Game>(position: &mut G, depth: u32, stack: &mut Vec<G::Move>) -> u64 {
    match depth {
        0 => return 1,
        1 => return position.count_moves(stack) as u64,
        2 if let Some(pairs) = position.count_move_pairs() => return pairs,
        _ => {}
    }
    let first = stack.len();
    position.legal_moves(stack);
    let mut nodes = 0;
    for index in first..stack.len() {
        let mv = stack[index];
        let undo = position.make(mv);
        nodes += count(position, depth - 1, stack);
        position.undo(mv, undo);
    }
    stack.truncate(first);
    nodes
}
