//! What training needs: a search of a few hundred nodes a move, with one tree for the whole game.

use std::sync::Arc;

use plyforge_game::view::Cell;
use plyforge_search::tree::Tree;
use plyforge_search::{Score, SearchContext};

use crate::engine::eval::network::{Context, Network};
use crate::engine::eval::{BIT, certainty};
use crate::engine::search::Search;
use crate::engine::tactics::Tactics;
use crate::engine::tree::ThreatTree;
use crate::rules::grid::Content;

/// Deeper than any few nodes reach, but where there is nothing left to search.
const MAX_DEPTH: i32 = 60;

/// A game in progress.
pub struct Pupil<T>(ThreatTree<T>);

impl<T: Tactics> Pupil<T> {
    /// Starts from this position.
    pub fn new(position: &T::Game, network: Arc<Network>) -> Self {
        Self(ThreatTree::with_network(position, network))
    }

    /// Plays a legal move.
    pub fn play(&mut self, cell: Cell) {
        self.0.make(cell);
    }

    /// The result, if it is plain at a glance.
    pub fn terminal_score(&mut self) -> Option<Score> {
        self.0.terminal_score()
    }

    /// The network's estimate for the opponent after a legal move.
    pub fn estimate_after(&mut self, cell: Cell) -> i32 {
        let undo = self.0.make(cell);
        let estimate = self.0.evaluate().get();
        self.0.undo(cell, undo);
        estimate
    }

    /// What is at a cell.
    pub fn at(&self, cell: Cell) -> Content {
        self.0.board.field().at(cell)
    }

    /// What the network is told besides the stones.
    pub fn context(&self) -> Context {
        self.0.board.context()
    }

    /// The moves that the search chooses among, and the chance of each to be best.
    pub fn choices(&mut self) -> Vec<(Cell, f32)> {
        let tree = &mut self.0;
        if !tree.list_forced() {
            tree.list_likeliest(tree.board.field().room().clamp(2, 1000) as usize - 1);
        }
        tree.sort_moves();
        tree.moves.clear();
        let (field, certain) = (tree.board.field(), certainty(&tree.rated));
        let chance = |logit: i32| ((logit - certain) as f32 / BIT as f32).exp2();
        tree.rated.iter().map(|it| (field.cell(it.point), chance(it.logit))).collect()
    }

    /// The value and the best move of an undecided position. No depth is begun after `nodes`.
    pub fn think(&mut self, context: &mut SearchContext<'_>, nodes: u64) -> Option<(Score, Cell)> {
        let (enough, mut answer) = (context.counter.nodes() + nodes, None);
        for plies in 1..=MAX_DEPTH {
            let (score, best) = Search { tree: &mut self.0, context }.position(plies).ok()?;
            answer = Some((score, self.0.board.field().cell(best?)));
            if context.counter.nodes() >= enough || score.proof().is_some() {
                break;
            }
        }
        answer
    }
}
