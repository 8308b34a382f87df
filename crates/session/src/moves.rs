//! What a move did, in words.

use plyforge::Position;
use plyforge::view::{Board, Change, Grid, Run};
use plyforge_registry::replay;

use crate::wording::count;

/// The last move as a sentence without its full stop: `Black plays f5, flipping 1 disc (e5)`.
pub fn announcement(position: &Position) -> Option<String> {
    let mut before = position.clone();
    before.undo()?;
    Some(format!("{} {}", before.side(before.viewpoint()), predicate(position)?))
}

/// The [`announcement`] without its subject: `plays f5, flipping 1 disc (e5)`.
pub fn predicate(position: &Position) -> Option<String> {
    let mut before = position.clone();
    let mv = before.undo()?;
    let (mover, piece) = (before.viewpoint(), replay(position).appearance().piece);
    let effects = match (position.last_change()?, before.board()) {
        (Change::Pass, _) => return Some("has no move and passes".to_owned()),
        (Change::Swap, _) => return Some("swaps sides".to_owned()),
        (Change::Offer { .. }, _) => return Some(format!("offers {mv}")),
        (Change::Place { flipped, captured, .. }, Board::Grid(grid)) => vec![
            listed("flipping", piece, &flipped, &grid),
            listed("capturing", piece, &captured, &grid),
        ],
        (Change::Sow { pit, captured, again, .. }, Board::Pits(pits)) => vec![
            Some(format!(", sowing {}", count(pits.rows[mover.index()][pit].into(), piece))),
            (captured > 0).then(|| format!(", capturing {}", count(captured.into(), piece))),
            again.then(|| ", earning another move".to_owned()),
        ],
        _ => Vec::new(),
    };
    Some(format!("plays {mv}{}", effects.into_iter().flatten().collect::<String>()))
}

fn listed(verb: &str, noun: &str, runs: &[Run], grid: &Grid) -> Option<String> {
    let cells = runs.iter().flat_map(|run| &run.cells);
    let names: Vec<_> = cells.filter_map(|&cell| grid.name(cell)).collect();
    let counted = count(names.len() as u64, noun);
    (!names.is_empty()).then(|| format!(", {verb} {counted} ({})", names.join(" ")))
}
