//! Sharing the root's work with a tree's own prover, in games too wide for an exact solver.

use std::collections::HashMap;

use plyforge_game::{Game, Player};

use super::root::{MIN_PROOF_DEPTH, Root, RootMove};
use super::traits::{MoveOf, Tree};
use crate::{Analysis, Score, SearchResult, Stopped};

/// The prover's nodes for every 16 of the search's, when a proof is asked for.
const SOLVING_SHARE: u64 = 128;
/// The same when a move is asked for.
const PLAYING_SHARE: u64 = 1;
/// The same when the search has seen a win or a loss that it cannot prove.
const FINISHING_SHARE: u64 = 16;
/// The side that the search thinks worse off gets one part in this many of the prover's nodes.
const UNDERDOG_PARTS: u64 = 8;
/// The fewest nodes worth a turn of the prover or of the search.
const MIN_TURN_NODES: u64 = 256;

impl<T: Tree> Root<'_, T> {
    /// Deepens and proves by turns, until a limit is reached or there is nothing to add.
    pub fn search_and_prove(
        &mut self,
        last_depth: u32,
        is_solving: bool,
        report: &mut dyn FnMut(Analysis<MoveOf<T>>),
    ) -> Result<(), Stopped> {
        let mut proving = 0;
        while self.depth < last_depth && !self.is_settled() {
            let nodes = self.thread.context.counter.nodes();
            if self.depth < MIN_PROOF_DEPTH {
                self.deepen(self.depth + 1)?;
            } else if self.is_proven() {
                break;
            } else {
                let share = match self.ranking[0].result.score.counts_plies() {
                    _ if is_solving => SOLVING_SHARE,
                    true => FINISHING_SHARE,
                    false => PLAYING_SHARE,
                };
                let owed = ((nodes - proving) * share / 16).saturating_sub(proving);
                if owed >= MIN_TURN_NODES {
                    self.prove(owed)?;
                    proving += self.thread.context.counter.nodes() - nodes;
                }
                if !self.is_proven() {
                    // One depth can cost many times all the others, and must not starve the prover.
                    let searching = self.thread.context.counter.nodes() - proving;
                    let quota = is_solving.then_some(searching.max(MIN_TURN_NODES));
                    self.thread.context.counter.set_quota(quota);
                    let _ = self.deepen(self.depth + 1);
                    self.thread.context.counter.set_quota(None);
                    self.thread.context.counter.tick()?;
                }
            }
            report(self.analysis());
        }
        if self.is_proven() { self.shorten(last_depth) } else { Ok(()) }
    }

    fn prove(&mut self, nodes: u64) -> Result<(), Stopped> {
        let (mover, known) = (self.position.mover(), self.proofs.len());
        let share = |is_favourite| if is_favourite { nodes } else { nodes / UNDERDOG_PARTS };
        let best = self.ranking[0].result.score;
        if !best.is_win()
            && let Some(proof) = self.thread.prove(mover, share(best > Score::ZERO))
        {
            self.promote(proof);
        }
        // The latest proof of a move comes last, and so stands.
        let results = self.ranking.iter().chain(&self.proofs);
        let results: HashMap<_, _> = results.map(|it| (it.pv[0], it.result)).collect();
        let (mut index, mut open) = (0, 0);
        while open < self.wanted && index < self.moves.len() {
            let mv = self.moves[index];
            let result = results.get(&mv).copied();
            let mut score = result.map_or(best.unproven(), |result| result.score);
            if !result.is_some_and(SearchResult::is_proven) {
                let is_ahead = score > Score::ZERO;
                if is_ahead && self.wanted > 1 {
                    score = self.prove_move(mv, mover, share(true))?.unwrap_or(score);
                }
                if !score.is_win() {
                    score = self.prove_move(mv, mover.other(), share(!is_ahead))?.unwrap_or(score);
                }
            }
            open += usize::from(!score.is_loss());
            index += 1;
            if open == 0 && index == self.moves.len() && self.can_add_moves() {
                self.add_other_moves();
            }
        }
        let is_stale = |proof: &RootMove<_>| proof.result.score.is_loss() || self.wanted > 1;
        if self.proofs[known..].iter().any(is_stale) {
            // A lost move may hand the lead to any other, so only the search can rank them anew.
            self.deepen(self.depth)?;
        }
        Ok(())
    }

    /// Tries to prove that `winner` wins after a root move, with that move's part of `nodes`.
    fn prove_move(
        &mut self,
        mv: MoveOf<T>,
        winner: Player,
        nodes: u64,
    ) -> Result<Option<Score>, Stopped> {
        self.thread.context.counter.tick()?;
        let undo = self.thread.tree.make(mv);
        let proof = self.thread.prove(winner, nodes / self.wanted as u64);
        self.thread.tree.undo(mv, undo);
        Ok(proof.map(|proof| self.note_proof(mv, winner, proof).result.score))
    }
}
