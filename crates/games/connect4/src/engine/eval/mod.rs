//! The evaluation: a sum over columns, of which a stone changes only those within a line's reach.

mod windows;

use plyforge_game::Player;

use crate::rules::{Connect4, MAX_SIDE, Shape, ones, stone_key};
use windows::{HEADROOM, Windows};

/// How much the windows through a column's next cells count, in eighths: gravity delays the upper.
const NEARNESS: [i32; HEADROOM] = [6, 7, 5, 3];
/// How much a move promises for its own windows and for the enemy's that it spoils.
const BUILDING: i32 = 4;
const BLOCKING: i32 = 3;
/// What having the move is worth.
const TEMPO: i32 = 30;
/// A threat that the enemy cannot forestall from the cell below.
const THREAT: i32 = 50;
/// The extra for a column's lowest threat when zugzwang would hand its cell to its owner.
const GOOD_PARITY: i32 = 130;
/// Two threats, one on the other, with no enemy threat below: filling the column wins.
const STACKED_THREATS: i32 = 900;
/// What each empty cell below takes from stacked threats, down to half their worth.
const STACK_DELAY: i32 = 60;

/// Sets of columns, for one player.
#[derive(Clone, Copy, Default)]
pub struct Chances {
    /// A stone here wins.
    pub wins: u64,
    /// The player would win on top of the next stone here.
    pub wins_above: u64,
    /// A stone here makes a threat.
    pub threatens: u64,
}

/// What a column adds to the evaluation, and how much a move there promises.
#[derive(Clone, Copy, Default)]
struct Column {
    /// For player 1.
    worth: i32,
    promise: [i32; 2],
}

/// A position with its evaluation kept up to date.
pub struct Evaluator {
    shape: Shape,
    windows: Windows,
    heights: [u8; MAX_SIDE],
    columns: [Column; MAX_SIDE],
    pub summary: Summary,
    /// The columns as they were before each move, for taking it back.
    trail: Vec<Column>,
}

/// What is kept of the whole board.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub chances: [Chances; 2],
    /// The columns that are not full.
    pub open: u64,
    pub key: u64,
    /// Whether the side that moved last has a line.
    pub is_won: bool,
    stones: usize,
    worth: i32,
}

impl Evaluator {
    pub fn new(position: &Connect4) -> Self {
        let shape = position.shape;
        let mut evaluator = Self {
            shape,
            windows: Windows::new(shape),
            heights: [0; MAX_SIDE],
            columns: [Column::default(); MAX_SIDE],
            summary: Summary { open: shape.all_columns(), ..Summary::default() },
            trail: Vec::new(),
        };
        for (cell, player) in position.stones() {
            evaluator.drop_stone(player, cell.x as usize);
        }
        evaluator.summary.is_won = position.is_won;
        (0..shape.width).for_each(|column| evaluator.review(column));
        evaluator
    }

    #[inline(always)]
    pub fn mover(&self) -> Player {
        Player::BOTH[self.summary.stones % 2]
    }

    #[inline(always)]
    pub fn height_of(&self, column: usize) -> usize {
        self.heights[column].into()
    }

    /// The chances of the mover, then of the enemy.
    #[inline(always)]
    pub fn chances(&self) -> (Chances, Chances) {
        let (chances, mover) = (&self.summary.chances, self.mover().index());
        (chances[mover], chances[1 - mover])
    }

    /// The moves after which the enemy cannot win at once.
    #[inline(always)]
    pub fn safe_moves(&self) -> u64 {
        let (_, enemy) = self.chances();
        let moves = match enemy.wins {
            0 => self.summary.open,
            block if block.is_power_of_two() => block,
            _ => 0,
        };
        moves & !enemy.wins_above
    }

    /// The mover's estimate, in hundredths.
    #[inline(always)]
    pub fn estimate(&self) -> i32 {
        let worth = self.summary.worth;
        TEMPO + if self.mover() == Player::First { worth } else { -worth }
    }

