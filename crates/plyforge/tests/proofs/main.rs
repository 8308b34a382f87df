//! Proof files: that true results get one, and that nothing false is accepted.

mod damage;
mod limits;
mod threats;
mod values;

use std::collections::HashMap;

use fastrand::Rng;
use plyforge::proof::{ProofError, ProofFile};
use plyforge::{Engine, EngineOptions, Game, GameResult, Goal, Limits, Player, Position, Request};

fn engine() -> Engine {
    let mut options = EngineOptions::default();
    (options.threads, options.hash_mb, options.tables) = (1, Some(8), None);
    Engine::new(options).unwrap()
}

fn position(game: &str, text: &str) -> Position {
    game.parse::<Game>().unwrap().position(text).unwrap()
}

fn prove(engine: &mut Engine, position: &Position, goal: Goal) -> Result<ProofFile, ProofError> {
    let request = Request::new(goal).with_limits(Limits::default().with_nodes(1_000_000));
    let analysis = engine.run(position, &request);
    let built = ProofFile::build(engine, position, &request, &analysis)?;
    ProofFile::verify(built.to_string().as_bytes())
}

/// An unfinished position after this many random moves.
fn random_position(game: &str, plies: usize, rng: &mut Rng) -> Position {
    loop {
        let mut position = position(game, "start");
        while position.ply() < plies && position.result().is_none() {
            position.play(&rng.choice(position.nearby_moves()).unwrap()).unwrap();
        }
        if position.result().is_none() {
            return position;
        }
    }
}

/// The value of a finished game, as the manual defines it.
fn final_value(position: &Position, player: Player) -> i32 {
    let sign = match position.result().unwrap() {
        GameResult::Win(winner) if winner == player => 1,
        GameResult::Win(_) => -1,
        GameResult::Draw => 0,
    };
    let counts = || position.score().unwrap().counts.map(|it| it as i32);
    sign * match position.game().name() {
        "kalah" => (counts()[0] - counts()[1]).abs(),
        "reversi" => 64 - 2 * counts()[0].min(counts()[1]),
        "connect4" => {
            let grid = position.grid().unwrap();
            let axes = grid.axes.unwrap();
            1 + (axes.columns.len() * axes.rows.len() - grid.stones.len()) as i32 / 2
        }
        _ => 1,
    }
}

/// Minimax over every move, for one rule set.
#[derive(Default)]
struct BruteForce(HashMap<u64, i32>);

impl BruteForce {
    fn value(&mut self, position: &mut Position) -> i32 {
        let mover = position.viewpoint();
        if position.result().is_some() {
            return final_value(position, mover);
        } else if let Some(&value) = self.0.get(&position.key()) {
            return value;
        }
        let mut best = i32::MIN;
        for mv in position.nearby_moves() {
            position.play(&mv).unwrap();
            let sign = if position.viewpoint() == mover { 1 } else { -1 };
            best = best.max(sign * self.value(position));
            position.undo();
        }
        self.0.insert(position.key(), best);
        best
    }
}
