//! The incremental state against a recomputation from the stones alone.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use fastrand::Rng;
use plyforge_game::Player;
use plyforge_game::simd::Scalar;
use plyforge_game::view::Cell;
use plyforge_nnue::Dense;

use super::eval::Evaluator;
use super::eval::features::MAX_WEIGHT;
use super::eval::network::{Head, Network, NetworkEval};
use super::eval::pattern::{PATTERN_REACH, Pattern, PointPatterns, is_counted};
use super::eval::pools::{PointPools, Pools};
use super::params::SearchParams;
use super::shape::{Shape, ShapeTable};
use super::threat::Threat;
use super::threat_grid::ThreatGrid;
use super::window::{LineWindow, REACH};
use crate::rules::LineRule::{self, *};
use crate::rules::grid::{Content, DIRECTIONS, step, stone_key};

/// Both players' rules in freestyle (and Pente), standard, Renju, Caro and exact Caro.
const RULES: [[LineRule; 2]; 5] =
    [[FiveOrMore; 2], [ExactlyFive; 2], [RenjuBlack, FiveOrMore], [Caro; 2], [CaroExact; 2]];
const FAR: i32 = 1_000_000_000;
/// The corners of a board, and the bottom left cells of the patches where stones go. The last board
/// is the infinite one: across the origin, and against its limit.
const BOARDS: [([Cell; 2], [Cell; 2]); 3] = [
    ([at(0, 0), at(6, 6)], [at(0, 0); 2]),
    ([at(0, 0), at(18, 11)], [at(3, 3), at(12, 5)]),
    ([at(-FAR, -FAR), at(FAR, FAR)], [at(-3, -3), at(FAR - 6, -FAR)]),
];
const PATCH_SIDE: i32 = 7;
const STEPS: usize = 150;

const fn at(x: i32, y: i32) -> Cell {
    Cell { x, y }
}

/// Random moves and undos, on a grid and on a plain map of the stones.
struct RandomWalk {
    grid: ThreatGrid,
    stones: BTreeMap<Cell, Player>,
    rules: [LineRule; 2],
    corners: [Cell; 2],
    patches: [Cell; 2],
    /// The stones that each move has placed or captured.
    moves: Vec<Vec<(Cell, Player)>>,
    rng: Rng,
}

impl RandomWalk {
    fn under_every_rule() -> impl Iterator<Item = Self> {
        let cases = RULES.into_iter().flat_map(|rules| BOARDS.map(|board| (rules, board)));
        cases.zip(1..).map(|((rules, (corners, patches)), seed)| Self {
            grid: ThreatGrid::new(corners, rules, &[]),
            stones: BTreeMap::new(),
            rules,
            corners,
            patches,
            moves: Vec::new(),
            rng: Rng::with_seed(seed),
        })
    }

    fn toggle(&mut self, (cell, player): (Cell, Player)) {
        let point = self.grid.point(cell);
        if self.stones.remove(&cell).is_some() {
            self.grid.remove(point, player);
        } else {
            self.stones.insert(cell, player);
            self.grid.place(point, player);
        }
    }

    /// Undoes a move, or places a stone, which may capture two others as in Pente.
    fn step(&mut self) {
        let patch = self.rng.usize(..2);
        let Cell { x, y } = self.patches[patch];
        let cell = at(x + self.rng.i32(0..PATCH_SIDE), y + self.rng.i32(0..PATCH_SIDE));
        if self.rng.u8(..6) == 0 || self.stones.contains_key(&cell) && self.rng.bool() {
            let changes = self.moves.pop().unwrap_or_default();
            for (cell, player) in changes.into_iter().rev() {
                assert_eq!(self.grid.undo(), (self.grid.point(cell), player));
                if self.stones.remove(&cell).is_none() {
                    self.stones.insert(cell, player);
                }
            }
        } else if !self.stones.contains_key(&cell) {
            // Each patch is mostly one player's, so that long rows arise.
            let player = Player::BOTH[patch ^ usize::from(self.rng.u8(..5) == 0)];
            let count = if self.rng.u8(..12) == 0 { 2 } else { 0 };
            let mut changes = self.rng.choose_multiple(self.stones.clone(), count);
            changes.insert(0, (cell, player));
            changes.iter().for_each(|&stone| self.toggle(stone));
            self.moves.push(changes);
        }
    }

