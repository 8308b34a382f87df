//! What the levels overlook. `examples/ladder.rs` measures how strong that leaves them.

use plyforge::{Engine, EngineOptions, Game, Goal, Level, Limits, Position, Request};

const TRIALS: usize = 300;

fn engine(level: u8) -> Engine {
    let mut options = EngineOptions::default();
    (options.level, options.hash_mb, options.seed) = (Level::new(level).unwrap(), Some(1), Some(1));
    Engine::new(options).unwrap()
}

fn position(game: &str, text: &str) -> Position {
    game.parse::<Game>().unwrap().position(text).unwrap()
}

/// In how many of the trials a level plays none of the `good` moves of a Connect Four position.
fn misses(level: u8, text: &str, good: &[&str]) -> usize {
    let (mut engine, position) = (engine(level), position("connect4", text));
    let request = Request::new(Goal::BestMove).with_limits(Limits::default().with_nodes(2_000));
    let is_missed = |_: &usize| !good.contains(&&**engine.run(&position, &request).best().unwrap());
    (0..TRIALS).filter(is_missed).count()
}

#[test]
fn a_threat_further_down_the_line_is_overlooked_more_often() {
    let win = misses(3, "171717", &["1"]);
    let block = misses(3, "17171", &["1"]);
    // Two discs with room on both sides win in three moves, unless a side is closed now.
    let fork = misses(3, "334", &["2", "5"]);
    assert!(0 < win && win < block && block < fork, "{win} {block} {fork}");
}

#[test]
fn a_higher_level_overlooks_less() {
    let missed = [1, 3, 5, 9].map(|level| misses(level, "17171", &["1"]));
    assert!(missed.is_sorted_by(|lower, higher| lower > higher), "{missed:?}");
    assert_eq!(missed[3], 0);
}

#[test]
fn a_level_never_claims_a_proof_that_it_overlooked_a_reply_to() {
    // White loses whatever it does, and a player who misses the open four may think otherwise.
    let position = position("gomoku", "p1=f8,g8,h8,i8 p2=f9,g9,h9 turn=2");
    let mut engine = engine(2);
    for _ in 0..20 {
        let verdict = engine.run(&position, &Request::new(Goal::BestMove)).verdict;
        assert_ne!(verdict.outcome(), Some(plyforge::Outcome::Win));
    }
}

#[test]
fn a_level_with_no_time_still_names_a_move() {
    for game in Game::names().chain(["gomoku:size=infinite"]) {
        let request = Request::new(Goal::BestMove);
        request.stop.raise();
        let mut position = position(game, "start");
        let best = engine(1).run(&position, &request).best().cloned().unwrap();
        assert!(position.play(&best).is_ok(), "{game}");
    }
}
