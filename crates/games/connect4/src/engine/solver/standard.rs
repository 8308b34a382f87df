//! What the solver knows of the standard board alone: a learned move ordering and a book.

use plyforge_nnue::Vectors;
use plyforge_search::Bounds;

use super::bitboard::StandardBoard;
use super::book::{BookKey, BoundsStore};
use super::children::ChildBatch;
use super::node::SolverNode;
use super::ordering::{Heuristics, ThreatHeuristics};
use super::policy::Policy;

/// With fewer plies left, the policy costs more than it saves.
const POLICY_PLIES: i32 = 14;
/// The score lost for each column away from the middle. A steady preference makes lines transpose.
const OFF_CENTRE: i32 = 50;
/// A proof of fewer nodes is not offered to the store.
const MIN_RECORDED_NODES: u64 = 2_000;

/// The heuristics for four in a row on 7×6.
#[derive(Clone, Copy)]
pub struct StandardHeuristics<'a> {
    policy: &'static Policy,
    store: Option<&'a dyn BoundsStore>,
}

impl<'a> StandardHeuristics<'a> {
    /// Heuristics that take proven bounds from `store`, and offer it new ones.
    pub fn new(store: Option<&'a dyn BoundsStore>) -> Self {
        Self { policy: Policy::embedded(), store }
    }
}

impl Heuristics<StandardBoard, 8> for StandardHeuristics<'_> {
    #[inline(always)]
    fn score(
        self,
        isa: impl Vectors,
        geometry: &StandardBoard,
        node: &SolverNode<u64>,
        children: &ChildBatch<u64, 8>,
        beta: i32,
        mut score: impl FnMut(usize, i32),
    ) {
        if node.plies_left(beta, geometry) < POLICY_PLIES {
            return ThreatHeuristics.score(isa, geometry, node, children, beta, score);
        }
        self.policy.score(
            isa,
            node,
            children,
            beta,
            #[inline(always)]
            |column, logit| {
                score(
                    column,
                    logit - OFF_CENTRE * column.abs_diff(StandardBoard::DIMS.width / 2) as i32,
                );
            },
        );
    }

    #[inline(always)]
    fn probe_book(self, node: &SolverNode<u64>) -> Option<Bounds> {
        self.store?.probe(BookKey::of(node)?)
    }

    #[inline(always)]
    fn record(self, node: &SolverNode<u64>, bounds: Bounds, nodes: u64) {
        if nodes >= MIN_RECORDED_NODES
            && let Some(store) = self.store
            && let Some(key) = BookKey::of(node)
        {
            store.record(key, bounds, nodes);
        }
    }
}
