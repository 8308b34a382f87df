//! The stones on a board, with or without edges.

use plyforge_game::Player;
use plyforge_game::view::Cell;
use plyforge_lines::rules::grid::{Content, DIRECTIONS, cells, step};
use rustc_hash::FxHashMap;

/// The largest coordinate on the infinite board.
pub const MAX_COORDINATE: i32 = 1_000_000_000;
/// How far from a stone a move on the infinite board is listed. Every four and foul is this near.
const NEAR: i32 = 2;

#[derive(Clone, Debug)]
pub enum StoneMap {
    /// `points` runs column by column.
    Bounded {
        width: i32,
        height: i32,
        points: Vec<Content>,
    },
    Infinite(FxHashMap<Cell, Player>),
}

impl StoneMap {
    /// An empty board of this width and height, or with no edge.
    pub fn new(size: Option<(i32, i32)>) -> Self {
        size.map_or_else(
            || Self::Infinite(FxHashMap::default()),
            |(width, height)| {
                let points = vec![Content::Empty; (width * height) as usize];
                Self::Bounded { width, height, points }
            },
        )
    }

    pub fn size(&self) -> Option<(i32, i32)> {
        match *self {
            Self::Bounded { width, height, .. } => Some((width, height)),
            Self::Infinite(_) => None,
        }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Content {
        match self {
            Self::Bounded { width, height, points }
                if (0..*width).contains(&cell.x) && (0..*height).contains(&cell.y) =>
            {
                points[(cell.x * height + cell.y) as usize]
            }
            Self::Infinite(stones) if cell.x.abs().max(cell.y.abs()) <= MAX_COORDINATE => {
                stones.get(&cell).map_or(Content::Empty, |&player| Content::Stone(player))
            }
            _ => Content::Edge,
        }
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, stone: Option<Player>) {
        match (self, stone) {
            (Self::Bounded { height, points, .. }, _) => {
                points[(cell.x * *height + cell.y) as usize] =
                    stone.map_or(Content::Empty, Content::Stone);
            }
            (Self::Infinite(stones), Some(player)) => drop(stones.insert(cell, player)),
            (Self::Infinite(stones), None) => drop(stones.remove(&cell)),
        }
    }

    /// All the stones, in order of column and row.
    pub fn list(&self) -> Vec<(Cell, Player)> {
        let Self::Infinite(stones) = self else {
            return self.cells().filter_map(|it| Some((it, self.at(it).owner()?))).collect();
        };
        let mut list: Vec<_> = stones.iter().map(|(&cell, &player)| (cell, player)).collect();
        list.sort_unstable();
        list
    }

    /// Every point of a board with edges.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let (width, height) = self.size().unwrap_or_default();
        cells(width, height)
    }

    /// The empty points; on the infinite board, those in line with a stone and near it.
    pub fn empty_points(&self) -> Vec<Cell> {
        let is_empty = |&cell: &Cell| self.at(cell) == Content::Empty;
        let Self::Infinite(stones) = self else { return self.cells().filter(is_empty).collect() };
        if stones.is_empty() {
            return vec![Cell { x: 0, y: 0 }];
        }
        let mut near = Vec::new();
        for &stone in stones.keys() {
            for direction in DIRECTIONS {
                near.extend((-NEAR..=NEAR).map(|it| step(stone, direction, it)).filter(is_empty));
            }
        }
        near.sort_unstable();
        near.dedup();
        near
    }
}
