//! What the root asks of one thread's tree.

use plyforge_game::Player;

use super::traits::{MoveOf, Proof, SubtreeSearch, Tree};
use crate::tt::TtKey;
use crate::{SearchContext, SearchResult, Stopped, Window};

/// One thread's tree, with the search below its root.
pub(super) struct SearchThread<'a, T: Tree> {
    pub tree: T,
    pub context: SearchContext<'a>,
    search: T::Search,
}

impl<'a, T: Tree> SearchThread<'a, T> {
    pub fn new(tree: T, context: SearchContext<'a>) -> Self {
        Self { tree, context, search: T::Search::default() }
    }

    /// The value of a root move, with `depth` plies left after it.
    pub fn search_root_move(
        &mut self,
        mv: MoveOf<T>,
        depth: i32,
        window: Window,
    ) -> Result<SearchResult, Stopped> {
        self.search.search_root_move(&mut self.tree, mv, depth, window, &mut self.context)
    }

    /// The line that starts with the root move just searched in a PV window.
    pub fn pv(&self, mv: MoveOf<T>) -> Vec<MoveOf<T>> {
        std::iter::once(mv).chain(self.search.reversed_pv().iter().rev().copied()).collect()
    }

    /// Whether another thread is searching this root move.
    pub fn is_busy_with(&mut self, mv: MoveOf<T>) -> bool {
        if !self.context.is_parallel() {
            return false;
        }
        let undo = self.tree.make(mv);
        let key = self.tree.key();
        self.tree.undo(mv, undo);
        self.context.is_busy(TtKey::from_hash(key))
    }

    /// Gives the prover this many nodes in the position that the tree is at.
    pub fn prove(&mut self, winner: Player, nodes: u64) -> Option<Proof<MoveOf<T>>> {
        self.context.counter.set_quota(Some(nodes.max(1)));
        let proof = self.tree.prove(winner, &mut self.context);
        self.context.counter.set_quota(None);
        proof
    }
}
