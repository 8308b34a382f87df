//! What both ends of the Gomocup protocol must agree on: its points, rule numbers and times.

use std::fmt;
use std::str::FromStr;

use plyforge::Game;
use plyforge::view::{Cell, Grid};
use plyforge_game::text::excerpt;

/// The `time_left` that means no limit, and the most that an engine's integers hold.
pub const UNLIMITED_MS: u32 = i32::MAX as u32;

/// The numbers of `INFO rule`. Of those for one rule, the first is the one to send.
pub const RULES: [(u8, &str); 6] = [
    (0, "freestyle"),
    (1, "standard"),
    (4, "renju"),
    (8, "caro"),
    (9, "caro-exact"),
    // With the bit for exactly five, which renju implies.
    (5, "renju"),
];

/// A point as Gomocup writes it: `x,y`. It need not be on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GomocupPoint {
    /// The column, from 0 at the left.
    pub x: i64,
    /// The row, from 0 at the top.
    pub y: i64,
}

impl FromStr for GomocupPoint {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |(x, y): (&str, &str)| {
            Some(Self { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? })
        };
        let point = text.split_once(',').and_then(read);
        point.ok_or_else(|| format!("`{}` is not a point; write x,y", excerpt(text)))
    }
}

impl fmt::Display for GomocupPoint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{}", self.x, self.y)
    }
}

/// A board with edges, on which Gomocup's points stand for moves.
#[derive(Clone, Debug)]
pub struct GomocupGrid {
    pub(crate) width: u8,
    pub(crate) height: u8,
    names: Grid,
}

impl GomocupGrid {
    /// The game's board, if it is a grid with edges.
    pub fn of(game: &Game) -> Option<Self> {
        let grid = game.start().grid()?;
        let axes = grid.axes.as_ref()?;
        let [width, height] = [&axes.columns, &axes.rows].map(|names| names.len().try_into().ok());
        Some(Self { width: width?, height: height?, names: grid })
    }

    /// The move (`h8`) at a point, if that is on the board.
    pub fn move_at(&self, point: GomocupPoint) -> Option<String> {
        let y = (i64::from(self.height) - 1).checked_sub(point.y)?;
        self.names.name(Cell { x: point.x.try_into().ok()?, y: y.try_into().ok()? })
    }

    /// The point of a move, if that is on the board.
    pub fn point_of(&self, mv: &str) -> Option<GomocupPoint> {
        self.names.cell(mv).map(|cell| self.point_at(cell))
    }

    pub(crate) fn point_at(&self, cell: Cell) -> GomocupPoint {
        GomocupPoint { x: cell.x.into(), y: i64::from(self.height) - 1 - i64::from(cell.y) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_origin_is_the_top_left() {
        let grid = GomocupGrid::of(&"gomoku:size=20x9".parse().unwrap()).unwrap();
        assert_eq!(grid.move_at(GomocupPoint { x: 0, y: 0 }).as_deref(), Some("a9"));
        assert_eq!(grid.point_of("t1"), Some(GomocupPoint { x: 19, y: 8 }));
        for (x, y) in [(20, 0), (0, 9), (0, -1), (1 << 32, 0), (0, i64::MIN)] {
            assert_eq!(grid.move_at(GomocupPoint { x, y }), None);
        }
        assert_eq!((grid.point_of("a10"), grid.point_of("é1")), (None, None));
    }
}
