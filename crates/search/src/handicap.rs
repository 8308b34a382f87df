//! Playing below full strength, by overlooking things.
//!
//! On some turns the player calculates: the main engine searches a few nodes, and misses only what
//! lies past them. On the others it plays by a short look ahead that overlooks moves.

use fastrand::Rng;

use crate::{Analysis, OnProgress, Playable, Request, SearchEngine, oversight};

/// In these first plies a calculated move is chosen at random among the best, so that games differ.
const OPENING_PLIES: usize = 8;
const OPENING_MOVES: usize = 3;
/// The drop in winning chances that makes an opening move e times less likely to be chosen.
const OPENING_TEMPERATURE: f64 = 0.015;

/// How much a player overlooks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handicap {
    /// The share of turns on which it calculates, 0 to 1.
    pub calculation: f64,
    /// The nodes that it then searches.
    pub nodes: u64,
    /// On the other turns, its chance of noticing its own most striking move, 0 to 1.
    pub attention: f64,
}

/// Skill, with the share of calculated turns, their nodes, and the attention of the others.
const CURVE: [(f64, [f64; 3]); 7] = [
    (0.0, [0.0, 100.0, 0.0]),
    (25.0, [0.0, 100.0, 0.7]),
    (40.0, [0.25, 100.0, 0.88]),
    (55.0, [0.6, 300.0, 0.96]),
    (70.0, [0.85, 2_000.0, 0.99]),
    (85.0, [0.96, 30_000.0, 1.0]),
    (100.0, [1.0, 1_000_000.0, 1.0]),
];

impl Handicap {
    /// The handicap of a skill from 0, which moves at random, to 100, which always calculates.
    pub fn of_skill(skill: f64) -> Self {
        let above = CURVE.iter().position(|&(it, _)| it > skill).unwrap_or(CURVE.len() - 1).max(1);
        let ((from, low), (to, high)) = (CURVE[above - 1], CURVE[above]);
        let part = ((skill - from) / (to - from)).clamp(0.0, 1.0);
        let between = |index: usize| low[index] + part * (high[index] - low[index]);
        let nodes = (low[1] * (high[1] / low[1]).powf(part)).round() as u64;
        Self { calculation: between(0), nodes, attention: between(2) }
    }
}

/// A turn of a player with a handicap.
pub struct HandicappedTurn<'a> {
    /// What it overlooks.
    pub handicap: Handicap,
    /// Decides what is overlooked on this turn.
    pub rng: &'a mut Rng,
}

impl HandicappedTurn<'_> {
    /// What the player makes of the position that `history` led to. Its move is the first line's.
    pub fn run<G: Playable>(
        self,
        engine: &mut SearchEngine,
        position: &G,
        history: &[G::Move],
        request: &Request,
        progress: OnProgress<'_, G::Move>,
    ) -> Analysis<G::Move> {
        let Handicap { calculation, nodes, attention } = self.handicap;
        if self.rng.f64() >= calculation {
            let last_move = history.last().copied();
            return oversight::run::<G::Classic>(position, last_move, request, attention, self.rng);
        }
        let mut limited = request.clone();
        limited.limits.nodes = Some(request.limits.nodes.map_or(nodes, |it| it.min(nodes)));
        let is_opening = history.len() < OPENING_PLIES;
        if is_opening {
            limited.lines = request.lines.max(OPENING_MOVES);
        }
        let mut analysis = engine.run(position, &limited, progress);
        if is_opening && analysis.verdict.outcome().is_none() {
            vary(&mut analysis, self.rng);
        }
        analysis.lines.truncate(request.lines.max(1));
        analysis
    }
}

/// Puts first one of the best lines, chosen at random by a softmax of their values.
fn vary<M>(analysis: &mut Analysis<M>, rng: &mut Rng) {
    // The largest of the scores plus Gumbel noise is a draw from their softmax.
    let noisy = analysis.lines.iter().take(OPENING_MOVES).map(|line| {
        let gumbel = -(-rng.f64().max(f64::MIN_POSITIVE).ln()).ln();
        line.verdict.win_chance() / OPENING_TEMPERATURE + gumbel
    });
    if let Some((chosen, _)) = noisy.enumerate().max_by(|one, other| one.1.total_cmp(&other.1)) {
        analysis.lines[..=chosen].rotate_right(1);
    }
}
