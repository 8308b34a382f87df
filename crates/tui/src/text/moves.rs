//! What a move did, in words.

use plyforge::Position;
use plyforge::view::{Board, Change, Grid, Run};

use super::wording::count;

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

#[cfg(test)]
mod tests {
    use plyforge::Game;

    use super::*;

    #[test]
    fn every_move_is_named_by_the_cell_that_it_fills() {
        for game in ["connect4:width=12", "reversi", "gomoku:size=infinite", "pente:opening=free"] {
            let mut position = game.parse::<Game>().unwrap().start();
            let grid = position.grid().unwrap();
            for mv in position.nearby_moves() {
                position.play(&mv).unwrap();
                let Some(Change::Place { cell: filled, .. }) = position.last_change() else {
                    panic!("{mv} places a stone")
                };
                assert_eq!(grid.name(filled).as_ref(), Some(&mv));
                assert_eq!(grid.cell(&mv.to_lowercase()), Some(filled));
                position.undo();
            }
        }
    }
}
