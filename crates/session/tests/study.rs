//! Trying a marked move again.

use plyforge::{Engine, EngineOptions, Game, Goal, Limits, Line, Outcome, Request, Stop};
use plyforge_session::retry::{RetryAnswer, RetryAttempt};
use plyforge_session::view::Place;

fn engine() -> Engine {
    let mut options = EngineOptions::default();
    (options.threads, options.hash_mb) = (1, Some(4));
    Engine::new(options).unwrap()
}

/// `review` is the move played, the best move, and that one's chances.
fn retry(game: &str, position: &str, review: (&str, &str, f64), tried: &str) -> RetryAnswer {
    let place =
        Place { game: game.into(), position: position.into(), moves: Vec::new(), swapped: false };
    let (played, best, chances) = (review.0.into(), review.1.into(), review.2);
    let proven = chances == 1.0;
    let attempt = RetryAttempt { place, tried: tried.into(), played, best, chances, proven };
    let limits = Limits::default().with_nodes(400_000);
    attempt.judge(&mut engine(), limits, &Stop::new()).unwrap()
}

#[test]
fn a_retry_accepts_just_the_moves_that_keep_the_win() {
    let (game, position) = ("connect4:width=6,height=4", "3 1 3 1");
    let request = Request::new(Goal::Value).with_lines(usize::MAX);
    let solved = engine().run(&game.parse::<Game>().unwrap().position(position).unwrap(), &request);
    let wins = |line: &Line| line.verdict.outcome() == Some(Outcome::Win);
    assert!(solved.lines.iter().filter(|it| wins(it)).count() > 1);
    let played = &solved.lines.iter().find(|it| !wins(it)).unwrap().pv[0];
    for line in &solved.lines {
        let answer = retry(game, position, (played, "3", 1.0), &line.pv[0]);
        assert_eq!(answer.accepted, wins(line), "{answer:?}");
    }
}

#[test]
fn a_retry_agrees_with_the_review_on_moves_that_are_the_same_by_symmetry() {
    // Whatever the engine itself thinks of them.
    let accepts = |mv| retry("connect4", "start", ("3", "1", 0.6), mv).accepted;
    assert_eq!(["1", "7", "3", "5"].map(accepts), [true, true, false, false]);
}

#[test]
fn a_retry_quotes_the_review_s_figure_for_the_best_move() {
    let answer = retry("reversi", "f5 d6 c3 d3 c4", ("b5", "f4", 0.61), "g6");
    assert!(!answer.accepted && answer.text.ends_with("about 61% chances."), "{answer:?}");
}
