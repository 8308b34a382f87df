//! The root of the search: ranking its moves, depth after depth.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::node::Searcher;
use super::{Coverage, Found, MoveOf, Tree, Window};
use crate::analysis::verdict_of_score;
use crate::{Analysis, Line, Score, Stopped};
use plyforge_game::Game;

/// A win or loss is searched this much deeper than where it was first proven, for a shorter one.
const EXTRA_PROOF_DEPTH: u32 = 2;
/// The depth at which no win in three plies can be missed.
pub(super) const LEAST_PROOF_DEPTH: u32 = 3;

/// A root move with its value and line.
#[derive(Clone)]
pub(super) struct Ranked<M> {
    pub found: Found,
    pub pv: Vec<M>,
}

pub(super) struct Root<'a, T: Tree> {
    pub position: &'a T::Game,
    pub searcher: Searcher<'a, T>,
    /// All the moves searched, the most promising first.
    pub moves: Vec<MoveOf<T>>,
    pub coverage: Coverage,
    pub wanted: usize,
    /// The best `wanted` moves, best first.
    pub ranking: Vec<Ranked<MoveOf<T>>>,
    /// Whether the other moves were shown beyond doubt to be no better.
    pub rest_certain: bool,
    pub depth: u32,
    /// The depth from which every ranked move has been proven.
    proven_since: Option<u32>,
    /// The moves that the tree's prover has shown to win or lose.
    pub proofs: Vec<Ranked<MoveOf<T>>>,
}

impl<'a, T: Tree> Root<'a, T> {
    /// Ranks the moves at a glance, so that there is an answer however soon the search is stopped.
    pub fn new(position: &'a T::Game, mut searcher: Searcher<'a, T>, wanted: usize) -> Self {
        let mut candidates = Vec::new();
        let coverage = searcher.tree.candidates(&mut candidates);
        candidates.sort_by_key(|candidate| Reverse(candidate.priority));
        let mut root = Self {
            position,
            searcher,
            moves: candidates.iter().map(|candidate| candidate.mv).collect(),
            coverage,
            wanted,
            ranking: Vec::new(),
            rest_certain: false,
            depth: 0,
            proven_since: None,
            proofs: Vec::new(),
        };
        if wanted > 1 && (coverage == Coverage::Complete || wanted > root.moves.len()) {
            root.add_other_moves();
        }
        root.wanted = wanted.clamp(1, root.moves.len());
        root.rank_at_a_glance();
        root
    }

    pub fn add_other_moves(&mut self) {
        let listed: HashSet<_> = self.moves.iter().copied().collect();
        self.moves.extend(self.position.moves().into_iter().filter(|mv| !listed.contains(mv)));
        if !self.position.has_countless_moves() {
            self.coverage = Coverage::Complete;
        }
    }

    fn rank_at_a_glance(&mut self) {
        let tree = &mut self.searcher.tree;
        let mover = tree.mover();
        let guess = Found { score: tree.evaluate().unproven(), certain: false };
        let mut ranking = Vec::with_capacity(self.moves.len());
        for &mv in &self.moves {
            let undo = tree.make(mv);
            let found = tree.decided().map_or(guess, |score| {
                let score = if tree.mover() == mover { score } else { -score };
                Found { score: score.delayed(1), certain: true }
            });
            tree.undo(mv, undo);
            ranking.push(Ranked { found, pv: vec![mv] });
        }
        ranking.sort_by_key(|ranked| Reverse(ranked.found.score));
        self.moves = ranking.iter().map(|ranked| ranked.pv[0]).collect();
        self.rest_certain = ranking.iter().all(|ranked| ranked.found.certain);
        ranking.truncate(self.wanted);
        self.ranking = ranking;
    }

    /// Searches all moves to `depth`. If stopped, keeps what is safe to keep of the attempt.
    pub fn deepen(&mut self, depth: u32) -> Result<(), Stopped> {
        let mut ranking = Vec::new();
        let finished = self.rank(depth, &mut ranking);
        // Moves not yet tried may be better than a loss, and a proof already in hand stays.
        let is_usable = ranking.len() == self.wanted
            && !ranking[0].found.score.counts_as_loss()
            && (ranking[0].found.score >= self.ranking[0].found.score
                || !self.ranking[0].found.score.is_win());
        if finished.is_ok() || is_usable {
            let ranked: HashSet<_> = ranking.iter().map(|ranked| ranked.pv[0]).collect();
            self.moves.retain(|mv| !ranked.contains(mv));
            self.moves.splice(..0, ranking.iter().map(|ranked| ranked.pv[0]));
            self.ranking = ranking;
            self.rest_certain = finished == Ok(true);
        }
        finished?;
        self.depth = depth;
        self.proven_since = if self.ranking.iter().all(|ranked| ranked.found.is_proven()) {
            self.proven_since.or(Some(depth))
        } else {
            None
        };
        self.searcher.meter.share();
        Ok(())
    }

