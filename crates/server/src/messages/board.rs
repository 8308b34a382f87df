//! Positions, as the page names and draws them.

use serde::{Deserialize, Serialize};

/// A position: the text that the library reads, and then more moves.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Place {
    pub game: String,
    pub position: String,
    pub moves: Vec<String>,
    /// Whether each player has the other's usual colour.
    pub swapped: bool,
}

/// A cell of a grid, with `y` upwards; or pit `x` of player `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Spot {
    pub x: i32,
    pub y: i32,
}

/// A move, and where on the board it is made.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Target {
    pub r#move: String,
    pub spot: Spot,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    pub game: String,
    pub title: &'static str,
    pub sides: [&'static str; 2],
    pub setup: String,
    pub ply: usize,
    /// None once the game is over.
    pub mover: Option<usize>,
    pub winner: Option<usize>,
    pub tally: Option<Tally>,
    pub board: Board,
    /// The legal moves. A board with no edge lists none.
    pub targets: Vec<Target>,
    /// The pass, when it is the only move.
    pub pass: Option<String>,
    pub last: Option<Last>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tally {
    pub name: &'static str,
    pub counts: [u32; 2],
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Board {
    Grid(Grid),
    /// Player 1's pits and store, then player 2's.
    Pits {
        holes: Vec<u32>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Look {
    /// Discs fall down columns.
    Rack,
    /// Two-sided discs lie on squares.
    Squares,
    /// Stones lie where lines cross.
    Points,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Grid {
    pub look: Look,
    /// The names of the columns and of the rows; none on a board with no edge.
    pub axes: Option<[Vec<String>; 2]>,
    pub stones: Vec<Stone>,
    pub winning: Vec<Spot>,
    pub fouls: Vec<Target>,
    /// The empty points that an opening rule closes.
    pub barred: Vec<Spot>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stone {
    pub x: i32,
    pub y: i32,
    pub player: usize,
    /// The move that put it there.
    pub number: Option<usize>,
}

/// The last move, and what it did.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Last {
    pub r#move: String,
    pub player: usize,
    /// None for a pass.
    pub spot: Option<Spot>,
    pub flipped: Vec<Spot>,
    pub captured: Vec<Spot>,
    pub sowing: Option<Sowing>,
}

/// A sowing, stone by stone. Holes are numbered as on the board.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sowing {
    pub before: Vec<u32>,
    pub handfuls: Vec<Handful>,
    /// Each pit that is then emptied, with the store that it goes to.
    pub gathered: Vec<[usize; 2]>,
    pub captured: u32,
    pub again: bool,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Handful {
    pub lifted: usize,
    pub drops: Vec<usize>,
}

/// The editor's board, which need not be a legal position.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Draft {
    pub game: String,
    pub stones: Vec<Stone>,
    pub holes: Vec<u32>,
    pub captured: [u32; 2],
    pub mover: usize,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rules {
    /// In the standard spelling.
    pub game: String,
    pub keys: Vec<Key>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Key {
    pub name: &'static str,
    pub value: String,
    pub usual: String,
    /// In words.
    pub accepts: String,
    /// The values, if they are a few words.
    pub choices: Vec<String>,
    /// The least and the most, if the value is a number.
    pub range: Option<[u32; 2]>,
}
