//! Lists of moves: where one ends, and the ways in which people write them.

use fastrand::Rng;
use plyforge::Game;
use plyforge_records::ReadOptions;

use crate::{entries, outline, read_with, record};

#[test]
fn games_on_a_line_each_are_never_joined() {
    for name in ["kalah", "connect4", "gomoku"] {
        let (game, mut rng) = (name.parse::<Game>().unwrap(), Rng::with_seed(1));
        let random_list = |_| {
            let mut position = game.start();
            for _ in 0..rng.choice([2, 3, 20]).unwrap() {
                rng.choice(position.nearby_moves()).map(|mv| position.play(&mv));
            }
            position.moves().join(" ")
        };
        let lists: Vec<String> = (0..40).map(random_list).collect();
        let expected: Vec<_> = lists.iter().map(|it| format!("{name} {it}")).collect();
        for ending in ["\n", ",\n"] {
            assert_eq!(outline(lists.join(ending) + ending, Some(name)), expected);
        }
    }
    assert_eq!(outline("f5f6\ne6f4", None), ["reversi f5 f6", "reversi e6 f4"]);
    assert_eq!(outline("1. 445\n2. 455", Some("connect4")), ["connect4 4 4 5", "connect4 4 5 5"]);
}

#[test]
fn a_long_line_that_might_go_on_names_the_flag_that_joins() {
    let file = "h8 b1 c1 d1 e1 f1 g1 h1 i1 j1 k1\nl1 m1\n\nh8";
    let games = read_with(file, ReadOptions::default());
    assert!(games.len() == 3 && games[0].warnings[0].contains("--join-lines"));
    let joined = read_with(file, ReadOptions { join_lines: true, ..ReadOptions::default() });
    assert_eq!(joined.iter().map(|it| it.record.moves().len()).collect::<Vec<_>>(), [13, 1]);
}

#[test]
fn lines_are_joined_where_the_text_or_the_rules_leave_no_doubt() {
    for file in ["h8, i9,\ng7, j10", "1. h8 i9\n2. g7 j10", "1. h8\ni9 2. g7\nj10"] {
        assert_eq!(outline(file, None), ["gomoku h8 i9 g7 j10"], "{file}");
    }
    assert_eq!(outline("f5\nf6\ne6\nf4", None), ["reversi f5 f6 e6 f4"]);
}

#[test]
fn a_transcript_may_be_followed_by_its_name() {
    let file = "3\nF5d6C3    Some line (a3)\nf5f6 Another opening\nf5\tFirst";
    let games: Vec<_> = entries(file, None).into_iter().map(|it| it.unwrap().record).collect();
    let named: Vec<_> = games.iter().map(|it| (it.moves().len(), &*it.tags["opening"])).collect();
    assert_eq!(named, [(3, "Some line (a3)"), (2, "Another opening"), (1, "First")]);
    for damaged in ["f5 d6 xxx c3 d3", "f5d6cx  A very long name for an opening"] {
        assert!(entries(format!("{damaged}\nf5"), None)[0].is_err(), "{damaged}");
    }
}

#[test]
fn connect_four_may_be_in_letters_or_squares() {
    for file in ["ddec", "D D E C", "1. d1 d2 2. e1 c1"] {
        assert_eq!(outline(file, Some("connect4")), ["connect4 4 4 5 3"], "{file}");
    }
    assert_eq!(outline("d d e c", None), ["connect4 4 4 5 3"]);
    assert_eq!(outline("d1 d2 e1", None), ["the moves are legal in connect4 and in gomoku"]);
    assert!(outline("d1 d3", Some("connect4"))[0].contains("where the stone falls, which is d2"));
    assert_eq!(record("Cabbage\nh8").tags["title"], "Cabbage");
}

#[test]
fn points_may_be_joined_by_underscores() {
    assert_eq!(outline("h8_j10_g7", None), ["gomoku h8 j10 g7"]);
}

#[test]
fn columns_counted_from_zero_are_named_as_the_cause() {
    for game in [None, Some("connect4")] {
        assert!(outline("3 3 0 6 2", game)[0].contains("from 0"));
    }
    assert!(
        entries("330\n33", Some("connect4"))[1].as_ref().unwrap().warnings[0].contains("from 0")
    );
}
