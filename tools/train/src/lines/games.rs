//! Self-play from balanced random openings, labelled by temporal differences (Watkins's Q(λ)).

use std::marker::PhantomData;
use std::sync::Arc;

use fastrand::Rng;
use plyforge_game::Game;
use plyforge_game::text::Options;
use plyforge_game::view::Cell;
use plyforge_lines::engine::eval::network::{Network, ODDS_SCALE};
use plyforge_lines::engine::tactics::Tactics;
use plyforge_lines::engine::training::SelfPlaySearch;
use plyforge_lines::rules::grid::distance;
use plyforge_search::{Goal, Request, Score, SearchContext, SearchEngine};

use super::curriculum::Curriculum;
use super::sample::Sample;
use crate::gate::Gated;
use crate::learning::{SelfPlayGame, SelfPlayPly, TrainingStage, draw};

/// The nodes after which a move's search begins no new depth, at the start and the end of a run.
const NODES: [f32; 2] = [30.0, 500.0];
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
/// The label of a sure win. That of a sure loss is 0.
const WON: f32 = i16::MAX as f32;

pub fn play<S: Curriculum>(
    network: &Arc<Network>,
    games: u32,
    stage: TrainingStage,
    rng: &mut Rng,
) -> Vec<SelfPlayGame> {
    let mut engine = SearchEngine::new(HASH_BYTES, 1).expect("a megabyte can be had");
    let nodes = stage.nodes.unwrap_or((NODES[0] + (NODES[1] - NODES[0]) * stage.done) as u64);
    let play_one = |_| {
        let mut game = GameUnderway::<S>::with_opening(network, rng);
        engine.forget();
        engine.with_task(&Request::new(Goal::BestMove), |task| {
            task.alone(|context| game.play_out(context, nodes, rng));
        });
        game.record
    };
    (0..games).map(play_one).collect()
}

/// The labelled positions of a game.
pub fn samples<S: Curriculum>(network: &Arc<Network>, record: &SelfPlayGame) -> Vec<Sample> {
    let mut game = GameUnderway::<S>::new(network, record.variant);
    let sample = |ply: &SelfPlayPly| {
        let sample = ply.label.map(|label| {
            let (candidates, search) = (game.search.candidates(), &game.search);
            let turn = (game.position.mover(), search.extra_inputs());
            let cells = candidates.into_iter().map(|(cell, _)| cell);
            let mut sample =
                Sample::new(game.side, turn, |it| search.at(it), cells, cell_of(ply.best));
            sample.value = f32::from(label) / WON;
            sample
        });
        game.play(cell_of(ply.played));
        sample
    };
    record.plies.iter().filter_map(sample).collect()
}

/// Games under the rules of a curriculum.
pub struct OpeningsOf<S>(PhantomData<S>);

impl<S: Curriculum> Gated for OpeningsOf<S> {
    type Game = S::Game;
    const GATE_NODES: u64 = 4_000;

    fn random_opening(rng: &mut Rng) -> S::Game {
        GameUnderway::<S>::with_opening(&S::Board::embedded_network(), rng).position
    }
}

fn code_of(cell: Cell) -> u16 {
    u16::from_le_bytes([cell.x as u8, cell.y as u8])
}

fn cell_of(code: u16) -> Cell {
    let [x, y] = code.to_le_bytes().map(i32::from);
    Cell { x, y }
}

fn chance(score: Score) -> f32 {
    1.0 / (1.0 + (-score.get() as f32 / ODDS_SCALE).clamp(-20.0, 20.0).exp())
}

struct GameUnderway<S: Curriculum> {
    position: S::Game,
    search: SelfPlaySearch<S::Board>,
    side: i32,
    record: SelfPlayGame,
}

impl<S: Curriculum> GameUnderway<S> {
    fn new(network: &Arc<Network>, variant: u16) -> Self {
        let (keys, side, _) = S::VARIANTS[usize::from(variant)];
        let (position, _) = Options::apply::<S::Game>(keys).expect("the keys are valid");
        let search = SelfPlaySearch::new(&position, network.clone());
        Self { position, search, side, record: SelfPlayGame { variant, plies: Vec::new() } }
    }

    /// A game under random rules, after a few random moves of which the last is balanced.
    fn with_opening(network: &Arc<Network>, rng: &mut Rng) -> Self {
        let odds: Vec<u32> = S::VARIANTS.iter().map(|&(_, _, odds)| odds).collect();
        let mut game = Self::new(network, draw(&odds, rng) as u16);
        let margin = if rng.f32() < S::OFF_CENTRE { 1 } else { game.side / 2 - 1 };
        let [x, y] = [(); 2].map(|()| rng.i32(margin..game.side - margin));
        let (stones, radius) = (rng.u32(1..=OPENING_STONES), rng.u32(2..=4));
        for left in (0..=stones).rev() {
            let mut near = game.position.moves();
            near.retain(|&cell| distance(cell, Cell { x, y }) <= radius);
            let tries = rng.choose_multiple(near, if left == 0 { BALANCING_TRIES } else { 1 });
            let balanced = tries.into_iter().min_by_key(|&it| game.search.eval_after(it).abs());
            balanced.into_iter().for_each(|cell| game.play(cell));
        }
        game
    }

    fn play(&mut self, cell: Cell) {
        self.position.make(cell);
        self.search.play(cell);
        let code = code_of(cell);
        self.record.plies.push(SelfPlayPly { played: code, best: code, label: None });
    }

    fn play_out(&mut self, context: &mut SearchContext<'_>, nodes: u64, rng: &mut Rng) {
        // For each ply that was searched, its score, its best move and whether it is learned from.
        let mut turns = Vec::new();
        let most = if rng.f32() < PLAYED_OUT { usize::MAX } else { USUAL_PLIES };
        while turns.len() < most && self.search.terminal_score().is_none() {
            let candidates = self.search.candidates();
            if let [(only, _)] = candidates[..] {
                self.play(only);
                turns.push(None);
                continue;
            }
            let Some((score, best)) = self.search.best_move(context, nodes) else { break };
            let is_ahead = score > Score::ZERO;
            let explores = !score.counts_plies() && rng.f32() < EXPLORATION[usize::from(is_ahead)];
            // A search finds a VCF by itself, and needs the network's value only where there is none.
            let is_learned = !(score.is_win() && self.search.wins_by_fours());
            self.play(if explores { draw_move(&candidates, rng) } else { best });
            turns.push(Some((score, code_of(best), is_learned)));
        }
        let mut label = self.search.terminal_score().map(chance);
        for (turn, ply) in turns.into_iter().rev().zip(self.record.plies.iter_mut().rev()) {
            label = label.map(|later| 1.0 - later);
            if let Some((score, best, is_learned)) = turn {
                let (searched, looks_ahead) =
                    (chance(score), ply.played == best && !score.counts_plies());
                let later = label.filter(|_| looks_ahead).unwrap_or(searched);
                let value = searched + LAMBDA * (later - searched);
                (label, ply.best, ply.label) =
                    (Some(value), best, is_learned.then_some((value * WON).round() as i16));
            }
        }
    }
}

/// Samples from the policy at a temperature above 1, as the search must evaluate unlikely moves too.
fn draw_move(candidates: &[(Cell, f32)], rng: &mut Rng) -> Cell {
    let odds: Vec<u32> = candidates.iter().map(|(_, it)| 1 + (it.powf(0.7) * 1e4) as u32).collect();
    candidates[draw(&odds, rng)].0
}