    fn content(&self, cell: Cell) -> Content {
        let [low, high] = self.corners;
        if !(low.x..=high.x).contains(&cell.x) || !(low.y..=high.y).contains(&cell.y) {
            return Content::Edge;
        }
        self.stones.get(&cell).map_or(Content::Empty, |&player| Content::Stone(player))
    }

    fn windows(&self, cell: Cell) -> [LineWindow; 4] {
        DIRECTIONS.map(|direction| {
            LineWindow::default().empty_points(REACH).fold(
                LineWindow::default(),
                |it, (side, gap)| {
                    let steps = (gap as i32 + 1) * [-1, 1][side];
                    it.toggled(side, gap, self.content(step(cell, direction, steps)))
                },
            )
        })
    }

    fn shapes(&self, cell: Cell, player: Player) -> [Shape; 4] {
        let table = ShapeTable::of(self.rules[player.index()]);
        self.windows(cell).map(|window| table.get(window, player))
    }

    /// The cells of the board that are in line with a stone and at most `reach` from it.
    fn cells_within(&self, reach: usize) -> BTreeSet<Cell> {
        let steps = -(reach as i32)..=reach as i32;
        let lines = self.stones.keys().flat_map(|&stone| DIRECTIONS.map(|it| (stone, it)));
        let cells =
            lines.flat_map(|(stone, way)| steps.clone().map(move |it| step(stone, way, it)));
        cells.filter(|&cell| self.content(cell) != Content::Edge).collect()
    }

    /// The cells that the grid keeps anything for, or should.
    fn cells(&self) -> BTreeSet<Cell> {
        let mut cells = self.cells_within(REACH - 1);
        cells.extend(self.grid.allocated().skip(1).map(|point| self.grid.cell(point)));
        cells
    }
}

fn random_network() -> Arc<Network> {
    let mut rng = Rng::with_seed(1);
    let mut row = |_| std::array::from_fn(|_| rng.i8(-MAX_WEIGHT..=MAX_WEIGHT));
    let rows: Vec<_> = (0..Pattern::CLASSES).map(&mut row).collect();
    let mut head = bytemuck::zeroed_box::<Head>();
    let mut weight = |_, _| rng.i16(-100..100);
    head.first = Dense::new(&mut weight, |_| 0);
    head.second = Dense::new(&mut weight, |_| 0);
    head.policy = Dense::new(&mut weight, |_| 0);
    head.value = std::array::from_fn(|at| 20 * weight(at, 0));
    head.uncertainty = std::array::from_fn(|at| 20 * weight(at, 0));
    Arc::new(Network::new(&rows, head, SearchParams::UNTUNED))
}

#[test]
fn the_key_and_the_count_of_empty_points_follow_the_stones() {
    for mut walk in RandomWalk::under_every_rule() {
        let [low, high] = walk.corners;
        let area = u64::from(high.x.abs_diff(low.x) + 1) * u64::from(high.y.abs_diff(low.y) + 1);
        for _ in 0..STEPS {
            walk.step();
            let key = walk.stones.iter().fold(0, |key, (&cell, &it)| key ^ stone_key(cell, it));
            assert_eq!(walk.grid.key(), key);
            assert_eq!(walk.grid.empty_count(), area - walk.stones.len() as u64);
        }
    }
}

