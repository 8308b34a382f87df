//! Self-play from balanced random openings, labelled by temporal differences (Watkins's Q(λ)).

use std::sync::Arc;

use fastrand::Rng;
use plyforge_game::Game;
use plyforge_game::text::Options;
use plyforge_game::view::Cell;
use plyforge_lines::engine::eval::network::{Network, ODDS_SCALE};
use plyforge_lines::engine::training::SelfPlaySearch;
use plyforge_lines::rules::grid::distance;
use plyforge_search::{Goal, Request, Score, SearchContext, SearchEngine};

use super::curriculum::Curriculum;
use super::sample::Sample;
use crate::learning::draw;

/// The nodes after which a move's search begins no new depth, at the start and the end of a run.
const NODES: [f32; 2] = [30.0, 300.0];
const HASH_BYTES: usize = 1 << 20;
/// Most games are broken off after this many plies, as a long game teaches no more than a new one.
const USUAL_PLIES: usize = 50;
/// The part of the games that are played out.
const PLAYED_OUT: f32 = 0.1;
/// The most random stones in an opening.
const OPENING_STONES: u32 = 8;
/// An opening's last move is the most balanced of this many random ones.
const BALANCING_TRIES: usize = 12;
/// The part of the moves that are sampled from the policy, for the player who is behind and for the
/// one who is ahead. A mistake of the leader's keeps the game instructive.
const EXPLORATION: [f32; 2] = [0.03, 0.15];
/// How much of a label comes from the next position's label, and not from the search.
const LAMBDA: f32 = 0.65;

pub fn play<S: Curriculum>(
    network: &Arc<Network>,
    games: u32,
    done: f32,
    rng: &mut Rng,
) -> Vec<Sample> {
    let mut engine = SearchEngine::new(HASH_BYTES, 1).expect("a megabyte can be had");
    let odds: Vec<u32> = S::VARIANTS.iter().map(|&(_, _, odds)| odds).collect();
    let nodes = (NODES[0] + (NODES[1] - NODES[0]) * done) as u64;
    let mut samples = Vec::new();
    for _ in 0..games {
        let (keys, side, _) = S::VARIANTS[draw(&odds, rng)];
        let (position, _) = Options::apply::<S::Game>(keys).expect("the keys are valid");
        let search = SelfPlaySearch::new(&position, network.clone());
        let mut game = SelfPlayGame::<S> { position, search, side, rng };
        game.play_opening();
        engine.forget();
        samples.extend(engine.with_task(&Request::new(Goal::BestMove), |task| {
            task.alone(|context| game.play_out(context, nodes))
        }));
    }
    samples
}

fn chance(score: Score) -> f32 {
    1.0 / (1.0 + (-score.get() as f32 / ODDS_SCALE).clamp(-20.0, 20.0).exp())
}

struct SelfPlayGame<'a, S: Curriculum> {
    position: S::Game,
    search: SelfPlaySearch<S::Board>,
    side: i32,
    rng: &'a mut Rng,
}

impl<S: Curriculum> SelfPlayGame<'_, S> {
    fn play(&mut self, cell: Cell) {
        self.position.make(cell);
        self.search.play(cell);
    }

    fn play_opening(&mut self) {
        let margin = if self.rng.f32() < S::OFF_CENTRE { 1 } else { self.side / 2 - 1 };
        let [x, y] = [(); 2].map(|()| self.rng.i32(margin..self.side - margin));
        let stones = self.rng.u32(1..=OPENING_STONES);
        let radius = self.rng.u32(2..=4);
        for left in (0..=stones).rev() {
            let mut near = self.position.moves();
            near.retain(|&cell| distance(cell, Cell { x, y }) <= radius);
            let tries = self.rng.choose_multiple(near, if left == 0 { BALANCING_TRIES } else { 1 });
            let balanced = tries.into_iter().min_by_key(|&it| self.search.eval_after(it).abs());
            balanced.into_iter().for_each(|cell| self.play(cell));
        }
    }

    fn play_out(&mut self, context: &mut SearchContext<'_>, nodes: u64) -> Vec<Sample> {
        // Each with its sample, its searched value, and whether the best move was played.
        let mut turns = Vec::new();
        let most = if self.rng.f32() < PLAYED_OUT { usize::MAX } else { USUAL_PLIES };
        while turns.len() < most && self.search.terminal_score().is_none() {
            let candidates = self.search.candidates();
            if let [(only, _)] = candidates[..] {
                self.play(only);
                turns.push(None);
                continue;
            }
            let Some((score, best)) = self.search.best_move(context, nodes) else { break };
            let (turn, search) =
                ((self.position.mover(), self.search.extra_inputs()), &self.search);
            let cells = candidates.iter().map(|&(cell, _)| cell);
            let sample = Sample::new(self.side, turn, |cell| search.at(cell), cells, best);
            let is_ahead = score > Score::ZERO;
            let explores =
                !score.counts_plies() && self.rng.f32() < EXPLORATION[usize::from(is_ahead)];
            let chosen = if explores { self.draw_move(&candidates) } else { best };
            turns.push(Some((sample, chance(score), chosen == best && !score.counts_plies())));
            self.play(chosen);
        }
        let mut label = self.search.terminal_score().map(chance);
        let mut samples = Vec::new();
        for turn in turns.into_iter().rev() {
            label = label.map(|later| 1.0 - later);
            if let Some((mut sample, searched, looks_ahead)) = turn {
                let later = label.filter(|_| looks_ahead).unwrap_or(searched);
                sample.value = searched + LAMBDA * (later - searched);
                label = Some(sample.value);
                samples.push(sample);
            }
        }
        samples
    }

    /// Samples from the policy at a temperature above 1, as the search must evaluate unlikely moves
    /// too.
    fn draw_move(&mut self, candidates: &[(Cell, f32)]) -> Cell {
        let odds: Vec<u32> =
            candidates.iter().map(|(_, it)| 1 + (it.powf(0.7) * 1e4) as u32).collect();
        candidates[draw(&odds, self.rng)].0
    }
}
