//! Points, the lines through them, and their hash keys.

use plyforge_game::Player;
use plyforge_game::hash::mix;
use plyforge_game::view::Cell;

/// One step along a line, in `x` and `y`.
pub type Direction = (i32, i32);

/// The four lines through a point.
pub const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The stones in a line that win.
pub const FIVE: i32 = 5;

/// What is at a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Nothing yet.
    Empty,
    /// This player's stone.
    Stone(Player),
    /// The point is off the board.
    Edge,
}

impl Content {
    /// Whose stone it is, if it is one.
    #[inline]
    pub fn owner(self) -> Option<Player> {
        match self {
            Self::Stone(player) => Some(player),
            Self::Empty | Self::Edge => None,
        }
    }
}

/// Every point of a board with edges, column by column.
#[inline]
pub fn cells(width: i32, height: i32) -> impl Iterator<Item = Cell> {
    (0..width).flat_map(move |x| (0..height).map(move |y| Cell { x, y }))
}

/// The steps between two points, a diagonal one counting as one.
#[inline]
pub fn distance(one: Cell, other: Cell) -> u32 {
    one.x.abs_diff(other.x).max(one.y.abs_diff(other.y))
}

/// The point `steps` from `cell`; backwards if negative.
#[inline]
pub const fn step(cell: Cell, direction: Direction, steps: i32) -> Cell {
    Cell { x: cell.x + steps * direction.0, y: cell.y + steps * direction.1 }
}

/// Whether one five could hold both points.
#[inline]
pub fn are_in_line(one: Cell, other: Cell) -> bool {
    let (across, up) = (one.x.abs_diff(other.x), one.y.abs_diff(other.y));
    across.max(up) < FIVE as u32 && (across == 0 || up == 0 || across == up)
}

/// The place among the [`DIRECTIONS`] of the line on which one five could hold two points.
#[inline]
pub fn line_between(one: Cell, other: Cell) -> Option<usize> {
    let line = match (other.x - one.x, other.y - one.y) {
        (_, 0) => 0,
        (0, _) => 1,
        (across, up) => 2 + usize::from(across != up),
    };
    (one != other && are_in_line(one, other)).then_some(line)
}

/// The Zobrist key of a stone, anywhere on a board with no edge.
#[inline]
pub const fn stone_key(cell: Cell, player: Player) -> u64 {
    let word = (cell.x as u32 as u64) << 32 | cell.y as u32 as u64;
    mix(mix(word) ^ player.number() as u64)
}

/// The Zobrist key of the turn.
#[inline]
pub const fn turn_key(mover: Player) -> u64 {
    mix(mover.number() as u64)
}

/// An unbroken row of one player's stones, as steps from a point in it.
#[derive(Clone, Copy, Debug)]
pub struct StoneRun {
    /// The step of its first stone: 0 or less.
    pub first: i32,
    /// The step of its last stone: 0 or more.
    pub last: i32,
}

impl StoneRun {
    /// The row that `player` has with a stone at step 0 of `line`. It is followed for five steps
    /// each way, which is enough to tell a five from an overline.
    #[inline]
    pub fn through(player: Player, line: impl Fn(i32) -> Content) -> Self {
        let reach = |sign: i32| {
            (1..=FIVE).take_while(|&steps| line(sign * steps) == Content::Stone(player)).count()
        };
        Self { first: -(reach(-1) as i32), last: reach(1) as i32 }
    }

    /// The number of its stones.
    #[inline]
    pub fn length(self) -> i32 {
        self.last - self.first + 1
    }
}
