//! A position with its labels, and the network's forward pass on it.

use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
use plyforge_game::Player;
use plyforge_game::view::Cell;
use plyforge_lines::engine::eval::features::{PatternRow, PointFeatures};
use plyforge_lines::engine::eval::network::{
    ACTIVATION_ONE, ExtraInputs, HIDDEN, INPUT_SHIFTS, Network,
};
use plyforge_lines::engine::eval::pattern::{
    CENTRES, PATTERN_REACH, Pattern, PointPatterns, is_counted,
};
use plyforge_lines::engine::eval::pools::{PointPools, Pools, TOTALS};
use plyforge_lines::engine::window::LineWindow;
use plyforge_lines::rules::grid::{Content, DIRECTIONS, cells};
use plyforge_nnue::{Vectors, WORDS};

use super::head::FloatHead;
use crate::vector::dot;

/// The side of the largest board.
const SIDE: usize = 20;
/// The mark of an empty point that the search could choose. The others are indices into
/// [`CENTRES`].
const CANDIDATE: u8 = 3;
/// The side of a grid with room around any board for its stones' patterns.
const PADDED: usize = SIDE + 2 * PATTERN_REACH;

/// A position with the mover as the first player.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    /// The mover's expected score, from 0 to 1.
    pub value: f32,
    /// Two bits a point.
    marks: [[u8; SIDE / 4]; SIDE],
    side: u8,
    pub extra: ExtraInputs,
    best: [u8; 2],
    pub stones: u16,
}

impl Sample {
    /// The position on a square board, as yet with no value. `best` is one of the `candidates`.
    pub fn new(
        side: i32,
        (mover, extra): (Player, ExtraInputs),
        at: impl Fn(Cell) -> Content,
        candidates: impl Iterator<Item = Cell>,
        best: Cell,
    ) -> Self {
        let best_cell = [best.x as u8, best.y as u8];
        let mut sample = Self { side: side as u8, extra, best: best_cell, ..Self::zeroed() };
        for cell in cells(side, side) {
            if let Content::Stone(player) = at(cell) {
                sample.mark(cell, if player == mover { 1 } else { 2 });
                sample.stones += 1;
            }
        }
        candidates.chain([best]).for_each(|cell| sample.mark(cell, CANDIDATE));
        sample
    }

    fn mark(&mut self, cell: Cell, mark: u8) {
        self.marks[cell.x as usize][cell.y as usize / 4] |= mark << (2 * (cell.y % 4));
    }

    #[inline(always)]
    fn mark_at(&self, x: usize, y: usize) -> u8 {
        self.marks[x][y / 4] >> (2 * (y % 4)) & 3
    }
}

/// The windows of a padded board's points.
type PaddedWindows = [[LineWindow; 4]; PADDED * PADDED];

/// Adds `content`, at an index of the padded grid, to the windows of the points that it affects.
#[inline(always)]
fn add_to_windows(grid: &mut PaddedWindows, index: usize, content: Content) {
    for (line, (across, up)) in DIRECTIONS.into_iter().enumerate() {
        let step = across as isize * PADDED as isize + up as isize;
        for gap in 0..PATTERN_REACH {
            for (side, sign) in [(0, 1), (1, -1)] {
                let neighbour = index.wrapping_add_signed(sign * step * (gap as isize + 1));
                if let Some(windows) = grid.get_mut(neighbour) {
                    windows[line] = windows[line].toggled(side, gap, content);
                }
            }
        }
    }
}

/// A point that the network counts.
pub struct ActivePoint {
    pub features: PointFeatures,
    /// The clipped sum of its rows.
    pub sum: PatternRow,
    pub pools: PointPools,
    /// Each line's [`Pattern::class`].
    pub classes: [u16; 4],
}

/// The activations of one sample, kept for backpropagation.
pub struct ForwardPass {
    /// By side of the board.
    empty_grids: &'static [PaddedWindows],
    pub points: Vec<ActivePoint>,
    /// The indices of the candidate moves among the `points`, and of the best.
    pub candidates: Vec<usize>,
    pub best: Option<usize>,
    pub pools: Pools,
    pub inputs: [f32; TOTALS],
    pub first: [f32; HIDDEN],
    pub second: [f32; HIDDEN],
}

impl ForwardPass {
    pub fn new() -> Self {
        static EMPTY_GRIDS: OnceLock<Vec<PaddedWindows>> = OnceLock::new();
        let empty_grid = |side: usize| {
            let (mut grid, board) =
                ([[LineWindow::default(); 4]; _], PATTERN_REACH..PATTERN_REACH + side);
            for index in 0..PADDED * PADDED {
                if !board.contains(&(index / PADDED)) || !board.contains(&(index % PADDED)) {
                    add_to_windows(&mut grid, index, Content::Edge);
                }
            }
            grid
        };
        Self {
            empty_grids: EMPTY_GRIDS.get_or_init(|| (0..=SIDE).map(empty_grid).collect()),
            points: Vec::new(),
            candidates: Vec::new(),
            best: None,
            pools: Pools::default(),
            inputs: [0.0; _],
            first: [0.0; _],
            second: [0.0; _],
        }
    }

    /// The score that the network expects for the mover.
    #[inline(always)]
    pub fn run(
        &mut self,
        isa: impl Vectors,
        (network, head): (&Network, &FloatHead),
        sample: &Sample,
    ) -> f32 {
        let side = usize::from(sample.side);
        let index = |x: usize, y: usize| (x + PATTERN_REACH) * PADDED + y + PATTERN_REACH;
        let content = |mark: u8| CENTRES[usize::from(mark % CANDIDATE)];
        let mut grid = self.empty_grids[side];
        for x in 0..side {
            for y in (0..side).filter(|&y| content(sample.mark_at(x, y)) != Content::Empty) {
                add_to_windows(&mut grid, index(x, y), content(sample.mark_at(x, y)));
            }
        }
        self.points.clear();
        self.candidates.clear();
        self.best = None;
        self.pools.clear();
        for x in 0..side {
            for y in 0..side {
                let (mark, windows) = (sample.mark_at(x, y), grid[index(x, y)]);
                if !is_counted(content(mark), windows) {
                    continue;
                } else if mark == CANDIDATE {
                    self.candidates.push(self.points.len());
                    self.best = self
                        .best
                        .or((sample.best == [x as u8, y as u8]).then_some(self.points.len()));
                }
                let (mut classes, mut patterns) = ([0; 4], PointPatterns::NOTHING);
                for (line, window) in windows.into_iter().enumerate() {
                    let pattern = Pattern::new(content(mark), window);
                    (classes[line], patterns) =
                        (pattern.class() as u16, patterns.with(line, pattern));
                }
                let sum = network.rows().sum(isa, patterns);
                let pools = PointPools::of(Cell { x: x as i32, y: y as i32 });
                let features = PointFeatures::of(isa, sum);
                self.pools.add(isa, pools, &features);
                self.points.push(ActivePoint { features, sum, pools, classes });
            }
        }
        for (at, total) in self.pools.accumulator(isa).0.into_iter().enumerate() {
            let input = total >> INPUT_SHIFTS[at / WORDS % 2];
            self.inputs[at] = input.min(i16::MAX.into()) as f32 / ACTIVATION_ONE;
        }
        self.first = head.first_layer(&self.inputs, sample.extra);
        self.second = head.second_layer(&self.first);
        1.0 / (1.0 + (-dot(&self.second, &head.value)).exp())
    }
}
