//! A short search with no table. It plays the training games and serves the deeper searches near
//! their leaves. It proves nothing.

use plyforge_game::dispatch;
use plyforge_game::simd::Isa;
use plyforge_search::Score;

use super::{Child, Children, MAX_MOVES};
use crate::engine::eval::Node;
use crate::engine::eval::network::Network;
use crate::engine::kernels::Kernels;
use crate::rules::bitboard::{BitboardKernels, Discs, SQUARES, Squares, count, prefer};

/// Beyond every value.
pub const INFINITE: i32 = (SQUARES + 1) * Score::PER_UNIT;
/// A margin that prunes nothing.
const NO_PRUNING: i32 = 2 * INFINITE;
/// Only a finished game reaches the greatest margin.
const CEILING: i32 = (SQUARES - 1) * Score::PER_UNIT;

/// One move hardly ever flips more discs.
const WIPE_OUT_DISCS: i32 = 10;

/// Values are the mover's, in hundredths of a disc.
pub struct Lookahead<'a, I> {
    isa: I,
    network: &'a Network,
    /// A position whose glance is this far above the window is not searched.
    margin: i32,
    /// An enemy with no more discs is checked for a move that takes them all.
    wipe_out_discs: i32,
    /// By the number of empty squares, the last two moves that caused a cut-off next to the leaves.
    killers: [[u8; 2]; 65],
    pub nodes: u64,
}

impl<'a, I: Kernels> Lookahead<'a, I> {
    /// A search on the network's word alone, as training needs it.
    pub fn new(isa: I, network: &'a Network, margin: i32) -> Self {
        Self { isa, network, margin, wipe_out_discs: 0, killers: [[0; 2]; 65], nodes: 0 }
    }

    /// A search that prunes nothing and sees a wipe-out coming. The network likes having few discs,
    /// and sees too little of the board at once to know when they are too few.
    pub fn wary(isa: I, network: &'a Network) -> Self {
        Self { wipe_out_discs: WIPE_OUT_DISCS, ..Self::new(isa, network, NO_PRUNING) }
    }

    /// The value of any position without a search.
    #[inline(always)]
    pub fn glance(&mut self, node: &Node) -> i32 {
        self.nodes += 1;
        if node.moves != 0 { self.evaluate(node) } else { self.glance_past_a_pass(node) }
    }

    #[inline(always)]
    fn evaluate(&self, node: &Node) -> i32 {
        if count(node.discs.enemy) <= self.wipe_out_discs && node.can_wipe_out(self.isa) {
            return SQUARES * Score::PER_UNIT;
        }
        let inputs = node.inputs(self.isa);
        self.network.infer(self.isa, &inputs, node.empties()).clamp(-CEILING, CEILING)
    }

    #[cold]
    #[inline(never)]
    fn glance_past_a_pass(&self, node: &Node) -> i32 {
        self.isa.enter(
            #[inline(always)]
            || match node.passed(self.isa) {
                Node { moves: 0, .. } => node.discs.final_margin() * Score::PER_UNIT,
                passed => -self.evaluate(&passed),
            },
        )
    }

    /// A move, with the enemy's glance at what it leads to.
    #[inline(always)]
    pub fn child(&mut self, node: &Node, square: u32) -> Child {
        let child = Child::new(self.isa, node.discs, square);
        let glance = self.glance(&node.after(self.isa, &child));
        Child { glance: glance as i16, cost: glance, ..child }
    }

    /// Fail-soft alpha-beta. Passes cost no depth.
    #[inline(always)]
    fn search(&mut self, node: &Node, depth: i32, alpha: i32, beta: i32) -> i32 {
        self.isa.enter(
            #[inline(always)]
            move || match depth {
                ..=0 => self.glance(node),
                _ if node.moves == 0 => match node.passed(self.isa) {
                    Node { moves: 0, .. } => node.discs.final_margin() * Score::PER_UNIT,
                    passed => -self.search(&passed, depth, -beta, -alpha),
                },
                1 => self.best_glance(node, beta),
                _ => self.best_move(node, depth, alpha, beta).0,
            },
        )
    }

    /// The search of one ply, in a position with a move.
    #[inline(always)]
    pub fn best_glance(&mut self, node: &Node, beta: i32) -> i32 {
        let empties = node.empties() as usize;
        let [first, second] = self.killers[empties];
        let (mut best, mut left) = (-INFINITE, node.moves);
        while left != 0 {
            let square = prefer(prefer(left, 1 << first), 1 << second).trailing_zeros();
            left ^= 1 << square;
            best = best.max(-self.child(node, square).cost);
            if best >= beta {
                if square != first.into() {
                    self.killers[empties] = [square as u8, first];
                }
                break;
            }
        }
        best
    }

    /// The search of a position with a move, and the square that gives its result.
    #[inline(always)]
    pub fn best_move(&mut self, node: &Node, depth: i32, alpha: i32, beta: i32) -> (i32, u32) {
        let mut children = Children::<MAX_MOVES>::new();
        for square in Squares(node.moves) {
            children.push(self.child(node, square));
        }
        let mut best = (-INFINITE, 0);
        while best.0 < beta
            && let Some(child) = children.pop()
        {
            let (floor, hope) = (alpha.max(best.0), -i32::from(child.glance));
            let is_last = depth <= 1 || hope + self.margin <= floor;
            let value = if is_last {
                hope
            } else {
                -self.search(&node.after(self.isa, &child), depth - 1, -beta, -floor)
            };
            if value > best.0 {
                best = (value, child.square());
            }
            if is_last {
                break;
            }
        }
        best
    }
}

/// The network's value of a position, in hundredths of a disc.
pub fn glance(network: &Network, discs: Discs) -> i32 {
    dispatch!(isa => isa.enter(#[inline(always)] || {
        Lookahead::new(isa, network, NO_PRUNING).glance(&Node::new(isa, discs, isa.moves(discs)))
    }))
}
