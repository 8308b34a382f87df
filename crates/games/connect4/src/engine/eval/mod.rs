//! The static evaluation: a sum over columns, updated incrementally for those that a stone affects.

mod windows;

use plyforge_game::Player;

use crate::rules::{Connect4, Dimensions, MAX_SIDE, set_bits, stone_key};
use windows::{PADDING_ROWS, WindowCounts};

/// How much the windows through a column's next cells count, in eighths: gravity delays the upper.
const HEIGHT_WEIGHTS: [i32; PADDING_ROWS] = [6, 7, 5, 3];
/// Move ordering: the weights of a move's own windows and of the enemy windows that it blocks.
const OWN_WINDOW_WEIGHT: i32 = 4;
const BLOCKED_WINDOW_WEIGHT: i32 = 3;
/// The tempo bonus.
const TEMPO: i32 = 30;
/// A threat that the enemy cannot forestall from the cell below.
const THREAT: i32 = 50;
/// The extra for a column's lowest threat when zugzwang would hand its cell to its owner.
const GOOD_PARITY: i32 = 130;
/// Two threats, one on the other, with no enemy threat below: filling the column wins.
const STACKED_THREATS: i32 = 900;
/// What each empty cell below takes from stacked threats, down to half their value.
const STACK_DELAY: i32 = 60;

/// One player's threats, as sets of columns.
#[derive(Clone, Copy, Default)]
pub struct ThreatColumns {
    /// A stone here wins.
    pub wins: u64,
    /// The player would win on top of the next stone here.
    pub wins_above: u64,
    /// A stone here makes a threat.
    pub threatens: u64,
}

/// What a column adds to the evaluation, and the ordering score of a move there.
#[derive(Clone, Copy, Default)]
struct ColumnEval {
    /// For player 1.
    value: i32,
    move_score: [i32; 2],
}

/// A position with its evaluation kept up to date.
pub struct Evaluator {
    dims: Dimensions,
    windows: WindowCounts,
    heights: [u8; MAX_SIDE],
    columns: [ColumnEval; MAX_SIDE],
    pub state: EvalState,
    /// The columns as they were before each move, for taking it back.
    undo_stack: Vec<ColumnEval>,
}

/// The incremental state of the whole board.
#[derive(Clone, Copy, Default)]
pub struct EvalState {
    pub threat_columns: [ThreatColumns; 2],
    /// The columns that are not full.
    pub open: u64,
    pub key: u64,
    /// Whether the side that moved last has a line.
    pub is_won: bool,
    stones: usize,
    value: i32,
}

impl Evaluator {
    pub fn new(position: &Connect4) -> Self {
        let dims = position.dims;
        let mut evaluator = Self {
            dims,
            windows: WindowCounts::new(dims),
            heights: [0; MAX_SIDE],
            columns: [ColumnEval::default(); MAX_SIDE],
            state: EvalState { open: dims.all_columns(), ..EvalState::default() },
            undo_stack: Vec::new(),
        };
        for (cell, player) in position.stones() {
            evaluator.drop_stone(player, cell.x as usize);
        }
        evaluator.state.is_won = position.is_won;
        (0..dims.width).for_each(|column| evaluator.update_column(column));
        evaluator
    }

    #[inline(always)]
    pub fn mover(&self) -> Player {
        Player::BOTH[self.state.stones % 2]
    }

    #[inline(always)]
    pub fn height_of(&self, column: usize) -> usize {
        self.heights[column].into()
    }

    /// The threats of the mover, then of the enemy.
    #[inline(always)]
    pub fn threat_columns(&self) -> (ThreatColumns, ThreatColumns) {
        let (threat_columns, mover) = (&self.state.threat_columns, self.mover().index());
        (threat_columns[mover], threat_columns[1 - mover])
    }

    /// The moves after which the enemy cannot win at once.
    #[inline(always)]
    pub fn safe_moves(&self) -> u64 {
        let (_, enemy) = self.threat_columns();
        let moves = match enemy.wins {
            0 => self.state.open,
            block if block.is_power_of_two() => block,
            _ => 0,
        };
        moves & !enemy.wins_above
    }

    /// The mover's static evaluation, in hundredths.
    #[inline(always)]
    pub fn static_eval(&self) -> i32 {
        let value = self.state.value;
        TEMPO + if self.mover() == Player::First { value } else { -value }
    }

