use std::time::Duration;

use plyforge::{Engine, EngineKind, EngineOptions, Level, Limits};
use plyforge_session::{Clock, EngineQuery, LiveGame, Seat};

use crate::harness::{Board, ENGINE, HUMANS, MemoryStore, at, game, timed};

const SECOND: Duration = Duration::from_secs(1);

fn level(number: u8) -> Seat {
    Seat::Level(Level::new(number).unwrap())
}

fn classic(depth: u32) -> Seat {
    Seat::Classic { depth: Some(depth) }
}

#[test]
fn only_full_strength_without_a_limit_is_given_a_second() {
    let (game, none) = (LiveGame::new(game("reversi", "", HUMANS)), Limits::default());
    let limits = |seat, limits| game.move_query(seat, limits, at(0.0)).request.limits;
    assert_eq!(limits(ENGINE, none), none.with_time(SECOND));
    assert_eq!(limits(ENGINE, none.with_depth(3)), none.with_depth(3));
    assert_eq!(limits(level(3), none), none);
    assert_eq!(EngineQuery::hint(game.position(), none).seat, Seat::FULL_STRENGTH);
}

#[test]
fn a_move_stays_within_the_movers_share_of_the_clock() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, timed("connect4", "", HUMANS));
    board.act("4").wait(20.0);
    let time = |seat, limits| board.game().move_query(seat, limits, at(20.0)).request.limits.time;
    let share = Clock { remaining: 40 * SECOND, increment: 2 * SECOND }.allot();
    assert_eq!(time(level(3), Limits::default()), Some(share));
    assert_eq!(time(ENGINE, Limits::default().with_time(99 * SECOND)), Some(share));
    assert_eq!(time(ENGINE, Limits::default()), Some(SECOND));
}

#[test]
fn the_classic_engine_deepens_and_has_a_move_whenever_it_is_stopped() {
    let game = LiveGame::new(game("reversi", "f5", HUMANS));
    let mut options = classic(4).engine_options(EngineOptions::default());
    assert_eq!(options.kind, EngineKind::Classic);
    (options.threads, options.hash_mb) = (1, Some(1));
    let (mut engine, mut depths) = (Engine::new(options).unwrap(), Vec::new());
    let query = EngineQuery::new(classic(4), game.position(), Limits::default());
    let last = query.run(&mut engine, |so_far| depths.push(so_far.depth));
    assert_eq!((depths, last.depth), (vec![1, 2, 3], 4));

    let query = EngineQuery::new(classic(60), game.position(), Limits::default());
    let stopped = query.run(&mut engine, |_| query.request.stop.raise());
    assert!(stopped.depth < 60 && stopped.best().is_some());
}

#[test]
fn a_seat_sets_the_level_and_steps_within_its_range() {
    assert_eq!(level(3).engine_options(EngineOptions::default()).level.number(), 3);
    let game = LiveGame::new(game("reversi", "", HUMANS));
    let usual = game.position().classic_depth();
    for (seat, weaker, stronger) in [
        (Seat::Human, None, None),
        (level(1), None, Some(level(2))),
        (level(10), Some(level(9)), None),
        (classic(1), None, Some(classic(2))),
        (classic(99), Some(classic(63)), None),
        (Seat::Classic { depth: None }, Some(classic(usual - 1)), Some(classic(usual + 1))),
    ] {
        assert_eq!([-1, 1].map(|step| seat.stepped(step, game.position())), [weaker, stronger]);
    }
}