#[test]
fn shapes_threats_and_their_sets_follow_the_stones() {
    let mut seen = BTreeSet::new();
    for mut walk in RandomWalk::under_every_rule() {
        for _ in 0..STEPS / 3 {
            (0..3).for_each(|_| walk.step());
            let mut sets = BTreeMap::<_, BTreeSet<_>>::new();
            for cell in walk.cells() {
                let point = walk.grid.point(cell);
                assert_eq!(walk.grid.content(point), walk.content(cell), "{cell:?}");
                for (player, rule) in Player::BOTH.into_iter().zip(walk.rules) {
                    let shapes = walk.shapes(cell, player);
                    assert_eq!(walk.grid.shapes(point, player), shapes, "{rule:?} {cell:?}");
                    let threat = match walk.content(cell) {
                        Content::Empty => Threat::of(shapes, rule == RenjuBlack),
                        _ => Threat::None,
                    };
                    assert_eq!(walk.grid.threat(point, player), threat, "{rule:?} {cell:?}");
                    sets.entry((player, threat)).or_default().insert(point);
                    seen.insert(threat);
                }
            }
            for threat in Threat::FOURS.into_iter().chain([Threat::Five, Threat::PossibleFoul]) {
                for player in Player::BOTH {
                    let expected = sets.remove(&(player, threat)).unwrap_or_default();
                    let set = walk.grid.points(player, threat);
                    assert_eq!(set.len(), expected.len(), "{threat:?}");
                    assert_eq!(set.iter().collect::<BTreeSet<_>>(), expected, "{threat:?}");
                }
            }
        }
    }
    assert_eq!(seen.len(), Threat::COUNT, "only {seen:?} were tested");
}

#[test]
fn the_fives_are_the_points_that_win_by_the_rules() {
    let mut fives = 0;
    for mut walk in RandomWalk::under_every_rule() {
        for _ in 0..STEPS / 10 {
            (0..10).for_each(|_| walk.step());
            for (player, rule) in Player::BOTH.into_iter().zip(walk.rules) {
                let mut winning = walk.cells_within(1);
                winning.retain(|&cell| {
                    walk.content(cell) == Content::Empty
                        && rule.wins_on(player, cell, |it| walk.content(it))
                });
                let points = walk.grid.points(player, Threat::Five).iter();
                assert_eq!(points.map(|it| walk.grid.cell(it)).collect::<BTreeSet<_>>(), winning);
                fives += winning.len();
            }
        }
    }
    assert!(fives > 50, "{fives}");
}

#[test]
fn the_accumulator_the_value_and_the_policy_follow_the_stones() {
    let (network, extra) = (random_network(), [0, 1, 2]);
    for mut walk in RandomWalk::under_every_rule() {
        let mut evaluator = Evaluator::new(network.clone(), &mut walk.grid, Player::First, extra);
        for round in 0..STEPS / 2 {
            // Updates are lazy, so several moves and undos may fall between two evaluations.
            // Some of those are only previewed, as no policy is asked for.
            let mover = Player::BOTH[round % 2];
            for _ in 0..walk.rng.usize(..5) {
                walk.step();
                if walk.rng.bool() {
                    evaluator.static_eval(&mut walk.grid, mover, extra);
                }
            }
            let updated = outputs(&mut evaluator, &mut walk.grid, mover);

            let mut pools = Pools::default();
            for cell in walk.cells_within(PATTERN_REACH) {
                let (content, windows) = (walk.content(cell), walk.windows(cell));
                assert!(is_counted(content, windows));
                let features =
                    network.rows().features(Scalar, PointPatterns::new(content, windows));
                pools.add(Scalar, PointPools::of(cell), &features);
            }
            let sums = pools.accumulator(Scalar);
            assert_eq!(evaluator.accumulator(), sums, "{:?} {:?}", walk.rules, walk.stones);

            let stones: Vec<_> = walk.stones.clone().into_iter().collect();
            let mut grid = ThreatGrid::new(walk.corners, walk.rules, &stones);
            let mut fresh = Evaluator::new(network.clone(), &mut grid, mover, extra);
            assert_eq!(updated, outputs(&mut fresh, &mut grid, mover), "{stones:?}");
        }
    }

    /// The static evaluation, and each candidate move's logit.
    fn outputs(
        evaluator: &mut Evaluator,
        grid: &mut ThreatGrid,
        mover: Player,
    ) -> (NetworkEval, BTreeMap<Cell, i32>) {
        let (value, mut logits) = (evaluator.static_eval(grid, mover, [0, 1, 2]), Vec::new());
        evaluator.candidate_logits(grid, &mut logits);
        (value, logits.into_iter().map(|it| (grid.cell(it.point), it.logit)).collect())
    }
}
