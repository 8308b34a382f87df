//! The corners of the rules, and the wording of refusals.

use plyforge_game::text::{Notation, read_position};
use plyforge_game::view::{Cell, Change, Visible, make};
use plyforge_game::{Game, GameResult, Player, perft};
use plyforge_reversi::Reversi;
use plyforge_search::Valued;
use plyforge_testkit::position;

fn at(text: &str) -> Reversi {
    position("", text)
}

/// A setup whose first squares are given, with the rest empty.
fn setup(squares: &str, mover: char) -> String {
    format!("{squares:-<64} {mover}")
}

fn refusal(text: &str) -> String {
    read_position(&at("start"), text).err().expect("a refusal").to_string()
}

/// Black has no move, and White has c1. Then Black again has none, and White has c3.
fn black_must_pass() -> String {
    setup("OX--------------OX", 'X')
}

#[test]
fn perft_matches_the_published_counts() {
    let counts = [1, 4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288];
    for (depth, count) in (0..).zip(counts) {
        assert_eq!(perft(&at("start"), depth), Some(count));
    }
}

#[test]
fn perft_counts_a_pass_as_a_move() {
    let counts = [1, 2, 3, 4].map(|depth| perft(&at(&black_must_pass()), depth));
    assert_eq!(counts, [1, 2, 2, 2].map(Some));
}

#[test]
fn a_list_that_ends_before_a_pass_leaves_it_to_be_played() {
    let game = at(&format!("{} moves c1", black_must_pass()));
    assert_eq!((game.mover(), game.result()), (Player::First, None));
    assert_eq!(game.legal_hint(), "legal: pass");
    assert_eq!(game.change(game.moves()[0]), Change::Pass);
}

#[test]
fn passes_may_be_left_out_or_written_in_any_usual_way() {
    for list in ["c1c3", "pass c1 PASS c3", "passc1passc3", "PAc1psc3", "--c1--c3", "-- c1 -- c3"] {
        let replay = read_position(&at("start"), &format!("{} moves {list}", black_must_pass()));
        let played: Vec<_> = replay.unwrap().history.iter().map(|it| it.0.to_string()).collect();
        assert_eq!(played, ["pass", "c1", "pass", "c3"], "{list}");
    }
}

#[test]
fn empty_squares_go_to_the_winner_in_the_value_but_not_in_the_score() {
    let game = at(&setup("XXX-----------------------------O", 'O'));
    assert_eq!(game.result(), Some(GameResult::Win(Player::First)));
    assert_eq!((game.final_value(), game.score().unwrap().counts), (-62, [3, 1]));
    assert!(game.moves().is_empty());

    let drawn = at(&setup("X------O", 'X'));
    assert_eq!((drawn.result(), drawn.final_value()), (Some(GameResult::Draw), 0));
}

#[test]
fn a_run_does_not_wrap_round_the_board() {
    assert!(at(&setup("------XO", 'X')).moves().iter().all(|mv| mv.to_string() == "pass"));
}

#[test]
fn a_move_names_its_flips_by_direction() {
    let game = at(&setup("-OOX----OO------X-O", 'X'));
    let cell = Cell { x: 0, y: 7 };
    let flipped = vec![make::run(cell, (1, 0), 2), make::run(cell, (0, -1), 1)];
    let change = game.change(game.read_move("a1").unwrap());
    assert_eq!(change, make::place(cell, flipped, Vec::new()));
}

#[test]
fn setups_are_read_leniently_and_written_as_obf() {
    let start = at("start").setup();
    assert_eq!(start, setup(&format!("{:->29}------XO", "OX"), 'X'));
    let loose = start.replace('X', "*").replace('-', ". ").to_lowercase();
    for text in [format!("{start}; F5:+0; moves"), start.replace(' ', ""), loose] {
        assert_eq!(at(&text), at("start"), "{text}");
    }
}

#[test]
fn a_refused_move_is_named_with_the_legal_ones() {
    for (text, fault) in [
        ("f5a1", "(a1) flips nothing"),
        ("f5f5", "(f5) is occupied"),
        ("f5 pass", "(pass) is allowed only to a player with no move"),
        ("f5 i9", "(i9) is not a square from a1 to h8, or `pass`"),
        ("f5 é;d6", "(é;d6) is not a square from a1 to h8, or `pass`"),
    ] {
        assert_eq!(refusal(text), format!("move 2 {fault}; legal: f4 d6 f6"));
    }
    let late = format!("{} moves c1 c3 pass", black_must_pass());
    assert_eq!(refusal(&late), "move 3 (pass) comes after the end of the game");
}

#[test]
fn a_refused_setup_names_its_fault() {
    for (text, fault) in [
        ("XO- X".to_owned(), "it has 4 symbols, not 65; a setup is 64 of X, O and -"),
        (setup("Z", 'X'), "a1 is `Z`"),
        (setup("XO", 'B'), "the mover is `B`"),
        (setup("XO", '-'), "it names no mover"),
        (setup("XO", 'X') + " c1", "`c` follows the mover; put `moves` before"),
    ] {
        assert!(refusal(&text).contains(fault), "{}", refusal(&text));
    }
}