    /// The mover's ordering score for a column.
    #[inline(always)]
    pub fn move_score(&self, column: usize) -> i32 {
        self.columns[column].move_score[self.mover().index()]
    }

    /// The columns that share a window with this one.
    #[inline(always)]
    fn reach(&self, column: usize) -> std::ops::Range<usize> {
        let Dimensions { width, connect, .. } = self.dims;
        column.saturating_sub(connect - 1)..width.min(column + connect)
    }

    pub fn make(&mut self, column: usize) -> EvalState {
        let before = self.state;
        self.drop_stone(self.mover(), column);
        let reach = self.reach(column);
        self.undo_stack.extend_from_slice(&self.columns[reach.clone()]);
        reach.for_each(|column| self.update_column(column));
        before
    }

    pub fn undo(&mut self, column: usize, before: EvalState) {
        self.state = before;
        self.heights[column] -= 1;
        self.windows.change(self.mover(), column, self.height_of(column), -1);
        let reach = self.reach(column);
        let kept = self.undo_stack.len() - reach.len();
        self.columns[reach].copy_from_slice(&self.undo_stack[kept..]);
        self.undo_stack.truncate(kept);
    }

    #[inline(always)]
    fn drop_stone(&mut self, player: Player, column: usize) {
        let row = self.height_of(column);
        self.heights[column] += 1;
        self.state.is_won = self.windows.change(player, column, row, 1);
        self.state.open ^= u64::from(row + 1 == self.dims.height) << column;
        self.state.key ^= stone_key(player, column, row);
        self.state.stones += 1;
    }

    /// Brings a column's part of the state up to date.
    #[inline(always)]
    fn update_column(&mut self, column: usize) {
        let cells = self.windows.sums_from(column, self.height_of(column));
        let mut move_score = [0; 2];
        for (side, threat_columns) in self.state.threat_columns.iter_mut().enumerate() {
            let set =
                |set: &mut u64, is_in| *set = *set & !(1 << column) | u64::from(is_in) << column;
            set(&mut threat_columns.wins, cells[0][side].wins());
            set(&mut threat_columns.wins_above, cells[1][side].wins());
            set(&mut threat_columns.threatens, cells[0][side].makes_threat());
            // A stone builds, blocks, and opens the cell above to the enemy.
            move_score[side] = OWN_WINDOW_WEIGHT * cells[0][side].weight()
                + BLOCKED_WINDOW_WEIGHT * cells[0][1 - side].weight()
                - cells[1][1 - side].weight();
        }
        let near = cells.iter().zip(HEIGHT_WEIGHTS);
        let lead: i32 = near.map(|([x, o], weight)| (x.weight() - o.weight()) * weight).sum();
        let value = lead / 8 + self.threat_value(column);
        self.state.value += value - self.columns[column].value;
        self.columns[column] = ColumnEval { value, move_score };
    }

    /// The value of a column's threats to player 1, by Allis's odd and even threats.
    #[inline(always)]
    fn threat_value(&self, column: usize) -> i32 {
        let height = self.height_of(column);
        // A threat in the next cell is a matter for the search.
        let later = u64::MAX.checked_shl(height as u32 + 1).unwrap_or(0);
        let threats = self.windows.threats(column).map(|rows| rows & later);
        if threats == [0; 2] {
            return 0;
        }
        let value = |side: usize| {
            let (own, enemy) = (threats[side] & !(threats[1 - side] << 1), threats[1 - side]);
            let Some(lowest) = set_bits(own).next() else { return 0 };
            // When all other columns are full, the row says whose turn it is.
            let has_good_parity = (self.dims.cells() - self.dims.height + lowest) % 2 == side;
            let is_first = lowest <= enemy.trailing_zeros() as usize;
            let stack = (own & own >> 1).trailing_zeros();
            let mut value = THREAT + if has_good_parity && is_first { GOOD_PARITY } else { 0 };
            if stack < enemy.trailing_zeros() {
                let delay = (stack as i32 - height as i32) * STACK_DELAY;
                value += STACKED_THREATS - delay.min(STACKED_THREATS / 2);
            }
            value
        };
        value(0) - value(1)
    }
}
