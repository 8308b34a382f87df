//! Requests for a threshold, and requests that leave moves out.

use plyforge::{Engine, EngineKind, EngineOptions, Game, Goal, Level, Limits, Position, Request};

fn engine(kind: EngineKind, level: u8) -> Engine {
    let mut options = EngineOptions::default();
    (options.threads, options.hash_mb, options.tables) = (1, Some(4), None);
    (options.kind, options.level, options.book) = (kind, Level::new(level).unwrap(), false);
    Engine::new(options).unwrap()
}

fn position(game: &str, text: &str) -> Position {
    game.parse::<Game>().unwrap().position(text).unwrap()
}

#[test]
fn a_threshold_is_settled_in_fewer_nodes_than_the_value() {
    let reversi = "--OX------XX----XXXXXXO-XOOOXXXXXOOXOOOOXXOOOX--X-OOXO---OOOOOO- X";
    for position in [position("kalah:pits=4,stones=4", "start"), position("reversi", reversi)] {
        let run = |goal| engine(EngineKind::Main, 10).run(&position, &Request::new(goal));
        let solved = run(Goal::Value);
        let value = solved.verdict.value() as i32;
        for threshold in [value - 12, value, value + 1, value + 12] {
            let answer = run(Goal::AtLeast(threshold));
            assert_eq!(answer.is_at_least(threshold), Some(value >= threshold), "{position:?}");
            assert!(answer.best().is_some());
            assert!(threshold.abs_diff(value) < 12 || answer.nodes < solved.nodes, "{position:?}");
        }
    }
}

#[test]
fn a_threshold_that_is_cut_short_is_not_settled() {
    let request = Request::new(Goal::AtLeast(2)).with_limits(Limits::default().with_nodes(100));
    let answer = engine(EngineKind::Main, 10).run(&position("kalah", "start"), &request);
    assert_eq!(answer.is_at_least(2), None);
}

#[test]
fn no_engine_names_an_excluded_move() {
    let engines = [(EngineKind::Main, 10), (EngineKind::Main, 1), (EngineKind::Classic, 10)];
    for (kind, level) in engines {
        for (game, text) in [
            ("gomoku", "h8 a1 i8 a3 j8 a5 k8 g8"),
            ("connect4", "445566"),
            ("reversi", "f5d6c3d3c4f4f6f3"),
            ("pente", "K10 L11 N10"),
        ] {
            let (mut engine, position) = (engine(kind, level), position(game, text));
            let limits = Limits::default().with_nodes(3_000);
            let mut request = Request::new(Goal::BestMove).with_limits(limits);
            for _ in 0..7 {
                let check =
                    |best: &String| assert!(!request.excluded.contains(&best.to_uppercase()));
                let answer = engine.run_with_progress(&position, &request, |it| {
                    it.best().into_iter().for_each(check);
                });
                assert_eq!(answer.lines.len(), 1, "{kind} {position:?}");
                check(answer.best().unwrap());
                request.excluded.push(answer.best().unwrap().to_uppercase());
            }
            let all = request.with_excluded(position.nearby_moves());
            assert_eq!(engine.run(&position, &all).best(), None);
        }
    }
}
