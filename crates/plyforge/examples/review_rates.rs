//! Measures how often a review marks a perfect game, and how often it finds a planted losing move.
//!
//! ```sh
//! cargo run --release -p plyforge --example review_rates -- [GAMES [NAME [NODES]]]
//! ```
//!
//! The seed is fixed and all limits are in nodes, so every machine prints the same figures.

use std::error::Error;

use fastrand::Rng;
use plyforge::record::Record;
use plyforge::review::Review;
use plyforge::{
    Analysis, Engine, EngineOptions, Game, Goal, Limits, Outcome, Position, Request, Stop,
};

/// A game, the random plies that lead to each start, and the review's nodes for a move.
const CASES: [(&str, usize, u64); 5] = [
    ("connect4", 12, 50_000),
    ("kalah:stones=4", 26, 50_000),
    ("reversi", 42, 200_000),
    ("gomoku", 4, 3_000),
    ("pente", 4, 3_000),
];
/// Without an exact solver: the nodes of a move on the way to a win, and of a proof.
const PLAYING_NODES: u64 = 300;
const PROVING_NODES: u64 = 6_000;
/// How many moves of one game are tried for a loss to plant.
const PLANTING_TRIES: usize = 8;

struct Experiment {
    engine: Engine,
    rng: Rng,
}

impl Experiment {
    fn run(&mut self, position: &Position, goal: Goal, nodes: Option<u64>) -> Analysis {
        self.engine
            .run(position, &Request::new(goal).with_limits(Limits::default().with_nodes(nodes)))
    }

    fn solve(&mut self, position: &Position) -> Analysis {
        self.run(position, Goal::Value, (!position.has_solver()).then_some(PROVING_NODES))
    }

    fn random_move(&mut self, position: &Position) -> Option<String> {
        self.rng.choice(position.nearby_moves())
    }

    /// A position after random moves. Without an exact solver, the engine then plays until it sees
    /// the end, and takes back two plies, so that the proof is no easy one.
    fn start(&mut self, game: &Game, plies: usize) -> Option<Position> {
        let mut position = game.start();
        for _ in 0..plies {
            let mv = if position.has_solver() {
                self.random_move(&position)?
            } else {
                let limits = Limits::default().with_depth(1);
                let request = Request::new(Goal::BestMove).with_limits(limits).with_lines(12);
                self.rng.choice(self.engine.run(&position, &request).lines)?.pv.swap_remove(0)
            };
            position.play(&mv).ok()?;
        }
        if !position.has_solver() {
            loop {
                let analysis = self.run(&position, Goal::BestMove, Some(PLAYING_NODES));
                if analysis.verdict.outcome().is_some() {
                    break;
                }
                position.play(analysis.best()?).ok()?;
            }
            position.undo().and(position.undo())?;
        }
        game.position(&position.setup()).ok().filter(|it| it.result().is_none())
    }

    /// The game that proven lines make of a position, if there are such lines to the end.
    fn play_perfectly(&mut self, mut position: Position) -> Option<Position> {
        while position.result().is_none() {
            let analysis = self.solve(&position);
            analysis.verdict.outcome()?;
            for mv in analysis.pv() {
                position.play(mv).ok()?;
            }
        }
        Some(position)
    }

    /// The same game up to a move of a side that was not lost, then a random move that is proven to
    /// lose, then perfect play. Also gives that move's number.
    fn plant(&mut self, perfect: &Position) -> Option<(Position, usize)> {
        (0..PLANTING_TRIES).find_map(|_| {
            let (mut position, ply) = (perfect.clone(), self.rng.usize(..perfect.ply()));
            while position.ply() > ply {
                position.undo();
            }
            let mover = position.viewpoint();
            (perfect.result()?.outcome_for(mover) != Outcome::Loss).then_some(())?;
            position.play(&self.random_move(&position)?).ok()?;
            let end = self.play_perfectly(position)?;
            (end.result()?.outcome_for(mover) == Outcome::Loss).then_some((end, ply + 1))
        })
    }

    fn review(&mut self, end: &Position, nodes: u64) -> Review {
        let limits = Limits::default().with_nodes(nodes);
        self.engine.review(&Record::new(end), limits, &Stop::new(), |_| {})
    }
}

#[derive(Default)]
struct Counts {
    perfect: usize,
    moves: usize,
    unproven: usize,
    marked_games: usize,
    planted: usize,
    found: usize,
    deciding: usize,
    other_marks: usize,
}

fn measure(game: &Game, plies: usize, nodes: u64, games: usize) -> Result<Counts, Box<dyn Error>> {
    let mut options = EngineOptions::default();
    (options.threads, options.hash_mb, options.tables) = (1, Some(32), None);
    let mut experiment = Experiment { engine: Engine::new(options)?, rng: Rng::with_seed(1) };
    let mut counts = Counts::default();
    while counts.perfect < games || counts.planted < games {
        let start = experiment.start(game, plies);
        let Some(perfect) = start.and_then(|it| experiment.play_perfectly(it)) else { continue };
        if counts.perfect < games {
            let review = experiment.review(&perfect, nodes);
            counts.perfect += 1;
            counts.moves += review.moves.len();
            counts.unproven += review.moves.iter().filter(|it| !it.is_proven()).count();
            for marked in review.moves.iter().filter(|it| it.mark.is_some()) {
                eprintln!("marked in a perfect game: move {} of {game} {perfect}", marked.number);
            }
            counts.marked_games += usize::from(review.moves.iter().any(|it| it.mark.is_some()));
        }
        if let Some((end, number)) = experiment.plant(&perfect) {
            let review = experiment.review(&end, nodes);
            let is_found = review.moves[number - 1].mark.is_some();
            let marks = review.moves.iter().filter(|it| it.mark.is_some()).count();
            if !is_found {
                eprintln!("not found: move {number} of {game} {end}");
            }
            counts.planted += 1;
            counts.found += usize::from(is_found);
            counts.deciding +=
                usize::from(review.deciding_move().is_some_and(|it| it.number == number));
            counts.other_marks += marks - usize::from(is_found);
        }
    }
    Ok(counts)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let games = arguments.next().map_or(Ok(100), |it| it.parse())?;
    let wanted = arguments.next().unwrap_or_default();
    let given: Option<u64> = arguments.next().map(|it| it.parse()).transpose()?;
    for (name, plies, nodes) in CASES.into_iter().filter(|case| case.0.starts_with(&wanted)) {
        let Counts {
            perfect,
            moves,
            unproven,
            marked_games,
            planted,
            found,
            deciding,
            other_marks,
        } = measure(&name.parse()?, plies, given.unwrap_or(nodes), games)?;
        println!(
            "{name}: {marked_games} of {perfect} perfect games marked ({moves} moves, {unproven} \
             judged by estimates); {found} of {planted} planted moves marked, {deciding} as \
             deciding; {other_marks} other marks in those games"
        );
    }
    Ok(())
}