    /// How good a move in this column looks to the mover.
    #[inline(always)]
    pub fn promise(&self, column: usize) -> i32 {
        self.columns[column].promise[self.mover().index()]
    }

    /// The columns that share a window with this one.
    #[inline(always)]
    fn reach(&self, column: usize) -> std::ops::Range<usize> {
        let Shape { width, connect, .. } = self.shape;
        column.saturating_sub(connect - 1)..width.min(column + connect)
    }

    pub fn make(&mut self, column: usize) -> Summary {
        let before = self.summary;
        self.drop_stone(self.mover(), column);
        let reach = self.reach(column);
        self.trail.extend_from_slice(&self.columns[reach.clone()]);
        reach.for_each(|column| self.review(column));
        before
    }

    pub fn undo(&mut self, column: usize, before: Summary) {
        self.summary = before;
        self.heights[column] -= 1;
        self.windows.change(self.mover(), column, self.height_of(column), -1);
        let reach = self.reach(column);
        let kept = self.trail.len() - reach.len();
        self.columns[reach].copy_from_slice(&self.trail[kept..]);
        self.trail.truncate(kept);
    }

    #[inline(always)]
    fn drop_stone(&mut self, player: Player, column: usize) {
        let row = self.height_of(column);
        self.heights[column] += 1;
        self.summary.is_won = self.windows.change(player, column, row, 1);
        self.summary.open ^= u64::from(row + 1 == self.shape.height) << column;
        self.summary.key ^= stone_key(player, column, row);
        self.summary.stones += 1;
    }

    /// Brings a column's part of the summary up to date.
    #[inline(always)]
    fn review(&mut self, column: usize) {
        let cells = self.windows.prospects_from(column, self.height_of(column));
        let mut promise = [0; 2];
        for (side, chances) in self.summary.chances.iter_mut().enumerate() {
            let set =
                |set: &mut u64, is_in| *set = *set & !(1 << column) | u64::from(is_in) << column;
            set(&mut chances.wins, cells[0][side].wins());
            set(&mut chances.wins_above, cells[1][side].wins());
            set(&mut chances.threatens, cells[0][side].makes_threat());
            // A stone builds, blocks, and opens the cell above to the enemy.
            promise[side] = BUILDING * cells[0][side].weight()
                + BLOCKING * cells[0][1 - side].weight()
                - cells[1][1 - side].weight();
        }
        let near = cells.iter().zip(NEARNESS);
        let lead: i32 = near.map(|([x, o], nearness)| (x.weight() - o.weight()) * nearness).sum();
        let worth = lead / 8 + self.threat_worth(column);
        self.summary.worth += worth - self.columns[column].worth;
        self.columns[column] = Column { worth, promise };
    }

    /// What the threats in a column are worth to player 1.
    #[inline(always)]
    fn threat_worth(&self, column: usize) -> i32 {
        let height = self.height_of(column);
        // A threat in the next cell is a matter for the search.
        let later = u64::MAX.checked_shl(height as u32 + 1).unwrap_or(0);
        let threats = self.windows.threats(column).map(|rows| rows & later);
        if threats == [0; 2] {
            return 0;
        }
        let worth = |side: usize| {
            let (own, enemy) = (threats[side] & !(threats[1 - side] << 1), threats[1 - side]);
            let Some(lowest) = ones(own).next() else { return 0 };
            // When all other columns are full, the row says whose turn it is.
            let is_due = (self.shape.cells() - self.shape.height + lowest) % 2 == side;
            let is_first = lowest <= enemy.trailing_zeros() as usize;
            let stack = (own & own >> 1).trailing_zeros();
            let mut worth = THREAT + if is_due && is_first { GOOD_PARITY } else { 0 };
            if stack < enemy.trailing_zeros() {
                let delay = (stack as i32 - height as i32) * STACK_DELAY;
                worth += STACKED_THREATS - delay.min(STACKED_THREATS / 2);
            }
            worth
        };
        worth(0) - worth(1)
    }
}
