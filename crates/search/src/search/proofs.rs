//! Sharing the root's work with a tree's own prover, in games too wide for an exact solver.

use std::collections::HashMap;

use super::node::Searcher;
use super::root::{LEAST_PROOF_DEPTH, Ranked, Root};
use super::{Attempt, Coverage, Found, MoveOf, Proof, Tree};
use crate::busy::Company;
use crate::{Analysis, Score, Stopped};
use plyforge_game::{Game, Player};

/// The prover's nodes for every 16 of the search's, when a proof is asked for.
const SOLVING_SHARE: u64 = 128;
/// The same when a move is asked for.
const PLAYING_SHARE: u64 = 1;
/// The same when the search has seen a win or a loss that it cannot prove.
const FINISHING_SHARE: u64 = 16;
/// The side that the search thinks worse off gets one part in this many of the prover's nodes.
const UNDERDOG_PARTS: u64 = 8;
/// The fewest nodes worth a turn of the prover or of the search.
const LEAST_TURN_NODES: u64 = 256;

impl<T: Tree> Searcher<'_, T> {
    /// Gives the prover this many nodes in the position that the tree is at.
    pub fn attempt(&mut self, winner: Player, nodes: u64) -> Option<Proof<MoveOf<T>>> {
        self.meter.set_quota(Some(nodes.max(1)));
        let attempt =
            &mut Attempt { meter: &mut self.meter, table: self.table, company: Company::NONE };
        let proof = self.tree.prove(winner, attempt);
        self.meter.set_quota(None);
        proof
    }
}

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
            let nodes = self.searcher.meter.nodes();
            if self.depth < LEAST_PROOF_DEPTH {
                self.deepen(self.depth + 1)?;
            } else if self.is_proven() {
                break;
            } else {
                let share = match self.ranking[0].found.score.counts_plies() {
                    _ if is_solving => SOLVING_SHARE,
                    true => FINISHING_SHARE,
                    false => PLAYING_SHARE,
                };
                let owed = ((nodes - proving) * share / 16).saturating_sub(proving);
                if owed >= LEAST_TURN_NODES {
                    self.prove(owed)?;
                    proving += self.searcher.meter.nodes() - nodes;
                }
                if !self.is_proven() {
                    // One depth can cost many times all the others, and must not starve the prover.
                    let searching = self.searcher.meter.nodes() - proving;
                    let quota = is_solving.then_some(searching.max(LEAST_TURN_NODES));
                    self.searcher.meter.set_quota(quota);
                    let _ = self.deepen(self.depth + 1);
                    self.searcher.meter.set_quota(None);
                    self.searcher.meter.tick()?;
                }
            }
            report(self.analysis());
        }
        if self.is_proven() { self.shorten(last_depth) } else { Ok(()) }
    }

    /// Whether the position and every ranked move have a proven outcome.
    pub(super) fn is_proven(&self) -> bool {
        self.value().score.proof().is_some() && self.ranking.iter().all(|it| it.found.is_proven())
    }

    fn prove(&mut self, nodes: u64) -> Result<(), Stopped> {
        let (mover, known) = (self.position.mover(), self.proofs.len());
        let share = |is_favourite| if is_favourite { nodes } else { nodes / UNDERDOG_PARTS };
        let best = self.ranking[0].found.score;
        if !best.is_win()
            && let Some(proof) = self.searcher.attempt(mover, share(best > Score::ZERO))
        {
            self.promote(proof);
        }
        // The latest proof of a move comes last, and so stands.
        let results = self.ranking.iter().chain(&self.proofs);
        let results: HashMap<_, _> = results.map(|it| (it.pv[0], it.found)).collect();
        let (mut index, mut open) = (0, 0);
        while open < self.wanted && index < self.moves.len() {
            let mv = self.moves[index];
            let found = results.get(&mv).copied();
            let mut score = found.map_or(best.unproven(), |found| found.score);
            if !found.is_some_and(Found::is_proven) {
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
        let is_stale = |proof: &Ranked<_>| proof.found.score.is_loss() || self.wanted > 1;
        if self.proofs[known..].iter().any(is_stale) {
            // A lost move may hand the lead to any other, so only the search can rank them anew.
            self.deepen(self.depth)?;
        }
        Ok(())
    }

    /// Whether there are legal moves that are not yet listed, and few enough to list.
    pub(super) fn can_add_moves(&self) -> bool {
        self.coverage == Coverage::Partial && !self.position.has_countless_moves()
    }

    /// Tries to prove that `winner` wins after a root move, with that move's part of `nodes`.
    fn prove_move(
        &mut self,
        mv: MoveOf<T>,
        winner: Player,
        nodes: u64,
    ) -> Result<Option<Score>, Stopped> {
        self.searcher.meter.tick()?;
        let undo = self.searcher.tree.make(mv);
        let proof = self.searcher.attempt(winner, nodes / self.wanted as u64);
        self.searcher.tree.undo(mv, undo);
        Ok(proof.map(|proof| self.note_proof(mv, winner, proof).found.score))
    }

    /// Keeps the proof that `winner` wins after a root move.
    pub(super) fn note_proof(
        &mut self,
        mv: MoveOf<T>,
        winner: Player,
        Proof { plies, mut line }: Proof<MoveOf<T>>,
    ) -> &Ranked<MoveOf<T>> {
        let win = Score::win_in(plies + 1);
        let score = if winner == self.position.mover() { win } else { -win };
        line.insert(0, mv);
        self.proofs.push_mut(Ranked { found: Found::inexact(score), pv: line })
    }

    /// The latest that has been proven of a root move.
    pub(super) fn proof_of(&self, mv: MoveOf<T>) -> Option<&Ranked<MoveOf<T>>> {
        self.proofs.iter().rfind(|proof| proof.pv[0] == mv)
    }
}
