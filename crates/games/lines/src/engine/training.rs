//! What training needs: a search of a few hundred nodes a move, with one tree for the whole game.

use std::sync::Arc;

use plyforge_game::view::Cell;
use plyforge_search::tree::Tree;
use plyforge_search::{Score, SearchContext};

use crate::engine::eval::network::{ExtraInputs, Network};
use crate::engine::eval::{POLICY_BIT, log_sum_exp};
use crate::engine::pvs::ThreatPvs;
use crate::engine::tactics::Tactics;
use crate::engine::tree::{LEAF_VCF_CHECKS, ThreatTree};
use crate::rules::grid::Content;

/// Deeper than any few nodes reach, but where there is nothing left to search.
const MAX_DEPTH: i32 = 60;

/// The search of one self-play game.
pub struct SelfPlaySearch<T>(ThreatTree<T>);

impl<T: Tactics> SelfPlaySearch<T> {
    /// Starts from this position.
    pub fn new(position: &T::Game, network: Arc<Network>) -> Self {
        Self(ThreatTree::with_network(position, network))
    }

    /// Plays a legal move.
    pub fn play(&mut self, cell: Cell) {
        self.0.make(cell);
    }

    /// The result, if it needs no search.
    pub fn terminal_score(&mut self) -> Option<Score> {
        self.0.terminal_score()
    }

    /// The static evaluation for the opponent after a legal move.
    pub fn eval_after(&mut self, cell: Cell) -> i32 {
        let undo = self.0.make(cell);
        let static_eval = self.0.evaluate().get();
        self.0.undo(cell, undo);
        static_eval
    }

    /// Whether the mover has a VCF, which a search finds without the network.
    pub fn wins_by_fours(&mut self) -> bool {
        self.0.vcf(LEAF_VCF_CHECKS, u32::MAX).is_some()
    }

    /// What is at a cell.
    pub fn at(&self, cell: Cell) -> Content {
        self.0.board.grid().at(cell)
    }

    /// What the network is told besides the stones.
    pub fn extra_inputs(&self) -> ExtraInputs {
        self.0.board.extra_inputs()
    }

    /// The moves that the search chooses among, and the policy's probability of each.
    pub fn candidates(&mut self) -> Vec<(Cell, f32)> {
        let tree = &mut self.0;
        if !tree.list_forced() {
            tree.list_likeliest(tree.board.grid().empty_count().clamp(2, 1000) as usize - 1);
        }
        tree.sort_moves();
        tree.moves.clear();
        let (grid, normaliser) = (tree.board.grid(), log_sum_exp(&tree.logits));
        let chance = |logit: i32| ((logit - normaliser) as f32 / POLICY_BIT as f32).exp2();
        tree.logits.iter().map(|it| (grid.cell(it.point), chance(it.logit))).collect()
    }

    /// The value and the best move of an undecided position. No depth is begun after `nodes`.
    pub fn best_move(
        &mut self,
        context: &mut SearchContext<'_>,
        nodes: u64,
    ) -> Option<(Score, Cell)> {
        let (enough, mut answer) = (context.counter.nodes() + nodes, None);
        for plies in 1..=MAX_DEPTH {
            let (score, best) = ThreatPvs { tree: &mut self.0, context }.position(plies).ok()?;
            answer = Some((score, self.0.board.grid().cell(best?)));
            if context.counter.nodes() >= enough || score.proof().is_some() {
                break;
            }
        }
        answer
    }
}
