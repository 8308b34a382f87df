//! The value and the policy of a grid's position.

use std::cmp::Reverse;
use std::sync::Arc;

use plyforge_game::simd::{Isa, Scalar};
use plyforge_game::{Player, dispatch_with_avx512};
use plyforge_nnue::{Vectors, dot};

use super::accumulator::{AccumulatorStack, CANDIDATE_REACH, set_bit};
use super::network::{ExtraInputs, FirstLayer, Network, NetworkEval, POLICY_VECTORS};
use super::pattern::has_stone_within;
use super::policy::{MoveLogit, POLICY_BIT, POLICY_WEIGHT_BITS};
use crate::engine::point::PointId;
use crate::engine::threat_grid::ThreatGrid;
use crate::rules::grid::distance;

/// The logit of a move that is no candidate.
const FAR_MOVE_LOGIT: i32 = -1000 * POLICY_BIT;
/// With more candidate moves than this, the accumulator is beyond what training has seen.
const MAX_MOVES: usize = 400;
/// How far from the likeliest move the points of such a board count.
const FOCUS_RADIUS: u32 = 8;
/// How many candidate moves are kept on such a board, besides those near the moves searched.
const FOCUS: usize = 300;

/// What an evaluation depends on: the key of the stones, the mover and the extra inputs.
type EvalKey = (u64, Player, ExtraInputs);

/// A network applied to one grid.
pub(crate) struct Evaluator {
    network: Arc<Network>,
    stack: AccumulatorStack,
    /// The position last evaluated, which is often asked about again.
    last: Option<EvalKey>,
    eval: NetworkEval,
    first_layer: FirstLayer,
}

#[inline(always)]
fn logit<I: Vectors>(
    isa: I,
    stack: &AccumulatorStack,
    point: PointId,
    weights: [I::Vector; POLICY_VECTORS],
) -> i32 {
    let [lines, blocks] = stack.pools.around(isa, stack.point_pools[point.index()]);
    let inputs = bytemuck::cast([stack.features[point.index()], lines, blocks]);
    dot(isa, inputs, weights) >> POLICY_WEIGHT_BITS
}

impl Evaluator {
    pub fn new(
        network: Arc<Network>,
        grid: &mut ThreatGrid,
        mover: Player,
        extra: ExtraInputs,
    ) -> Self {
        let stack = dispatch_with_avx512!(isa => isa.enter(#[inline(always)] || {
            AccumulatorStack::new(isa, &network, grid)
        }));
        let moves = stack.candidates.iter().map(|word| word.count_ones() as usize).sum();
        let mut evaluator =
            Self { network, stack, last: None, eval: NetworkEval::default(), first_layer: [0; _] };
        if !grid.is_small() && moves > MAX_MOVES {
            evaluator.focus(grid, moves, mover, extra);
        }
        evaluator
    }

    /// Evaluates a crowded board by the part around its likeliest move, and by what changes
    /// anywhere. This also keeps the cost of a node from growing with the crowd.
    fn focus(&mut self, grid: &mut ThreatGrid, moves: usize, mover: Player, extra: ExtraInputs) {
        let share = (MAX_MOVES / 4) as f64 / moves as f64;
        self.stack.accumulator.0.iter_mut().for_each(|it| *it = (f64::from(*it) * share) as i32);
        self.stack.pools.clear();
        self.static_eval(grid, mover, extra);
        let mut logits = Vec::new();
        self.candidate_logits(grid, &mut logits);
        let likeliest = logits.iter().min_by_key(|it| Reverse(it.logit));
        let centre = likeliest.map_or(grid.centre(), |it| grid.cell(it.point));
        self.stack.pool(Scalar, grid, |point| distance(grid.cell(point), centre) <= FOCUS_RADIUS);
        self.last = None;
        for MoveLogit { point, .. } in logits.into_iter().skip(FOCUS) {
            set_bit(&mut self.stack.candidates, point, false);
        }
    }

    /// The accumulator of the position whose policy was last asked for.
    #[cfg(test)]
    pub fn accumulator(&self) -> super::pools::Accumulator {
        self.stack.accumulator
    }

    /// The mover's static evaluation.
    pub fn static_eval(
        &mut self,
        grid: &mut ThreatGrid,
        mover: Player,
        extra: ExtraInputs,
    ) -> NetworkEval {
        let key = Some((grid.key(), mover, extra));
        if std::mem::replace(&mut self.last, key) != key {
            dispatch_with_avx512!(isa => isa.enter(#[inline(always)] || {
                let accumulator = self.stack.update(isa, &self.network, grid);
                (self.eval, self.first_layer) =
                    self.network.head.evaluate(isa, accumulator, mover, extra);
            }));
        }
        self.eval
    }

    #[inline(always)]
    fn policy_weights<I: Vectors>(
        &mut self,
        isa: I,
        grid: &mut ThreatGrid,
    ) -> [I::Vector; POLICY_VECTORS] {
        let (key, mover, _) = self.last.expect("a position is evaluated before its moves are");
        debug_assert_eq!(key, grid.key());
        self.stack.commit(isa, grid);
        self.network.head.policy_weights(isa, self.first_layer, mover)
    }

    /// Sets `logits` to the candidate moves of the position last evaluated, with their logits.
    pub fn candidate_logits(&mut self, grid: &mut ThreatGrid, logits: &mut Vec<MoveLogit>) {
        logits.clear();
        dispatch_with_avx512!(isa => isa.enter(#[inline(always)] || {
            let weights = self.policy_weights(isa, grid);
            for (at, mut word) in self.stack.candidates.iter().copied().enumerate() {
                while word != 0 {
                    let point = PointId(at as u32 * 64 + word.trailing_zeros());
                    let logit = logit(isa, &self.stack, point, weights);
                    logits.push(MoveLogit { logit, point });
                    word &= word - 1;
                }
            }
        }));
    }

    /// Sets `logits` to these empty points of the position last evaluated, with their logits.
    pub fn move_logits(
        &mut self,
        grid: &mut ThreatGrid,
        points: &[PointId],
        logits: &mut Vec<MoveLogit>,
    ) {
        logits.clear();
        dispatch_with_avx512!(isa => isa.enter(#[inline(always)] || {
            let weights = self.policy_weights(isa, grid);
            for &point in points {
                let logit = match has_stone_within(grid.windows(point), CANDIDATE_REACH) {
                    true => logit(isa, &self.stack, point, weights),
                    false => FAR_MOVE_LOGIT,
                };
                logits.push(MoveLogit { logit, point });
            }
        }));
    }
}
