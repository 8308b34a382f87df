//! Learning the solver's move ordering by temporal differences, without solving anything.
//!
//! A critic guesses whether a test passes and how many nodes it takes. Its guesses for the moves of
//! a position give their best order (by chance of success over cost), and from that a better guess
//! for the position itself. The policy learns the order and the critic the guess, along random
//! paths through the trees that the solver would search.

use std::path::PathBuf;

use anyhow::Result;
use plyforge_connect4::training::{Choice, Glance, Position};
use plyforge_game::dispatch;
use plyforge_game::simd::Isa;

use super::model::{Model, Outlook, softmax};
use super::write_whole;

/// The size of the first steps, which falls evenly to 0.
const LEARNING_RATE: f32 = 0.005;
/// What a move costs for each one searched before it, which leaves some of its lines in the table.
const LATER_MOVE: f32 = 0.8;
/// How much more a move's chance counts than its cost, since the critic is surer of itself than it
/// should be.
const CAUTION: f32 = 4.0;
/// How strongly the policy is taught to prefer the move of greater merit.
const SHARPNESS: f32 = 1.5;
/// The share of the search that even a move that is never reached is taken to have.
const EXPLORATION: f32 = 0.03;
/// How far what a path finds replaces the guess at the move taken: the λ of TD(λ).
const TRACE: f32 = 0.7;
/// A position that is decided at a glance, as a share of a whole node.
const PLAIN_NODE: f32 = 0.3;
/// A position seen in the search for a win in five, as a share of a whole node.
const SHALLOW_NODE: f32 = 0.15;
/// No move is taken to have less chance than this.
const LEAST_CHANCE: f32 = 1e-4;
const REPORTS: u64 = 5;

#[derive(clap::Args)]
pub struct Args {
    /// Where the weights go
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many million positions to learn from
    #[arg(long, default_value_t = 24, value_name = "N")]
    millions: u32,
    /// Chooses the first weights and the paths
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// A position on a path.
struct Step {
    choice: Choice,
    /// For each safe column, the mover's chance with it and its cost.
    moves: [Option<Outlook>; 7],
    /// The column that the path takes.
    taken: usize,
}

/// What searching a position's moves in their best order comes to.
struct Plan {
    outlook: Outlook,
    /// How good each column is to try first.
    merits: [f32; 7],
    /// The nodes expected under each column.
    nodes: [f32; 7],
}

#[inline(always)]
fn plan(moves: &[Option<Outlook>; 7]) -> Plan {
    let merit = |it: Outlook| CAUTION * it.chance.max(LEAST_CHANCE).ln() - it.cost;
    let merits = moves.map(|it| it.map_or(f32::NEG_INFINITY, merit));
    let mut order = [0, 1, 2, 3, 4, 5, 6];
    order.sort_unstable_by(|&one, &other| merits[other].total_cmp(&merits[one]));
    let (mut nodes, mut chance, mut weight) = ([0.0; 7], 0.0_f32, 1.0);
    for column in order {
        let Some(outlook) = moves[column] else { continue };
        nodes[column] = weight * (1.0 - chance) * outlook.cost.exp();
        // The moves stand or fall together, so the chances are not independent.
        chance = chance.max(outlook.chance);
        weight *= LATER_MOVE;
    }
    Plan { outlook: Outlook { chance, cost: nodes.iter().sum::<f32>().ln_1p() }, merits, nodes }
}

/// The outlook of `next` as the mover of `choice` sees it.
#[inline(always)]
fn seen_from(choice: &Choice, next: &Choice, outlook: Outlook) -> Outlook {
    let is_same_mover = (next.position.ply() - choice.position.ply()).is_multiple_of(2);
    Outlook { chance: if is_same_mover { outlook.chance } else { 1.0 - outlook.chance }, ..outlook }
}

struct Student {
    model: Model,
    rng: fastrand::Rng,
    path: Vec<Step>,
}

impl Student {
    /// A random early position and a threshold, most often one near a draw.
    #[inline(always)]
    fn pick(&mut self) -> Option<Choice> {
        let mut position = Position::start();
        for _ in 0..self.rng.usize(..=12) {
            let skipped = self.rng.usize(..position.safe_moves().count().max(1));
            position = position.after(position.safe_moves().nth(skipped)?);
        }
        let size = 1 + (self.rng.f32().powi(3) * 15.0) as i32;
        match position.glance(if self.rng.bool() { size } else { 1 - size }) {
            Glance::Open(choice) => Some(choice),
            Glance::Decided { .. } => None,
        }
    }

