//! The move ordering of the standard board: a policy network that predicts which move proves a test
//! soonest.
//!
//! Each column of each of a few bitboards picks a row of weights, and the rows are summed into one
//! hidden layer. A move's score is the product of that layer with two more rows, one for its cell
//! and one for its tactical effects.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use plyforge_nnue::{Vectors, WORDS, WeightsReader, dot};
use plyforge_search::framing::BinaryFormat;

use super::bitboard::{Bitboard, Geometry, StandardBoard};
use super::children::ChildBatch;
use super::node::SolverNode;

/// The width of the hidden layer, and so of every row.
pub const HIDDEN: usize = 64;
/// What a weight of 1 is stored as.
pub const WEIGHT_SCALE: f32 = 64.0;
/// The rows of a network.
pub const ROWS: usize = OUTPUT_EFFECTS + ROLES * EFFECTS;
/// The file of weights: the rows in order, a signed byte for each weight.
pub const POLICY_FORMAT: BinaryFormat = BinaryFormat { kind: *b"PFC4PLCY", version: 1 };

/// Makes a score 256 for odds of e to 1.
const SCORE_DIVISOR: i32 = 16;
const WIDTH: usize = StandardBoard::DIMS.width;
const STRIDE: usize = StandardBoard::DIMS.height + 1;
/// The sets of cells in one column.
const PATTERNS: usize = 1 << StandardBoard::DIMS.height;
/// The combinations of a move's effects.
const EFFECTS: usize = 128;
/// Either player may be proving a win or a defence.
const ROLES: usize = 4;
const PLIES: usize = 48;

// Where each kind of row starts.
const STONES: usize = 0;
const PLANES: usize = STONES + WIDTH * 2 * PATTERNS;
const INPUT_EFFECTS: usize = PLANES + 4 * WIDTH * PATTERNS;
const PLIES_LEFT: usize = INPUT_EFFECTS + 2 * WIDTH * EFFECTS;
const PLIES_PLAYED: usize = PLIES_LEFT + ROLES * PLIES;
const OUTPUT_CELLS: usize = PLIES_PLAYED + PLIES;
const OUTPUT_EFFECTS: usize = OUTPUT_CELLS + ROLES * 64;

/// The rows that a position picks.
#[derive(Clone, Copy)]
pub struct PolicyInputs {
    /// For each kind of input, each column's row.
    columns: [[usize; 8]; 6],
    plies: [usize; 2],
    effects: [usize; 8],
    safe: u64,
    role: usize,
}

/// The cells of the lines that avoid `blockers` and hold two or more of `stones`.
#[inline(always)]
fn two_stone_lines(stones: u64, blockers: u64) -> u64 {
    let mut cells = 0;
    for step in [1, STRIDE - 1, STRIDE, STRIDE + 1] {
        let (both, either) = (stones & stones >> step, stones | stones >> step);
        let two = both | both >> (2 * step) | either & either >> (2 * step);
        let starts = two & StandardBoard.line_starts(StandardBoard.board() & !blockers, step);
        let pairs = starts | starts << step;
        cells |= pairs | pairs << (2 * step);
    }
    cells
}

/// For each column, a number below [`EFFECTS`] for what its move does; 0 if it is not safe.
#[inline(always)]
fn effects(node: &SolverNode<u64>, children: &ChildBatch<u64, 8>, enemy_twos: u64) -> [usize; 8] {
    let mut effects = [0; 8];
    for (at, effect) in effects.iter_mut().enumerate() {
        let (cell, threats) = (children.cells[at], children.threats[at]);
        let playable = StandardBoard.playable(node.filled | cell);
        let useful = threats & !(node.enemy_threats << 1) & !playable;
        let (fresh, lines) = (useful & !node.own_threats, children.leader_lines[at]);
        let flags = [
            fresh & StandardBoard.upper_cells(),
            fresh & !StandardBoard.upper_cells(),
            threats & playable,
            useful & threats << 1,
            enemy_twos & cell,
            enemy_twos & cell << 1,
            lines & lines.wrapping_sub(1),
        ];
        let mut code = 0_u64;
        for (place, flag) in flags.into_iter().enumerate() {
            code |= (1_u64 << place).only_if(flag == 0);
        }
        *effect = code.only_if(cell != 0) as usize;
    }
    effects
}

