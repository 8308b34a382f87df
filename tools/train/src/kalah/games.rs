//! Self-play under all the rule sets, labelled by temporal differences (Watkins's Q(λ)).

use std::sync::OnceLock;

use fastrand::Rng;
use plyforge_game::Game;
use plyforge_game::text::Options;
use plyforge_kalah::Kalah;
use plyforge_kalah::training::{Evaluator, Inputs, Networks, lead};
use plyforge_search::{Score, Valued};

use super::sample::Sample;
use crate::learning::draw;

/// Each variant, and how often it is drawn.
const VARIANTS: [(&str, u32); 4] =
    [("capture=standard", 11), ("capture=empty", 5), ("capture=none", 1), ("sowing=avalanche", 3)];
/// How often each count of pits is drawn. A wide game is many times the work of a narrow one.
const WIDTHS: [u32; 12] = [1, 1, 2, 4, 12, 70, 2, 4, 1, 2, 1, 3];
/// How often each count of stones a pit is drawn, on boards of up to six pits. Wider ones draw evenly.
const STONES: [u32; 12] = [1, 1, 3, 8, 6, 8, 2, 2, 1, 1, 1, 1];
/// The plies that a move is chosen by.
const PLIES: u32 = 2;
/// The part of the moves that are made at random. The solver has to answer bad moves too.
const EXPLORATION: f32 = 0.12;
/// How much of a label comes from the next position's label, and not from the search.
const LAMBDA: f32 = 0.7;

/// The networks as they play.
pub struct KalahActor {
    pub networks: Networks,
    evaluators: [[OnceLock<Evaluator>; VARIANTS.len()]; WIDTHS.len()],
}

impl KalahActor {
    pub fn new(networks: Networks) -> Self {
        Self { networks, evaluators: Default::default() }
    }

    /// Plays one game under rules drawn at random, and appends a sample for each position.
    pub fn play(&self, samples: &mut Vec<Sample>, rng: &mut Rng) {
        let (width, variant) = (draw(&WIDTHS, rng), draw(&VARIANTS.map(|(_, odds)| odds), rng));
        let stones = if width < 6 { draw(&STONES, rng) } else { rng.usize(..STONES.len()) };
        let keys = format!("pits={},stones={},{}", width + 1, stones + 1, VARIANTS[variant].0);
        let (mut position, _) = Options::apply::<Kalah>(&keys).expect("the keys are valid");
        let evaluator = self.evaluators[width][variant]
            .get_or_init(|| Evaluator::with(&self.networks, &position));

        let (mut turns, mut moves) = (Vec::new(), Vec::new());
        while position.result().is_none() {
            let (margin, best) =
                search(evaluator, &position, PLIES, [-i32::MAX, i32::MAX], &mut moves);
            let chosen = match rng.f32() < EXPLORATION {
                true => rng.choice(position.moves()).unwrap_or(best),
                false => best,
            };
            turns.push((
                position.make(chosen),
                margin as f32 / Score::PER_UNIT as f32,
                chosen == best,
            ));
        }

        let (mut label, mut mover) = (position.final_value() as f32, position.mover());
        for (position, searched, was_best) in turns.into_iter().rev() {
            let later = if position.mover() == mover { label } else { -label };
            label = if was_best { searched + LAMBDA * (later - searched) } else { searched };
            mover = position.mover();
            samples.push(Sample::new(Inputs::of(&position), label - lead(&position) as f32));
        }
    }
}

/// The mover's margin in hundredths, and the best pit, by alpha-beta. `moves` is a stack.
fn search(
    evaluator: &Evaluator,
    position: &Kalah,
    plies: u32,
    [alpha, beta]: [i32; 2],
    moves: &mut Vec<u8>,
) -> (i32, u8) {
    if position.result().is_some() {
        return (position.final_value() * Score::PER_UNIT, 0);
    } else if plies == 0 {
        return (evaluator.margin(position), 0);
    }
    let (first, mut best) = (moves.len(), (-i32::MAX, 0));
    position.legal_moves(moves);
    for at in (first..moves.len()).rev() {
        let (pit, alpha) = (moves[at], alpha.max(best.0));
        let child = position.after(pit);
        let margin = match child.mover() == position.mover() {
            true => search(evaluator, &child, plies - 1, [alpha, beta], moves).0,
            false => -search(evaluator, &child, plies - 1, [-beta, -alpha], moves).0,
        };
        if margin > best.0 {
            best = (margin, pit);
        }
        if margin >= beta {
            break;
        }
    }
    moves.truncate(first);
    best
}
