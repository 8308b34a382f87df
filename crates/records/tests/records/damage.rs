//! A damaged game is reported. It is never lost in silence, and takes no other with it.

use plyforge::record::Format;

use crate::{entries, entry, outline, record};

const TRANSCRIPT: &str = "f5d6c3d3c4f4f6f3e6e7d7g6d8c5c6c7c8b6b5a6";

/// For each game, whether it loads.
fn loads(file: impl AsRef<[u8]>) -> Vec<bool> {
    entries(file, None).iter().map(Result::is_ok).collect()
}

#[test]
fn a_transcript_that_lacks_a_character_is_not_taken_for_a_title() {
    for at in 0..TRANSCRIPT.len() {
        let damaged = format!("{}{}", &TRANSCRIPT[..at], &TRANSCRIPT[at + 1..]);
        assert_eq!(
            loads(format!("{TRANSCRIPT}\n{damaged}\n{TRANSCRIPT}")),
            [true, false, true],
            "{damaged}"
        );
    }
    let board = "---------------------------OX------XO---------------------------";
    assert_eq!(loads(format!("{} X; A1:+2;\nf5", board.replacen('-', "?", 1))), [false, true]);
    assert_eq!(loads(format!("{} b;", board.replace('X', "b").replace('O', "w"))), [true]);
}

#[test]
fn a_fault_in_a_wrapped_transcript_is_reported_and_spares_the_next_game() {
    for at in [20, 32, 36] {
        let mut damaged = TRANSCRIPT.to_owned();
        damaged.replace_range(at..at + 2, "h1");
        damaged.insert(32, '\n');
        let games = outline(format!("{damaged}\n{TRANSCRIPT}"), None);
        assert!(games.iter().any(|it| it.starts_with("game ")), "{games:?}");
        assert_eq!(games.last(), outline(TRANSCRIPT, None).last());
    }
}

#[test]
fn titles_numbers_and_results_around_a_list_are_not_moves() {
    for file in ["WC 1977\n-----\nf5d6", "1977\nf5d6", "f5d6; 34-30", "1. f5 d6 1-0"] {
        assert_eq!(outline(file, None), ["reversi f5 d6"], "{file}");
    }
    assert_eq!(outline("1. 4 4\n2. 5 5", Some("connect4")), ["connect4 4 4 5 5"]);
    assert!(outline("# game: gomoku:rule=renjoo\nh8", None)[0].contains("renjoo"));
}

#[test]
fn a_torn_game_does_not_merge_with_the_next() {
    for file in [
        "(;GM[4];B[aa]C[cut\n(;GM[4];B[hh])",
        "1 (;GM[Othello]DT[20\n2 (;GM[Othello]B[f5];)",
        "(;CA[UTF-8]GM[4];B[aa]\n(;CA[UTF-8]GM[4];B[hh])",
        "GM[4];B[aa])\n(;GM[4];B[hh])",
        "[Event \"\"]\n1. d3 {open\n[Event \"\"]\n1. f5 {closed}",
        "<database><game><move>a1</move><game><move>h8</move></game></database>",
        "<database><game><move>a1</game><game><move>h8</move></game></database>",
        "Piskvorky 15x15, 0:0, 0\n1,1,0\n9,,65\n2,2,0\nPiskvorky 15x15, 0:0, 0\n8,8,0",
    ] {
        assert_eq!(loads(file), [false, true], "{file}");
    }
    assert_eq!(loads("<database><game><move>h8</move></game>"), [true, false]);
}

#[test]
fn a_comment_may_quote_a_game() {
    let mut game = record("h8");
    game.set_comment(game.end(), "Compare:\n(;GM[4];B[aa])");
    let again = record(game.write(Format::Sgf).unwrap().text);
    assert_eq!(again.comment(again.end()), game.comment(game.end()));
}

#[test]
fn games_may_share_a_line_or_be_wrapped_anywhere() {
    let game = record("[Event \"e\"][Black \"b\"] 1. f5 d6 *");
    assert_eq!((game.moves(), game.players[0].as_deref()), (vec!["f5", "d6"], Some("b")));
    for file in [
        "1. f5 d6\n\n[Event \"\"]\n1. f5",
        "[Event \"\"]\n1. f5 d6\n\nRound two\n[Event \"\"]\n1. f5",
        "[Game \"Pente\"]\n1. K10 0-1[Game \"Pente\"]\n1. K10 0-1",
        "(;GM[Othe\nllo]B[f\n5];)(;GM[2];B[f\n5])",
        "H0 C2 [36:36] H0 C3 [36:36]",
    ] {
        assert_eq!(loads(file), [true, true], "{file}");
    }
}

#[test]
fn the_user_s_keys_overrule_the_file_s_even_with_their_defaults() {
    let file = "(;GM[4]SZ[9]RU[Renju];B[aa])";
    assert_eq!(outline(file, Some("gomoku:rule=freestyle")), ["gomoku:size=9 a9"]);
    assert_eq!(outline(file, Some("gomoku")), ["gomoku:size=9,rule=renju a9"]);
}

#[test]
fn sgf_that_names_no_game_is_told_by_its_content() {
    assert_eq!(outline("(;FF[4];B[f5];W[d6])", None), ["reversi f5 d6"]);
    assert_eq!(loads("(;SZ[19]RU[Japanese]KM[6.5];B[aa])"), [false]);
}

#[test]
fn a_pass_or_a_setup_in_gomoku_ends_the_main_line_with_a_warning() {
    for step in ["W[]", "AW[aa]"] {
        let game = entry(format!("(;GM[4];B[hh];{step};B[ii])"));
        assert_eq!(game.record.moves(), ["h8"]);
        assert!(game.warnings[0].starts_with("move 2"), "{:?}", game.warnings);
    }
}