impl PolicyInputs {
    #[inline(always)]
    pub(super) fn of(node: &SolverNode<u64>, children: &ChildBatch<u64, 8>, beta: i32) -> Self {
        let (enemy, side) = (node.own ^ node.filled, node.stones % 2);
        let role = 2 * side + usize::from(beta > 0);
        let twos = [two_stone_lines(node.own, enemy), two_stone_lines(enemy, node.own)];
        let twos = [twos[0] & !node.filled, twos[1] & !node.filled];
        let effects = effects(node, children, twos[1]);
        // Whose a row is counts for more than whose turn it is, so the planes go by player.
        let (first, planes) = match side {
            0 => (node.own, [node.own_threats, node.enemy_threats, twos[0], twos[1]]),
            _ => (enemy, [node.enemy_threats, node.own_threats, twos[1], twos[0]]),
        };
        let stones = first | (node.filled + StandardBoard.bottom());
        // A loop for each kind of row, over whole vectors.
        let mut columns = [[0; 8]; 6];
        for (at, row) in columns[0].iter_mut().enumerate() {
            *row = STONES + at * 2 * PATTERNS + (stones >> (at * STRIDE)) as usize % (2 * PATTERNS);
        }
        for (at, row) in columns[1].iter_mut().enumerate() {
            *row = INPUT_EFFECTS + (side * WIDTH + at) * EFFECTS + effects[at];
        }
        for (plane, cells) in planes.into_iter().enumerate() {
            for (at, row) in columns[2 + plane].iter_mut().enumerate() {
                let start = PLANES + (plane * WIDTH + at) * PATTERNS;
                *row = start + (cells >> (at * STRIDE)) as usize % PATTERNS;
            }
        }
        let plies_left = node.plies_left(beta, &StandardBoard).clamp(0, PLIES as i32 - 1) as usize;
        let plies =
            [PLIES_LEFT + role * PLIES + plies_left, PLIES_PLAYED + node.stones.min(PLIES - 1)];
        Self { columns, plies, effects, safe: node.safe, role }
    }

    /// Calls `visit` with each row of the hidden layer.
    #[inline(always)]
    pub fn each_input(&self, mut visit: impl FnMut(usize)) {
        for rows in &self.columns {
            for &row in &rows[..WIDTH] {
                visit(row);
            }
        }
        visit(self.plies[0]);
        visit(self.plies[1]);
    }

    /// Each safe move's column and two rows.
    #[inline(always)]
    pub fn outputs(&self) -> impl Iterator<Item = (usize, [usize; 2])> {
        self.safe.cells().map(|cell| {
            let column = StandardBoard.column_of(cell);
            let effects = OUTPUT_EFFECTS + self.role * EFFECTS + self.effects[column];
            (column, [OUTPUT_CELLS + self.role * 64 + cell.first(), effects])
        })
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct WeightRow([i8; HIDDEN]);

impl WeightRow {
    /// `sums` plus this row.
    #[inline(always)]
    fn added_to<I: Vectors>(
        &self,
        isa: I,
        mut sums: [I::Vector; HIDDEN / WORDS],
    ) -> [I::Vector; HIDDEN / WORDS] {
        for (at, [low, high]) in sums.as_chunks_mut().0.iter_mut().enumerate() {
            let weights = isa.widen_i8(isa.load(self, at));
            (*low, *high) = (isa.add_i16(*low, weights[0]), isa.add_i16(*high, weights[1]));
        }
        sums
    }
}

/// The network's weights.
pub struct Policy(Box<[WeightRow; ROWS]>);

impl Policy {
    /// The weights that come with the program.
    pub fn embedded() -> &'static Self {
        static POLICY: LazyLock<Policy> = LazyLock::new(|| {
            let mut rows = bytemuck::zeroed_box::<[WeightRow; ROWS]>();
            WeightsReader::new(POLICY_FORMAT, plyforge_game::asset!("policy.bin"))
                .and_then(|mut reader| {
                    reader.read::<i8>(bytemuck::cast_slice_mut(&mut rows[..]))?;
                    reader.finish()
                })
                .expect("the embedded file is valid");
            Policy(rows)
        });
        &POLICY
    }

    /// Tells `score` each safe move's column and score.
    #[inline(always)]
    pub(super) fn score(
        &self,
        isa: impl Vectors,
        node: &SolverNode<u64>,
        children: &ChildBatch<u64, 8>,
        beta: i32,
        mut score: impl FnMut(usize, i32),
    ) {
        let features = PolicyInputs::of(node, children, beta);
        let zeros = [isa.zero(); HIDDEN / WORDS];
        let mut hidden = zeros;
        features.each_input(
            #[inline(always)]
            |input| hidden = self.0[input].added_to(isa, hidden),
        );
        for sums in &mut hidden {
            *sums = isa.max_i16(*sums, isa.zero());
        }
        for (column, [one, other]) in features.outputs() {
            let weights = self.0[other].added_to(isa, self.0[one].added_to(isa, zeros));
            let product = dot(isa, hidden, weights);
            score(column, (product / SCORE_DIVISOR).clamp(i16::MIN.into(), i16::MAX.into()));
        }
    }
}
