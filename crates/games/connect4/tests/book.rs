//! The opening book against the solver without it, and against the published first moves.

use plyforge_connect4::Connect4;
use plyforge_game::{Game, Outcome};
use plyforge_search::{Analysis, Goal, Limits, Request, SearchEngine};
use plyforge_testkit::position;

fn solve(position: &Connect4, uses_book: bool, request: &Request) -> Analysis<u8> {
    let mut engine = SearchEngine::new(8 << 20, 1).unwrap();
    engine.uses_book = uses_book;
    engine.run(position, request, None)
}

#[test]
fn the_first_moves_have_their_published_values() {
    let request = Request::new(Goal::Value).with_lines(7);
    let mut lines = solve(&position("", "start"), true, &request).lines;
    lines.sort_by_key(|line| line.pv[0]);
    let values: Vec<_> = lines.iter().map(|line| line.verdict.value() as i32).collect();
    assert_eq!(values, [-2, -1, 0, 1, 0, -1, -2]);
}

#[test]
fn the_book_can_be_switched_off() {
    let limits = Limits::default().with_nodes(1_000);
    let request = Request::new(Goal::Value).with_limits(limits);
    let outcome = |uses_book| solve(&position("", "start"), uses_book, &request).verdict.outcome();
    assert!(outcome(true).is_some() && outcome(false).is_none());
}

#[test]
fn the_book_changes_no_value_along_the_best_line() {
    let (mut game, request): (Connect4, _) = (position("", "start"), Request::new(Goal::Value));
    for (ply, &mv) in solve(&game, true, &request).pv()[..17].iter().enumerate() {
        if ply >= 13 {
            for child in game.moves().into_iter().map(|it| game.after(it)) {
                let verdict = |uses_book| solve(&child, uses_book, &request).verdict;
                assert_eq!(verdict(true), verdict(false));
            }
        }
        game.make(mv);
    }
}

#[test]
fn the_first_player_keeps_the_win_when_its_length_is_out_of_reach() {
    let limits = Limits::default().with_nodes(400_000);
    let request = Request::new(Goal::BestMove).with_limits(limits);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3 {
        let mut game: Connect4 = position("", "start");
        while game.result().is_none() {
            let analysis = solve(&game, true, &request);
            assert_eq!(analysis.verdict.outcome(), Some(Outcome::Win), "{analysis:?}");
            game.make(*analysis.best().unwrap());
            rng.choice(game.moves()).into_iter().for_each(|reply| game.make(reply));
        }
    }
}
