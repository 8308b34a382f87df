//! Threats and proofs under every rule.

use plyforge_game::text::Notation;
use plyforge_game::{Game, Outcome};
use plyforge_gomoku::Gomoku;
use plyforge_search::{Analysis, Goal, SearchEngine};
use plyforge_testkit::{
    check_estimates, check_forced_moves, check_search_against_minimax, check_shortest_win,
    check_strategy, position, random_positions, request, sharp_game,
};

const RULES: [&str; 5] = ["freestyle", "standard", "renju", "caro", "caro-exact"];

fn start(size: &str, rule: &str) -> Gomoku {
    position(&format!("size={size},rule={rule}"), "start")
}

fn solve(game: &Gomoku, lines: usize, nodes: u64) -> Analysis<String> {
    let request = request(Goal::Outcome, lines, None, Some(nodes));
    SearchEngine::new(1 << 20, 1)
        .unwrap()
        .run(game, &request, None)
        .map_moves(|&mv| game.write_move(mv))
}

#[test]
fn proofs_agree_with_minimax() {
    for rule in RULES {
        let is_late = |game: &Gomoku| game.moves().len() <= 8;
        check_search_against_minimax(&random_positions(&start("7x6", rule), 12, 1, is_late));
    }
}

#[test]
fn only_lost_moves_are_dismissed() {
    for rule in RULES {
        let games = (0..10).flat_map(|seed| sharp_game(&start("9", rule), 12, 60, seed));
        assert!(games.filter(check_forced_moves).count() > 20, "{rule}");
    }
}

#[test]
fn strategies_beat_every_defence() {
    let mut checked = 0;
    for rule in RULES {
        let games = (0..).flat_map(|seed| sharp_game(&start("8", rule), 12, 24, seed));
        let is_long = |game: &Gomoku| matches!(solve(game, 1, 500).verdict.plies(), Some(7..=10));
        for game in games.take(500).filter(is_long).take(2) {
            checked += usize::from(check_strategy(&game, 2_000).is_some());
        }
    }
    assert_eq!(checked, 2 * RULES.len());
}

#[test]
fn threads_that_divide_the_moves_lose_none_and_prove_the_same() {
    let (mut engine, mut compared) = (SearchEngine::new(1 << 20, 4).unwrap(), 0);
    let games = (0..).flat_map(|seed| sharp_game(&start("9", "renju"), 12, 40, seed));
    let is_short = |game: &Gomoku| matches!(solve(game, 1, 300).verdict.plies(), Some(3..=5));
    for game in games.take(1_000).filter(is_short).take(20) {
        let request = request(Goal::BestMove, usize::MAX, Some(4), None);
        let lines = engine.run(&game, &request, None).lines;
        let legal = game.moves();
        assert_eq!(lines.len(), legal.len(), "{}", game.setup());
        assert!(legal.iter().all(|&mv| lines.iter().any(|line| line.pv[0] == mv)));
        let alone = solve(&game, 1, 2_000).verdict.outcome();
        if let Some((alone, together)) = alone.zip(lines[0].verdict.outcome()) {
            assert_eq!(together, alone, "{}", game.setup());
            compared += 1;
        }
    }
    assert!(compared >= 10, "{compared}");
}

#[test]
fn white_wins_by_a_four_whose_block_is_a_foul() {
    let setup = "p1=g8,i8,h7,h9,c3 p2=d4,e5,f6 turn=2";
    let analysis = solve(&position("rule=renju", setup), 1, 1_000);
    assert_eq!((analysis.verdict.plies(), analysis.pv()[0].as_str()), (Some(3), "g7"));
    assert_eq!(solve(&position("", setup), 1, 1_000).verdict.plies(), None);
}

#[test]
fn white_wins_at_once_by_leaving_only_fouls() {
    let setup = "p1=a2,a3,b1,b2,b3,b5,b6,b7,c1,c2,c3,c4,c7,d2,d3,d4,d5,d6,d7,e1,e7,f1,f2,f4,f5,f6,f7,\
                 g1,g2,g3,g5,g6,g7 p2=a1,a4,a6,b4,c5,c6,d1,e2,e3,e5,f3,g4 turn=1";
    let lines = solve(&position("size=7,rule=renju", setup), usize::MAX, 10_000).lines;
    let line = lines.iter().find(|line| line.pv[0] == "a5").unwrap();
    assert_eq!((line.verdict.plies(), line.pv.len()), (Some(2), 2));
    let end: Gomoku =
        position("size=7,rule=renju", &format!("{setup} moves {}", line.pv.join(" ")));
    assert!(end.result().is_some());
}

#[test]
fn a_counter_four_is_among_the_moves_that_hold() {
    let game = position("", "p1=g8,h8,i8,a1 p2=a2,a3,a4 turn=2");
    let lines = solve(&game, usize::MAX, 20_000).lines;
    let holding = lines.iter().filter(|line| line.verdict.outcome() != Some(Outcome::Loss));
    let mut holding: Vec<_> = holding.map(|line| line.pv[0].as_str()).collect();
    holding.sort_unstable();
    assert_eq!(holding, ["a5", "a6", "f8", "j8"]);
}

