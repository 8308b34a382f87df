//! What a move did, in words.

use plyforge::Position;
use plyforge::view::{Board, Change, Grid, Run};

use crate::wording::count;

/// The last move as a sentence without its full stop: `Black plays f5, flipping 1 disc (e5)`.
pub fn announcement(position: &Position) -> Option<String> {
    let mut before = position.clone();
    let mv = before.undo()?;
    let mover = before.viewpoint();
    let side = position.game().side(mover);
    let effects = match (position.last_change()?, before.board()) {
        (Change::Pass, _) => return Some(format!("{side} has no move and passes")),
        (Change::Place { flipped, captured, .. }, Board::Grid(grid)) => vec![
            listed("flipping", "disc", &flipped, &grid),
            listed("capturing", "stone", &captured, &grid),
        ],
        (Change::Sow { pit, captured, again, .. }, Board::Pits(pits)) => vec![
            Some(format!(", sowing {}", count(pits.rows[mover.index()][pit].into(), "stone"))),
            (captured > 0).then(|| format!(", capturing {}", count(captured.into(), "stone"))),
            again.then(|| ", earning another move".to_owned()),
        ],
        _ => Vec::new(),
    };
    Some(format!("{side} plays {mv}{}", effects.into_iter().flatten().collect::<String>()))
}

fn listed(verb: &str, noun: &str, runs: &[Run], grid: &Grid) -> Option<String> {
    let cells = runs.iter().flat_map(|run| &run.cells);
    let names: Vec<_> = cells.filter_map(|&cell| grid.name(cell)).collect();
    let counted = count(names.len() as u64, noun);
    (!names.is_empty()).then(|| format!(", {verb} {counted} ({})", names.join(" ")))
}