    /// Walks from `choice` until the test is decided, likeliest where the search spends most.
    #[inline(always)]
    fn walk(&mut self, mut choice: Choice) {
        loop {
            let (mut moves, mut nexts) = ([None; 7], [None; 7]);
            for column in choice.position.safe_moves() {
                moves[column] =
                    Some(match choice.position.after(column).glance(1 - choice.threshold) {
                        Glance::Decided { passes, seen } => Outlook {
                            chance: f32::from(u8::from(!passes)),
                            cost: (PLAIN_NODE + SHALLOW_NODE * seen as f32).ln(),
                        },
                        Glance::Open(next) => {
                            nexts[column] = Some(next);
                            seen_from(&choice, &next, self.model.outlook(&next))
                        }
                    });
            }
            let nodes = plan(&moves).nodes;
            let floor = EXPLORATION * nodes.iter().sum::<f32>();
            let weights =
                std::array::from_fn(|at| if moves[at].is_some() { nodes[at] + floor } else { 0.0 });
            let taken = self.draw(weights);
            self.path.push(Step { choice, moves, taken });
            let Some(next) = nexts[taken] else { return };
            choice = next;
        }
    }

    #[inline(always)]
    fn draw(&mut self, weights: [f32; 7]) -> usize {
        let mut left = self.rng.f32() * weights.iter().sum::<f32>();
        let is_drawn = |weight: &f32| {
            left -= weight;
            left < 0.0
        };
        weights.iter().position(is_drawn).unwrap_or(0)
    }

    /// Learns from the path, last step first, so that each gains from what the next has found.
    #[inline(always)]
    fn learn(&mut self, rate: f32, errors: &mut [f64; 2]) {
        let mut later: Option<(Choice, Outlook)> = None;
        while let Some(Step { choice, mut moves, taken }) = self.path.pop() {
            if let (Some((next, found)), Some(guess)) = (later, &mut moves[taken]) {
                let found = seen_from(&choice, &next, found);
                guess.chance += TRACE * (found.chance - guess.chance);
                guess.cost += TRACE * (found.cost - guess.cost);
            }
            let Plan { outlook, merits, .. } = plan(&moves);
            let shares = softmax(merits.map(|merit| SHARPNESS * merit));
            let missed = self.model.learn(&choice, outlook, shares, rate);
            (0..2).for_each(|at| errors[at] += f64::from(missed[at]));
            later = Some((choice, outlook));
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(args.seed);
    let mut student = Student { model: Model::random(&mut rng), rng, path: Vec::new() };
    let (total, mut steps) = (u64::from(args.millions) * 1_000_000, 0);
    for report in 1..=REPORTS {
        let (mut errors, before) = ([0.0; 2], steps);
        dispatch!(isa => isa.enter(#[inline(always)] || {
            while steps < total * report / REPORTS {
                let Some(choice) = student.pick() else { continue };
                student.walk(choice);
                let rate = LEARNING_RATE * (1.0 - steps as f32 / total as f32);
                steps += student.path.len() as u64;
                student.learn(rate, &mut errors);
            }
        }));
        let [chance, cost] = errors.map(|sum| (sum / (steps - before).max(1) as f64).sqrt());
        println!("{steps} positions: errors of {chance:.3} in chance and {cost:.3} in log nodes");
        write_whole(&args.out, &student.model.to_bytes())?;
    }
    Ok(())
}
