//! Plain alpha-beta with no transposition table. It plays the training games and serves the deeper
//! searches near their leaves. It proves nothing.

use plyforge_game::dispatch;
use plyforge_game::simd::Isa;
use plyforge_search::Score;

use crate::engine::eval::EvalNode;
use crate::engine::eval::kernels::Kernels;
use crate::engine::eval::network::Network;
use crate::engine::move_picker::{MAX_MOVES, MovePicker, OrderedMove};
use crate::rules::bitboard::{BitboardKernels, Discs, SQUARES, Squares, count, prefer};

/// Beyond every value.
pub const INFINITE: i32 = (SQUARES + 1) * Score::PER_UNIT;
/// A margin that prunes nothing.
const NO_PRUNING: i32 = 2 * INFINITE;
/// Only a finished game reaches the greatest margin.
const MAX_EVAL: i32 = (SQUARES - 1) * Score::PER_UNIT;

/// One move hardly ever flips more discs.
const WIPE_OUT_DISCS: i32 = 10;

/// Values are the mover's, in hundredths of a disc.
pub struct LeafSearch<'a, I> {
    isa: I,
    network: &'a Network,
    /// Futility pruning: a move whose static evaluation is this far below alpha is not searched.
    margin: i32,
    /// An enemy with no more discs is checked for a move that takes them all.
    wipe_out_discs: i32,
    /// By the number of empty squares, two killer moves for the last ply.
    killers: [[u8; 2]; 65],
    pub nodes: u64,
}

impl<'a, I: Kernels> LeafSearch<'a, I> {
    /// A search that trusts the network alone, as training needs it.
    pub fn new(isa: I, network: &'a Network, margin: i32) -> Self {
        Self { isa, network, margin, wipe_out_discs: 0, killers: [[0; 2]; 65], nodes: 0 }
    }

    /// A search that prunes nothing and sees a wipe-out coming. The network likes having few discs,
    /// and sees too little of the board at once to know when they are too few.
    pub fn with_wipe_out_check(isa: I, network: &'a Network) -> Self {
        Self { wipe_out_discs: WIPE_OUT_DISCS, ..Self::new(isa, network, NO_PRUNING) }
    }

    /// The static evaluation of any position.
    #[inline(always)]
    pub fn static_eval(&mut self, node: &EvalNode) -> i32 {
        self.nodes += 1;
        if node.moves != 0 { self.evaluate(node) } else { self.static_eval_after_pass(node) }
    }

    #[inline(always)]
    fn evaluate(&self, node: &EvalNode) -> i32 {
        if count(node.discs.enemy) <= self.wipe_out_discs && node.can_wipe_out(self.isa) {
            return SQUARES * Score::PER_UNIT;
        }
        let inputs = node.inputs(self.isa);
        self.network.infer(self.isa, &inputs, node.empties()).clamp(-MAX_EVAL, MAX_EVAL)
    }

    #[cold]
    #[inline(never)]
    fn static_eval_after_pass(&self, node: &EvalNode) -> i32 {
        self.isa.enter(
            #[inline(always)]
            || match node.passed(self.isa) {
                EvalNode { moves: 0, .. } => node.discs.final_margin() * Score::PER_UNIT,
                passed => -self.evaluate(&passed),
            },
        )
    }

    /// A move, with the static evaluation after it, for the enemy.
    #[inline(always)]
    pub fn child(&mut self, node: &EvalNode, square: u32) -> OrderedMove {
        let child = OrderedMove::new(self.isa, node.discs, square);
        let static_eval = self.static_eval(&node.after(self.isa, &child));
        OrderedMove { static_eval: static_eval as i16, cost: static_eval, ..child }
    }

    /// Fail-soft alpha-beta. Passes cost no depth.
    #[inline(always)]
    fn search(&mut self, node: &EvalNode, depth: i32, alpha: i32, beta: i32) -> i32 {
        self.isa.enter(
            #[inline(always)]
            move || match depth {
                ..=0 => self.static_eval(node),
                _ if node.moves == 0 => match node.passed(self.isa) {
                    EvalNode { moves: 0, .. } => node.discs.final_margin() * Score::PER_UNIT,
                    passed => -self.search(&passed, depth, -beta, -alpha),
                },
                1 => self.search_one_ply(node, beta),
                _ => self.best_move(node, depth, alpha, beta).0,
            },
        )
    }

    /// The search of one ply, killer moves first, in a position with a move.
    #[inline(always)]
    pub fn search_one_ply(&mut self, node: &EvalNode, beta: i32) -> i32 {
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
    pub fn best_move(&mut self, node: &EvalNode, depth: i32, alpha: i32, beta: i32) -> (i32, u32) {
        let mut children = MovePicker::<MAX_MOVES>::new();
        for square in Squares(node.moves) {
            children.push(self.child(node, square));
        }
        let mut best = (-INFINITE, 0);
        while best.0 < beta
            && let Some(child) = children.pop()
        {
            let (best_alpha, child_eval) = (alpha.max(best.0), -i32::from(child.static_eval));
            // Futility pruning. The moves come best first, so the rest are futile too.
            let is_last = depth <= 1 || child_eval + self.margin <= best_alpha;
            let value = if is_last {
                child_eval
            } else {
                -self.search(&node.after(self.isa, &child), depth - 1, -beta, -best_alpha)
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

/// The static evaluation of a position, in hundredths of a disc.
pub fn static_eval(network: &Network, discs: Discs) -> i32 {
    dispatch!(isa => isa.enter(#[inline(always)] || {
        LeafSearch::new(isa, network, NO_PRUNING).static_eval(&EvalNode::new(isa, discs, isa.moves(discs)))
    }))
}
