//! The exact solver, for every board with `width × (height + 1)` at most 128.

mod bitboard;
pub mod book;
mod children;
mod history;
mod local_tt;
mod negamax;
mod node;
mod ordering;
mod pairing;
pub mod policy;
pub mod standard;
pub mod training_position;

use plyforge_game::dispatch;
use plyforge_search::solve::{Solver, TestResult, ThresholdTest};
use plyforge_search::{Bounds, EvalWeights, SearchContext, Stopped};

use crate::rules::{Connect4, Dimensions};
use bitboard::{Bitboard, CustomBoard, Geometry, MAX_WIDTH, StandardBoard};
use book::{BoundsStore, OpeningBook};
use negamax::Negamax;
use node::SolverNode;
use ordering::{Heuristics, ThreatHeuristics};
use standard::StandardHeuristics;

/// With at most so many empty cells, a solve usually takes less than a second.
const CELLS_IN_REACH: usize = 42;

/// The solver for one rule set.
pub struct Connect4Solver {
    dims: Dimensions,
    book: Option<&'static dyn BoundsStore>,
}

const fn bits_needed(dims: Dimensions) -> usize {
    dims.width * (dims.height + 1)
}

/// The value and best cell of a position that ends within two plies.
fn immediate_result<G: Geometry>(
    geometry: &G,
    node: &SolverNode<G::Bitboard>,
) -> Option<(i32, G::Bitboard)> {
    let playable = geometry.playable(node.filled);
    let (wins, blocks) = (playable & node.own_threats, playable & node.enemy_threats);
    let win_in = |plies| geometry.dims().value_of_stone(node.stones + plies);
    if wins.any() {
        Some((win_in(1), wins))
    } else {
        (!node.safe.any()).then(|| (-win_in(2), if blocks.any() { blocks } else { playable }))
    }
}

fn bounds_on<G: Geometry>(geometry: &G, node: &SolverNode<G::Bitboard>) -> Bounds {
    if let Some((value, _)) = immediate_result(geometry, node) {
        return Bounds::exactly(value);
    }
    if node.safe.cells().any(|cell| !node.after(cell, geometry).safe.any()) {
        return Bounds::exactly(node.win_in(3, geometry));
    }
    Bounds { lower: -node.win_in(4, geometry), upper: node.win_in(5, geometry) }
}

/// The next threshold to test. One far from zero is cheap, because it looks only a few plies ahead.
fn next_threshold(Bounds { lower, upper }: Bounds) -> i32 {
    match upper >= -lower {
        true => (upper - 1).max(lower + 1).max(1),
        false => (lower + 2).min(upper).min(0),
    }
}

/// Runs a test on a board of at most `N` columns.
fn test_on<G: Geometry, const N: usize>(
    geometry: G,
    heuristics: impl Heuristics<G, N>,
    node: &SolverNode<G::Bitboard>,
    threshold: i32,
    context: &mut SearchContext<'_>,
) -> Result<TestResult<u8>, Stopped> {
    match immediate_result(&geometry, node) {
        Some((value, _)) if value < threshold => Ok(TestResult::AtMost(value)),
        Some((value, cell)) => Ok(TestResult::AtLeast(value, geometry.column_of(cell) as u8)),
        None => {
            dispatch!(isa => Negamax::test((geometry, heuristics, isa), context, node, threshold))
        }
    }
}

fn test_custom<B: Bitboard, const IS_FOUR: bool, const N: usize>(
    position: &Connect4,
    threshold: i32,
    context: &mut SearchContext<'_>,
) -> Result<TestResult<u8>, Stopped> {
    let geometry = CustomBoard::<B, IS_FOUR>::new(position.dims);
    test_on::<_, N>(
        geometry,
        ThreatHeuristics,
        &SolverNode::of(position, &geometry),
        threshold,
        context,
    )
}

impl Solver for Connect4Solver {
    type Game = Connect4;
    const SETS_TRAPS: bool = true;

    fn new(root: &Connect4, _: &EvalWeights) -> Option<Self> {
        (bits_needed(root.dims) <= 128).then_some(Self { dims: root.dims, book: None })
    }

    fn with_book(self) -> Self {
        Self {
            book: (self.dims == StandardBoard::DIMS).then(|| OpeningBook::embedded() as _),
            ..self
        }
    }

    fn is_in_reach(&self, position: &Connect4) -> bool {
        position.empty_cells() <= CELLS_IN_REACH
    }

    fn horizon(&self, position: &Connect4) -> u32 {
        position.empty_cells() as u32
    }

    fn bounds(&self, position: &Connect4) -> Bounds {
        if self.dims == StandardBoard::DIMS {
            let node = SolverNode::of(position, &StandardBoard);
            let (static_bounds, from_book) = (
                bounds_on(&StandardBoard, &node),
                StandardHeuristics::new(self.book).probe_book(&node),
            );
            return from_book.map_or(static_bounds, |from_book| from_book.within(static_bounds));
        }
        let geometry = CustomBoard::<u128, false>::new(self.dims);
        bounds_on(&geometry, &SolverNode::of(position, &geometry))
    }

    fn next_threshold(&self, _: &Connect4, known: Bounds, _: &[ThresholdTest]) -> i32 {
        next_threshold(known)
    }

    fn test(
        &self,
        position: &Connect4,
        threshold: i32,
        context: &mut SearchContext<'_>,
    ) -> Result<TestResult<u8>, Stopped> {
        match (bits_needed(self.dims) <= 64, self.dims.connect == 4) {
            _ if self.dims == StandardBoard::DIMS => {
                let node = SolverNode::of(position, &StandardBoard);
                test_on(
                    StandardBoard,
                    StandardHeuristics::new(self.book),
                    &node,
                    threshold,
                    context,
                )
            }
            (true, true) if self.dims.width <= 8 => {
                test_custom::<u64, true, 8>(position, threshold, context)
            }
            (true, true) => test_custom::<u64, true, 12>(position, threshold, context),
            (false, true) => test_custom::<u128, true, MAX_WIDTH>(position, threshold, context),
            _ => test_custom::<u128, false, MAX_WIDTH>(position, threshold, context),
        }
    }
}
