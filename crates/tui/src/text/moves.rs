//! Moves by the cell that they fill, and by what they did.

use plyforge::Position;
use plyforge::view::{Axes, Board, Cell, Change, Run};

use super::wording::count;

/// The move that fills a cell of the board.
pub fn name(axes: Option<&Axes>, cell: Cell) -> String {
    match axes {
        Some(axes) => format!("{}{}", axes.columns[cell.x as usize], axes.rows[cell.y as usize]),
        None => format!("{}:{}", cell.x, cell.y),
    }
}

/// The cell that a move names, legal or not. Where moves name no row, it is in the lowest.
pub fn cell(axes: Option<&Axes>, mv: &str) -> Option<Cell> {
    let Some(axes) = axes else {
        let (x, y) = mv.split_once(':')?;
        return Some(Cell { x: x.parse().ok()?, y: y.parse().ok()? });
    };
    (0..).zip(&axes.columns).find_map(|(x, column)| {
        let (head, row) = mv.split_at_checked(column.len())?;
        let y = axes.rows.iter().position(|it| it == row && head.eq_ignore_ascii_case(column))?;
        Some(Cell { x, y: y as i32 })
    })
}

/// The last move as a sentence without its full stop: `Black plays f5, flipping 1 disc (e5)`.
pub fn announcement(position: &Position) -> Option<String> {
    let mut before = position.clone();
    let mv = before.undo()?;
    let mover = before.viewpoint();
    let side = position.game().side(mover);
    let effects = match (position.last_change()?, before.board()) {
        (Change::Pass, _) => return Some(format!("{side} has no move and passes")),
        (Change::Place { flipped, captured, .. }, Board::Grid(grid)) => vec![
            listed("flipping", "disc", &flipped, grid.axes.as_ref()),
            listed("capturing", "stone", &captured, grid.axes.as_ref()),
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

fn listed(verb: &str, noun: &str, runs: &[Run], axes: Option<&Axes>) -> Option<String> {
    let names: Vec<_> = runs.iter().flat_map(|run| &run.cells).map(|&it| name(axes, it)).collect();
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
            let Board::Grid(grid) = position.board() else { panic!("{game} has a grid") };
            for mv in position.nearby_moves() {
                position.play(&mv).unwrap();
                let Some(Change::Place { cell: filled, .. }) = position.last_change() else {
                    panic!("{mv} places a stone")
                };
                assert_eq!(name(grid.axes.as_ref(), filled), mv);
                assert_eq!(cell(grid.axes.as_ref(), &mv.to_lowercase()), Some(filled));
                position.undo();
            }
        }
    }
}
