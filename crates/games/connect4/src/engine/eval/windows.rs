//! The windows (runs of `connect` cells) that each side can still fill, summed for each cell.

use plyforge_game::Player;

use crate::rules::{DIRECTIONS, Dimensions, MAX_SIDE};

/// What an unspoilt window adds to each of its cells, by the stones that it lacks.
const WEIGHTS: [u32; 9] = [0, 40, 30, 8, 3, 2, 1, 1, 1];
/// What a window with no stone adds, whatever its length.
const EMPTY_WEIGHT: u32 = 1;
/// The rows above the board that may be read, as cells of no window.
pub const PADDING_ROWS: usize = 4;

const MAX_CONNECT: usize = 8;
/// A cell lies in at most 32 windows, so six bits hold a count of them.
const COUNT_BITS: u32 = 6;
const COUNT_MASK: u32 = (1 << COUNT_BITS) - 1;
const BOTH_THREAT_COUNTS: u64 = COUNT_MASK as u64 * (1 + (1 << 32));

/// One side's unspoilt windows through a cell. From the low bits up: how many lack one stone, how
/// many lack two, and the weight of all.
#[derive(Clone, Copy)]
pub struct WindowSum(u32);

impl WindowSum {
    fn of_window(own: usize, enemy: usize, connect: usize) -> Self {
        let Some(lacking) = connect.checked_sub(own).filter(|_| enemy == 0) else { return Self(0) };
        let weight = if own == 0 { EMPTY_WEIGHT } else { WEIGHTS[lacking] };
        Self(
            u32::from(lacking == 1)
                | u32::from(lacking == 2) << COUNT_BITS
                | weight << (2 * COUNT_BITS),
        )
    }

    /// Whether a stone in this empty cell would complete a line.
    #[inline(always)]
    pub fn wins(self) -> bool {
        self.0 & COUNT_MASK != 0
    }

    /// Whether a stone in this empty cell would leave a window one stone short.
    #[inline(always)]
    pub fn makes_threat(self) -> bool {
        self.0 >> COUNT_BITS & COUNT_MASK != 0
    }

    #[inline(always)]
    pub fn weight(self) -> i32 {
        (self.0 >> (2 * COUNT_BITS)) as i32
    }
}

/// All the windows of a board. A stone changes at most `4 × connect` of them.
pub struct WindowCounts {
    dims: Dimensions,
    /// For each cell and direction, the stones of the window that starts there: a nibble a player.
    counts: Vec<[u8; 4]>,
    /// For each cell, both players' sums in one word, so that one addition updates them.
    sums: Vec<u64>,
    /// What a window with given counts adds to the sums of its cells.
    contributions: [u64; 256],
    /// For each column and player, the rows of the windows that lack one stone, filled rows too.
    threats: [[u64; 2]; MAX_SIDE],
}

impl WindowCounts {
    pub fn new(dims: Dimensions) -> Self {
        let contributions = std::array::from_fn(|counts| {
            let contribution =
                |own, enemy| u64::from(WindowSum::of_window(own, enemy, dims.connect).0);
            contribution(counts % 16, counts / 16) | contribution(counts / 16, counts % 16) << 32
        });
        let cells = dims.width * (dims.height + PADDING_ROWS);
        let (counts, sums) = (vec![[0; 4]; cells], vec![0; cells]);
        let mut windows = Self { dims, counts, sums, contributions, threats: [[0; 2]; MAX_SIDE] };
        for column in 0..dims.width {
            for row in 0..dims.height {
                let through = DIRECTIONS.map(|step| windows.offsets(column, row, step).len());
                let cell = windows.cell(column, row);
                windows.sums[cell] = through.iter().sum::<usize>() as u64 * contributions[0];
            }
        }
        windows
    }

    #[inline(always)]
    fn cell(&self, column: usize, row: usize) -> usize {
        column * (self.dims.height + PADDING_ROWS) + row
    }

    /// How far apart the cells of a window are kept.
    #[inline(always)]
    fn stride(&self, step: (i32, i32)) -> usize {
        self.cell(step.0 as usize, 0).wrapping_add_signed(step.1 as isize)
    }

    /// How many steps before a cell the windows through it start.
    #[inline(always)]
    fn offsets(&self, column: usize, row: usize, step: (i32, i32)) -> std::ops::Range<usize> {
        let room = |step, at: usize, size: usize| match step {
            0 => (MAX_SIDE, MAX_SIDE),
            1 => (at, size - 1 - at),
            _ => (size - 1 - at, at),
        };
        let across = room(step.0, column, self.dims.width);
        let up = room(step.1, row, self.dims.height);
        let (behind, ahead, span) = (across.0.min(up.0), across.1.min(up.1), self.dims.connect - 1);
        span.saturating_sub(ahead)..behind.min(span) + 1
    }

    /// Both players' sums in a cell and in those above it.
    #[inline(always)]
    pub fn sums_from(&self, column: usize, row: usize) -> [[WindowSum; 2]; PADDING_ROWS] {
        let words = &self.sums[self.cell(column, row)..][..PADDING_ROWS];
        std::array::from_fn(|up| [WindowSum(words[up] as u32), WindowSum((words[up] >> 32) as u32)])
    }

    /// The rows of a column in which each player would complete a line, if they are empty.
    #[inline(always)]
    pub fn threats(&self, column: usize) -> [u64; 2] {
        self.threats[column]
    }

    /// Adds (`sign` 1) or removes (−1) a stone, and says whether it is part of a line.
    #[inline(always)]
    pub fn change(&mut self, player: Player, column: usize, row: usize, sign: i8) -> bool {
        let unit = 1 << (4 * player.index());
        let full = self.dims.connect as u8 * unit;
        let mut has_line = false;
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            let stride = self.stride(step);
            let (offsets, connect) = (self.offsets(column, row, step), self.dims.connect);
            let Some(furthest) = offsets.clone().next_back() else { continue };
            // Each cell gains what the windows over it gain: a sum that slides along the line.
            let first = self.cell(column, row) - furthest * stride;
            let (mut gains, mut sum, mut touched) = ([0_u64; 2 * MAX_CONNECT], 0_u64, 0);
            for at in 0..offsets.len() {
                let counts = &mut self.counts[first + at * stride][direction];
                let old = self.contributions[usize::from(*counts)];
                *counts = counts.wrapping_add_signed(sign * unit as i8);
                let new = self.contributions[usize::from(*counts)];
                has_line |= *counts == full;
                touched |= old ^ new;
                gains[at] = new.wrapping_sub(old);
                gains[at + connect] = old.wrapping_sub(new);
            }
            let cells = offsets.len() + connect - 1;
            for (at, gain) in gains[..cells].iter().enumerate() {
                sum = sum.wrapping_add(*gain);
                let word = &mut self.sums[first + at * stride];
                *word = word.wrapping_add(sum);
            }
            if touched & BOTH_THREAT_COUNTS != 0 {
                for along in (0..cells).map(|at| at as i32 - furthest as i32) {
                    let (x, y) = (column as i32 + along * step.0, row as i32 + along * step.1);
                    self.update_threats(x as usize, y as usize);
                }
            }
        }
        has_line
    }

    #[inline(always)]
    fn update_threats(&mut self, column: usize, row: usize) {
        let [sums, ..] = self.sums_from(column, row);
        for (rows, sum) in self.threats[column].iter_mut().zip(sums) {
            *rows = *rows & !(1 << row) | u64::from(sum.wins()) << row;
        }
    }
}