#[test]
fn a_threat_is_seen_among_many_distant_groups() {
    let far = |group: i32| group * 1_000_003;
    let pairs = |y: i32| (1..300).map(move |it| format!(",{0}:{y},{0}:{1}", far(it), y + 1));
    let (first, second): (String, String) = (pairs(0).collect(), pairs(50).collect());
    let game = position("size=infinite", &format!("p1=0:0,1:0,3:0{first} p2=0:9{second} turn=2"));
    let best = &solve(&game, 1, 200).lines[0].pv[0];
    assert!(["-1:0", "2:0", "4:0"].contains(&best.as_str()), "{best}");
}

#[test]
fn estimates_still_differ_among_thousands_of_stones() {
    let lone =
        |y: i32| (1..2_000).map(move |it| format!(",{}:{y}", it * 1_000)).collect::<String>();
    let setup = format!("p1=0:0,1:1{} p2=1:0{} turn=2", lone(0), lone(50));
    let lines = solve(&position("size=infinite", &setup), 20, 1_000).lines;
    assert!(lines[0].verdict.value().abs() < 1_000.0);
    assert!(lines[0].verdict.value() > lines[19].verdict.value());
}

#[test]
fn estimates_follow_the_moves() {
    for (size, rule) in [("15", "freestyle"), ("7", "renju"), ("infinite", "caro")] {
        check_estimates(&start(size, rule), 200, 1);
    }
}

#[test]
fn a_short_win_is_the_shortest() {
    for rule in RULES {
        let games = (0..).flat_map(|seed| sharp_game(&start("7x6", rule), 42, 30, seed));
        let late = games.take(5_000).filter(|game| game.moves().len() <= 20);
        let long = late.filter(|game| solve(game, 1, 60).verdict.plies() >= Some(5));
        assert!(long.take(6).filter_map(|game| check_shortest_win(&game)).count() > 0, "{rule}");
    }
}

#[test]
fn a_win_that_needs_quiet_moves_is_proven() {
    let analysis = solve(&position("size=9", "p1=d5,e6,f5 p2=a1 turn=2"), 1, 60_000);
    assert_eq!(analysis.verdict.outcome(), Some(Outcome::Loss));
}

#[test]
fn the_line_of_a_long_win_by_fours_reaches_the_five() {
    let setup =
        "p1=a4,a8,b3,c2,d2,d4,d5,e1,f1,g2,g4,g6,g7,h3,h6,h7 p2=a1,a7,c1,c5,d1,e3,e8,f3,h8 turn=2";
    assert!(check_strategy::<Gomoku>(&position("size=8,rule=renju", setup), 1_000).is_some());
}

#[test]
fn a_proven_line_goes_on_past_quiet_moves() {
    let setup = "p1=a3,a5,a8,a9,c2,c3,c7,d1,d7,f3,f6,f8,g1,g2,g5,g9,h7,i4 \
                 p2=a1,a7,b3,d5,e4,h5,i1,i5,i7 turn=2";
    let keys = "size=9,rule=renju";
    let line = solve(&position(keys, setup), 1, 300_000).pv().join(" ");
    assert!(position::<Gomoku>(keys, &format!("{setup} moves {line}")).result().is_some());
}

#[test]
fn a_stop_ends_the_playing_out_of_thousands_of_lines() {
    let lone = |y: i32| (1..150).map(move |it| format!(",{}:{y}", it * 1_000)).collect::<String>();
    let setup = format!("p1=0:0,1:0,2:0{} p2=0:9{} turn=2", lone(0), lone(50));
    let game: Gomoku = position("size=infinite", &setup);
    let request = request(Goal::Outcome, usize::MAX, None, None);
    let stop = &mut |_| request.stop.raise();
    let lines = SearchEngine::new(1 << 20, 1).unwrap().run(&game, &request, Some(stop)).lines;
    let lost = lines.iter().filter(|line| line.verdict.outcome() == Some(Outcome::Loss));
    assert!(lost.filter(|line| line.pv.len() == 1).count() > 1_000);
}

#[test]
fn a_deeper_search_does_not_lose_a_proof() {
    let game = position("size=8,rule=renju", "p1=c3,c5,d4,d6,e4,e5 p2=b2,b6,b7,c6,d5 turn=2");
    assert_eq!(solve(&game, 1, 100_000).verdict.outcome(), Some(Outcome::Win));
}

#[test]
fn a_draw_is_proven_though_some_moves_lose_to_fours() {
    let setup = "p1=a1,b1,d1,g1,b2,c2,d2,e2,a3,b3,c3,f3,a4,e4,f4,g4,a5,d5,e5,g5,b6,f6,a7,c7 \
                 p2=c1,e1,f1,a2,f2,g2,b4,c4,d4,b5,f5,a6,c6,e6,g6,b7,d7,g7 turn=1";
    let analysis = solve(&position("size=7,rule=renju", setup), 1, 100_000);
    assert_eq!(analysis.verdict.outcome(), Some(Outcome::Draw));
}
