//! Gomocup's coordinates: `x,y` from zero, with `0,0` at the top left.

use plyforge::Game;
use plyforge::view::{Board, Grid};

/// The size of a Gomoku board with edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// The number of columns.
    pub width: u8,
    /// The number of rows.
    pub height: u8,
}

impl Extent {
    /// The game's board, if it is a grid with edges.
    pub fn of(game: &Game) -> Option<Self> {
        let Board::Grid(Grid { axes: Some(axes), .. }) = game.start().board() else { return None };
        Some(Self {
            width: axes.columns.len().try_into().ok()?,
            height: axes.rows.len().try_into().ok()?,
        })
    }

    /// The move (`h8`) at a point, if that is on the board.
    pub fn move_at(self, x: i64, y: i64) -> Option<String> {
        let x = u8::try_from(x).ok().filter(|&x| x < self.width)?;
        let y = u8::try_from(y).ok().filter(|&y| y < self.height)?;
        Some(format!("{}{}", ('a'..='z').nth(x.into())?, self.height - y))
    }

    /// The point of a move in the standard spelling.
    pub fn point_of(self, mv: &str) -> Option<(u8, u8)> {
        let x = mv.bytes().next()?.checked_sub(b'a').filter(|&x| x < self.width)?;
        let row = mv.get(1..)?.parse().ok().filter(|row| (1..=self.height).contains(row))?;
        Some((x, self.height - row))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_origin_is_the_top_left() {
        let extent = Extent::of(&"gomoku:size=20x9".parse().unwrap()).unwrap();
        assert_eq!(extent.move_at(0, 0).as_deref(), Some("a9"));
        assert_eq!(extent.point_of("t1"), Some((19, 8)));
        assert_eq!((extent.move_at(20, 0), extent.move_at(0, -1)), (None, None));
        assert_eq!((extent.point_of("a10"), extent.point_of("é1")), (None, None));
    }
}
