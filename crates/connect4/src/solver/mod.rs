//! The exact solver, for every board with `width × (height + 1)` at most 128.

mod bitboard;
mod negamax;
mod node;
mod ordering;
mod pairing;

use plyforge_core::solve::{Answer, Solver, Test, Worker};
use plyforge_core::{Bounds, Stopped, dispatch};

use crate::Connect4;
use crate::rules::Shape;
use bitboard::{Bits, Custom, Geometry, Standard};
use negamax::Negamax;
use node::Node;

/// With at most so many empty cells, a solve usually takes less than a second.
const CELLS_IN_REACH: usize = 42;

/// The solver for one rule set.
pub struct Connect4Solver {
    shape: Shape,
}

const fn bits_needed(shape: Shape) -> usize {
    shape.width * (shape.height + 1)
}

/// The value and best cell of a position that ends within two plies.
fn immediate<G: Geometry>(geometry: &G, node: &Node<G::Bits>) -> Option<(i32, G::Bits)> {
    let playable = geometry.playable(node.filled);
    let (wins, blocks) = (playable & node.own_threats, playable & node.enemy_threats);
    let win_in = |plies| geometry.shape().value_of_stone(node.stones + plies);
    if wins.any() {
        Some((win_in(1), wins))
    } else {
        (!node.safe.any()).then(|| (-win_in(2), if blocks.any() { blocks } else { playable }))
    }
}

fn bounds_on<G: Geometry>(geometry: G, position: &Connect4) -> Bounds {
    let node = Node::of(position, &geometry);
    if let Some((value, _)) = immediate(&geometry, &node) {
        return Bounds::exactly(value);
    }
    let win_in = |plies| geometry.shape().value_of_stone(node.stones + plies);
    let mut cells = (0..position.shape.width).map(|column| node.safe & geometry.column(column));
    if cells.any(|cell| cell.any() && !node.after(cell, &geometry).safe.any()) {
        return Bounds::exactly(win_in(3));
    }
    Bounds { lower: -win_in(4), upper: win_in(5) }
}

/// Runs a test on a board of at most `N` columns.
fn test_on<G: Geometry, const N: usize>(
    geometry: G,
    position: &Connect4,
    threshold: i32,
    worker: &mut Worker<'_>,
) -> Result<Answer<u8>, Stopped> {
    let node = Node::of(position, &geometry);
    match immediate(&geometry, &node) {
        Some((value, _)) if value < threshold => Ok(Answer::AtMost(value)),
        Some((value, cell)) => Ok(Answer::AtLeast(value, geometry.column_of(cell) as u8)),
        None => {
            dispatch!(isa => Negamax::<_, _, N>::new(geometry, isa, worker).test(&node, threshold))
        }
    }
}

impl Solver for Connect4Solver {
    type Game = Connect4;

    fn new(root: &Connect4) -> Option<Self> {
        (bits_needed(root.shape) <= 128).then_some(Self { shape: root.shape })
    }

    fn is_in_reach(&self, position: &Connect4) -> bool {
        position.empty_cells() <= CELLS_IN_REACH
    }

    fn horizon(&self, position: &Connect4) -> u32 {
        position.empty_cells() as u32
    }

    fn bounds(&self, position: &Connect4) -> Bounds {
        match self.shape {
            Standard::SHAPE => bounds_on(Standard, position),
            shape => bounds_on(Custom::<u128, false>::new(shape), position),
        }
    }

    fn next_threshold(&self, _: &Connect4, known: Bounds, _: &[Test]) -> i32 {
        let Bounds { lower, upper } = known;
        // A test far from zero is cheap, because it looks only a few plies ahead.
        if lower > 0 {
            lower + 1
        } else if upper < 0 {
            upper
        } else if upper >= -lower {
            (upper - 1).max(1)
        } else {
            (lower + 2).min(0)
        }
    }

    fn test(
        &self,
        position: &Connect4,
        threshold: i32,
        worker: &mut Worker<'_>,
    ) -> Result<Answer<u8>, Stopped> {
        let shape = self.shape;
        match (bits_needed(shape) <= 64, shape.connect == 4) {
            _ if shape == Standard::SHAPE => test_on::<_, 8>(Standard, position, threshold, worker),
            (true, true) => {
                test_on::<_, 12>(Custom::<u64, true>::new(shape), position, threshold, worker)
            }
            (false, true) => {
                test_on::<_, 28>(Custom::<u128, true>::new(shape), position, threshold, worker)
            }
            _ => test_on::<_, 28>(Custom::<u128, false>::new(shape), position, threshold, worker),
        }
    }
}
