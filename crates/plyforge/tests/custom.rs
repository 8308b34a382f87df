//! A programmer's own game, in which turns do not alternate.

use plyforge::custom::{self, Game};
use plyforge::{Engine, EngineOptions, GameResult, Goal, Limits, Outcome, Player, Request};

/// Take one to three stones, and move again after taking two. Whoever takes the last one loses.
#[derive(Clone, Hash)]
struct Heap {
    stones: u32,
    mover: Player,
    loser: Option<Player>,
}

impl Game for Heap {
    type Move = u32;

    fn mover(&self) -> Player {
        self.mover
    }

    fn result(&self) -> Option<GameResult> {
        self.loser.map(|loser| GameResult::Win(loser.other()))
    }

    fn legal_moves(&self) -> impl Iterator<Item = u32> {
        1..=self.stones.min(3)
    }

    fn play(&mut self, taken: u32) {
        self.stones -= taken;
        self.loser = (self.stones == 0).then_some(self.mover);
        if taken != 2 {
            self.mover = self.mover.other();
        }
    }

    fn evaluate(&self) -> i32 {
        i32::MAX
    }
}

fn heap(stones: u32) -> Heap {
    Heap { stones, mover: Player::First, loser: None }
}

fn winner(heap: &Heap) -> Player {
    let wins = |taken| {
        let mut next = heap.clone();
        next.play(taken);
        winner(&next) == heap.mover
    };
    match heap.loser {
        Some(loser) => loser.other(),
        None if heap.legal_moves().any(wins) => heap.mover,
        None => heap.mover.other(),
    }
}

fn engine(threads: usize) -> Engine {
    let mut options = EngineOptions::default();
    (options.threads, options.hash_mb) = (threads, Some(1));
    Engine::new(options).unwrap()
}

#[test]
fn the_search_agrees_with_minimax_on_one_thread_and_two() {
    for mut engine in [engine(1), engine(2)] {
        for mut position in (1..16).map(heap) {
            let result = GameResult::Win(winner(&position));
            let found = custom::search(&mut engine, &position, &Request::new(Goal::Value), |_| {});
            assert_eq!(found.verdict.outcome(), Some(result.outcome_for(Player::First)));
            found.pv().iter().for_each(|&mv| position.play(mv));
            assert_eq!(position.result(), Some(result));
        }
    }
}

#[test]
fn a_limit_gives_progress_and_an_estimate() {
    let request = Request::new(Goal::BestMove).with_limits(Limits::default().with_depth(4));
    let mut depths = Vec::new();
    let found = custom::search(&mut engine(1), &heap(100), &request, |it| depths.push(it.depth));
    assert_eq!((depths, found.verdict.outcome()), (vec![1, 2, 3, 4], None));
}

#[test]
fn a_finished_game_has_its_result_and_no_move() {
    let mut position = heap(1);
    position.play(1);
    let found = custom::search(&mut engine(1), &position, &Request::new(Goal::BestMove), |_| {});
    assert_eq!((found.verdict.outcome(), found.best()), (Some(Outcome::Win), None));
    assert_eq!([0, 1].map(|depth| custom::perft(&position, depth)), [1, 0]);
}
