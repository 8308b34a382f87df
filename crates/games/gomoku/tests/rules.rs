//! Which rows win, Renju's fouls, and the ends of a game without a row.

use plyforge_game::text::{Notation, read_position};
use plyforge_game::view::Visible;
use plyforge_game::{Game, GameResult, Player};
use plyforge_gomoku::Gomoku;
use plyforge_testkit::position;

const RULES: [&str; 5] = ["freestyle", "standard", "renju", "caro", "caro-exact"];

/// Whether `*` wins in a row from the edge of the board, in which `x` is the mover's.
fn wins(rule: &str, mover: usize, row: &str) -> bool {
    let points = |mark| {
        let marked = ('a'..).zip(row.chars()).filter(|&(_, it)| it == mark);
        marked.map(|(column, _)| format!("{column}8")).collect::<Vec<_>>().join(",")
    };
    let (own, enemy, other) = (points('x'), points('o'), 3 - mover);
    let text = format!("p{mover}={own} p{other}={enemy} turn={mover} moves {}", points('*'));
    let start: Gomoku = position(&format!("rule={rule}"), "start");
    let winner = Some(GameResult::Win(Player::BOTH[mover - 1]));
    read_position(&start, &text).is_ok_and(|replay| replay.position.result() == winner)
}

#[test]
fn each_rule_has_its_winning_rows() {
    // By rule, who wins with the row: both, neither, or White alone.
    for (row, expected) in [
        (".xx*x.", "-----"),
        (".xx*xx.", "BBBBB"),
        ("xxxx*o", "BBBBB"),
        ("oxx*xxo", "BBB--"),
        (".xxx*xx.", "B-WB-"),
        ("oxxx*xxo", "B-WB-"),
    ] {
        let found = RULES.map(|rule| match [1, 2].map(|mover| wins(rule, mover, row)) {
            [true, true] => 'B',
            [false, true] => 'W',
            [false, false] => '-',
            [true, false] => '?',
        });
        assert_eq!(String::from_iter(found), expected, "{row}");
    }
}

#[test]
fn renju_forbids_black_only_the_real_fouls() {
    for (stones, is_foul, what) in [
        ("p1=e8,f8,g8,i8,j8 p2=", true, "an overline"),
        ("p1=e8,f8,g8,h5,h6,h7 p2=d8,h4", true, "two fours"),
        ("p1=e8,g8,i8,k8 p2=", true, "two fours in one line"),
        ("p1=f8,g8,h6,h7 p2=", true, "two threes"),
        ("p1=f8,g8,h6,h7,i9,j10 p2=", true, "three threes"),
        ("p1=f6,g7,j6,k5 p2=", true, "two threes, one of them split"),
        ("p1=f8,g8,i8 p2=", false, "an open four"),
        ("p1=e8,f8,g8,h6,h7 p2=", false, "a four and a three"),
        ("p1=f8,g8,h6,h7 p2=e8", false, "a three and a closed three"),
        ("p1=f8,g8,h6,h7 p2=d8,j8", false, "a three with no room for an open four"),
        ("p1=g8,i8,d8,l8,h6,h7 p2=", false, "a three whose fours lead to overlines"),
        ("p1=d8,e8,f8,g8,h5,h6,h7,h9,h10 p2=", false, "a five with an overline"),
        ("p1=e8,f8,h6,h7,g4,g5,g6,g9,g10,g7 p2=", false, "a three whose open four is a foul"),
    ] {
        let forbids = |keys: &str, turn| {
            let game: Gomoku = position(keys, &format!("{stones} turn={turn}"));
            let is_h8 = |&mv: &_| game.write_move(mv) == "h8";
            assert_ne!(
                game.moves().iter().any(is_h8),
                game.forbidden().iter().any(is_h8),
                "{what}"
            );
            game.read_move("h8").is_err()
        };
        assert_eq!(forbids("rule=renju", 1), is_foul, "{what}");
        assert!(!forbids("rule=renju", 2) && !forbids("rule=standard", 1), "{what}");
    }
}

#[test]
fn a_full_board_is_drawn_and_black_loses_with_only_fouls_left() {
    let stones = "p1=a1,b1,d1,e1,f1,a3,b3,e3,f3,c2,d2,c4,d4,a5,b5,e5,f5 \
                  p2=a2,b2,e2,f2,c3,d3,a4,b4,e4,f4,c5,d5";
    let result = |rule, rest| {
        position::<Gomoku>(&format!("size=6x5,rule={rule}"), &format!("{stones} {rest}")).result()
    };
    assert_eq!(result("renju", "turn=1"), Some(GameResult::Win(Player::Second)));
    assert_eq!(result("renju", "turn=2"), None);
    assert_eq!(result("renju", "turn=2 moves c1"), Some(GameResult::Draw));
    assert_eq!(result("standard", "turn=1 moves c1"), Some(GameResult::Draw));
}

#[test]
fn a_setup_names_the_winner_and_may_not_have_two() {
    let read = |text| read_position(&position::<Gomoku>("", "start"), text);
    let won = read("p1=h8 p2=a1,b2,c3,d4,e5 turn=1").unwrap().position;
    assert_eq!((won.result(), won.moves()), (Some(GameResult::Win(Player::Second)), vec![]));
    assert!(read("p1=h1,h2,h3,h4,h5 p2=a1,b2,c3,d4,e5 turn=1").is_err());
}

#[test]
fn the_infinite_board_lists_the_points_in_line_with_a_stone_up_to_its_limit() {
    let game = |text| position::<Gomoku>("size=infinite", text);
    assert!(game("start").has_countless_moves());
    assert!(!position::<Gomoku>("", "start").has_countless_moves());
    let counts = ["start", "-70:90", "1000000000:0", "-1000000000:-1000000000"];
    assert_eq!(counts.map(|text| game(text).moves().len()), [1, 16, 10, 6]);
}

#[test]
fn an_undone_stone_frees_its_point() {
    let mut game: Gomoku = position("size=5", "c3");
    let mv = game.read_move("a1").unwrap();
    game.make(mv);
    game.undo(mv, ());
    assert_eq!(game.count_moves(&mut Vec::new()), 24);
}
