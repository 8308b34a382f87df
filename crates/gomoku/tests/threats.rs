//! Threats and proofs under every rule.

use plyforge_core::text::Notation;
use plyforge_core::{Analysis, Engine, Game, Goal, Outcome, Request};
use plyforge_gomoku::Gomoku;
use plyforge_testkit::{
    check_forced_moves, check_search_against_minimax, check_strategy, position, random_positions,
    sharp_game,
};

const RULES: [&str; 5] = ["freestyle", "standard", "renju", "caro", "caro-exact"];

fn start(size: &str, rule: &str) -> Gomoku {
    position(&format!("size={size},rule={rule}"), "start")
}

fn solve(game: &Gomoku, lines: usize, nodes: u64) -> Analysis<String> {
    let mut request = Request { lines, ..Request::new(Goal::Outcome) };
    request.limits.nodes = Some(nodes);
    Engine::new(1 << 20, 1).unwrap().run(game, &request, None).map_moves(|&mv| game.write_move(mv))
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
    for rule in RULES {
        let mut longest = 0;
        for seed in 0..3 {
            let game = sharp_game(&start("8", rule), 5, 81, seed);
            let plies = game.iter().skip(6).find_map(|it| check_strategy(it, 2_000));
            longest = longest.max(plies.unwrap_or(0));
        }
        assert!(longest >= 7, "{rule}");
    }
}

#[test]
fn white_wins_by_a_four_whose_block_is_a_foul() {
    let setup = "p1=g8,i8,h7,h9,c3 p2=d4,e5,f6 turn=2";
    let analysis = solve(&position("rule=renju", setup), 1, 1_000);
    assert_eq!((analysis.verdict.plies(), analysis.pv()[0].as_str()), (Some(3), "g7"));
    assert_eq!(solve(&position("", setup), 1, 1_000).verdict.plies(), None);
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
    let [fewer, more] = [1_000, 2_000].map(|count| {
        let twos: String = (1..count).map(|it| format!(",{0}:0,{0}:1", it * 1_000)).collect();
        let game = position("size=infinite", &format!("p1=0:0{twos} p2=0:9 turn=2"));
        solve(&game, 1, 0).verdict.value()
    });
    assert!(more < fewer);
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
fn a_deeper_search_does_not_lose_a_proof() {
    let game = position("size=8,rule=renju", "p1=c3,c5,d4,d6,e4,e5 p2=b2,b6,b7,c6,d5 turn=2");
    assert_eq!(solve(&game, 1, 100_000).verdict.outcome(), Some(Outcome::Win));
}