    /// Fills `ranking`, and says whether every result on the way was certain. How long a lost move
    /// lasts matters only if all are lost.
    fn rank(&mut self, depth: u32, ranking: &mut Vec<Ranked<MoveOf<T>>>) -> Result<bool, Stopped> {
        let (mut certain, mut lengths_certain) = (true, true);
        let (mut index, mut waiting) = (0, Vec::new());
        while let Some(mv) = self.moves.get(index).copied().or_else(|| waiting.pop()) {
            let bar = ranking.get(self.wanted - 1).map(|last| last.found.score);
            if index < self.moves.len() {
                index += 1;
                if bar.is_some() && self.searcher.is_busy_with(mv) {
                    waiting.insert(0, mv);
                    continue;
                }
            }
            let ranked = self.rate(mv, depth, bar)?;
            let found = ranked.found;
            certain &= found.certain || found.score.is_loss();
            lengths_certain &= found.certain;
            if bar.is_none_or(|bar| found.score > bar) {
                let place = ranking.partition_point(|ranked| ranked.found.score >= found.score);
                ranking.insert(place, ranked);
                ranking.truncate(self.wanted);
            }
            let is_last = index == self.moves.len() && waiting.is_empty();
            // When every likely move loses, only the unlikely ones can save the game or prove it lost.
            if is_last && self.can_add_moves() && ranking[0].found.score.is_loss() {
                self.add_other_moves();
            }
        }
        Ok(if ranking[0].found.score.is_loss() { lengths_certain } else { certain })
    }

    /// The value and line of a move if it is above `bar`, else a bound.
    fn rate(
        &mut self,
        mv: MoveOf<T>,
        depth: u32,
        bar: Option<Score>,
    ) -> Result<Ranked<MoveOf<T>>, Stopped> {
        let proof = self.proof_of(mv).cloned();
        let is_lost = proof.as_ref().is_some_and(|proof| proof.found.score.is_loss());
        let below = if is_lost { depth.min(LEAST_PROOF_DEPTH) } else { depth } as i32 - 1;
        let window = Window { alpha: bar.unwrap_or(Window::FULL.alpha), ..Window::FULL };
        let probe = bar.map(|bar| self.searcher.try_root_move(mv, below, Window::just_above(bar)));
        let found = match probe.transpose()? {
            Some(found) if found.score <= window.alpha => found,
            _ => self.searcher.try_root_move(mv, below, window)?,
        };
        // The search overrules a proof only with one at least as short.
        let stands = |proof: &Ranked<_>| match is_lost {
            true => proof.found.score < found.score,
            false => proof.found.score > found.score,
        };
        Ok(proof
            .filter(stands)
            .unwrap_or_else(|| Ranked { found, pv: self.searcher.line_after(mv) }))
    }

    /// What is known of the position itself.
    pub fn value(&self) -> Found {
        let Found { score, certain } = self.ranking[0].found;
        match self.coverage {
            Coverage::Partial if score.is_loss() => {
                Found { score: score.unproven(), certain: false }
            }
            _ if score == Score::win_in(1) => Found { score, certain: true },
            coverage => Found {
                score,
                certain: certain && self.rest_certain && coverage == Coverage::Complete,
            },
        }
    }

    /// Whether a deeper search has nothing to add.
    pub fn is_settled(&self) -> bool {
        let Some(since) = self.proven_since else { return false };
        let value = self.value();
        if value.certain && self.ranking.iter().all(|ranked| ranked.found.certain) {
            return true;
        }
        let lengths = self.ranking.iter().filter_map(|ranked| ranked.found.score.proof());
        let longest = lengths.map(|(_, plies)| plies).max().unwrap_or(0);
        (value.certain || value.score.proof().is_some())
            && self.depth >= longest.min(since + EXTRA_PROOF_DEPTH).max(LEAST_PROOF_DEPTH)
    }

    pub fn analysis(&self) -> Analysis<MoveOf<T>> {
        let verdict = |found: Found| verdict_of_score(self.position, found.score, found.certain);
        let line = |ranked: &Ranked<_>| Line::new(verdict(ranked.found), ranked.pv.clone());
        Analysis::new(verdict(self.value()), self.ranking.iter().map(line).collect(), self.depth)
    }
}
