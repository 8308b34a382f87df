//! The files of other sites and programs, and what their readers need of ours.

use plyforge::record::{Format, Node, Record};
use plyforge::{GameResult, Player};
use plyforge_records::{ReadOptions, write_encoded};

use crate::{entries, entry, outline, read_with, record, with_encoding};

const BLACK_WINS: Option<GameResult> = Some(GameResult::Win(Player::First));
const WHITE_WINS: Option<GameResult> = Some(GameResult::Win(Player::Second));

fn library(nodes: &[u8]) -> Vec<u8> {
    [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], nodes].concat()
}

fn names(record: &Record) -> [&str; 2] {
    record.players.each_ref().map(|it| it.as_deref().unwrap_or(""))
}

#[test]
fn renlib_has_variations_comments_labels_and_marks() {
    let file = library(
        b"\0\0\x78\x18top\x08a\r\nb\0\0\x69\xc1\0\x01A\0\x68\xc8\x08x\0\0\x01\x43\0\x01B\0",
    );
    let game = record(&file);
    let first = game.children(Node::START)[0];
    assert_eq!((game.moves(), game.comment(first)), (vec!["h8", "i9"], "top\na\nb"));
    let sgf = game.write(Format::Sgf).unwrap().text;
    assert!(sgf.contains("LB[ig:A][aa:B]\n(;W[ig])\n(;W[hg]C[x])"), "{sgf}");
    let written = record(game.write(Format::Jsonl).unwrap().text).write(Format::Lib).unwrap();
    assert_eq!((written.bytes(), &written.left_out), (&file[..], &vec![]));
}

#[test]
fn renlib_may_lack_its_root_end_early_or_hold_a_pass() {
    for nodes in [&b"\x78\0\x69\x40"[..], b"\x78\0\x69\x40\x1a", b"\x78\0\x69\xc0", b"\x78\0\x69\0"]
    {
        assert_eq!(outline(library(nodes), None), ["gomoku h8 i9"]);
    }
    let with_pass = library(b"\0\0\x78\0\0\0\x69\x40");
    assert_eq!(entry(&with_pass).record.write(Format::Lib).unwrap().bytes(), with_pass);
    assert!(outline(library(b"\x78\x08cut"), None)[0].contains("breaks off"));
}

#[test]
fn renlib_s_text_is_kept_unread_until_its_encoding_is_named() {
    let file = library(b"\0\0\x78\x48\xba\xda\0\0");
    let unread = entry(&file);
    assert!(unread.warnings[0].contains("--encoding"));
    assert_eq!(unread.record.write(Format::Lib).unwrap().bytes(), file);
    let game = read_with(&file, with_encoding("gbk")).remove(0).record;
    assert_eq!(game.comment(game.end()), "黑");
    assert_eq!(write_encoded(&game, Format::Lib, "gbk".parse().ok()).unwrap().bytes(), file);
}

#[test]
fn a_pos_file_is_known_by_its_name_and_its_length() {
    let options = || ReadOptions { file_name: "a.POS".into(), ..ReadOptions::default() };
    assert_eq!(read_with([3, 0x70, 0x71, 0], options())[0].record.moves(), ["h8", "i8", "a15"]);
    let error =
        plyforge_records::reader(&[3, 0x70, 0x81][..], options()).next().unwrap().unwrap_err();
    assert!(error.to_string().contains("length"));
}

#[test]
fn yixin_gives_the_height_first_and_the_row_first() {
    assert_eq!(outline("10\n20\n2\n0 19\n9 0\n", None), ["gomoku:size=20x10 t10 a1"]);
    assert!(outline("15\n15\n3\n7 7\n", None)[0].contains("1 of its 3 moves"));
}

#[test]
fn gomotur_counts_from_zero_on_a_board_of_twenty() {
    let game = record("first.exe\r\nsecond.exe\r\n0,0,12\r\n19,18\r\n-1\r\n");
    assert_eq!((game.moves(), names(&game)), (vec!["a20", "t2"], ["first.exe", "second.exe"]));
    assert!(game.write(Format::Psq).unwrap().text.contains("\n1,1,12\r"));
}

#[test]
fn playok_s_seats_are_turned_into_colours() {
    let game = |moves: &str| {
        let tags = "[Black \"one\"]\n[White \"two\"]\n[BlackElo \"9\"]\n[Result \"1-0\"]";
        record(format!("{tags}\n[GameType \"61,15\"]\n\n{moves} 1-0"))
    };
    let kept = game("1. h8 i9 2. g7 white 3. -- j10");
    assert_eq!((names(&kept), kept.result()), (["one", "two"], BLACK_WINS));
    let swapped = game("1. h8 i9 2. g7 black 3. j10");
    assert_eq!((names(&swapped), swapped.result()), (["two", "one"], WHITE_WINS));
    assert_eq!((swapped.moves(), &*swapped.tags["rating2"]), (kept.moves(), "9"));
    let renju = game("1. h8 -- 2. i9 -- 3. g7 j10 4. f6 -- 5. e5 e5 6. -- d4");
    assert_eq!(renju.game().to_string(), "gomoku:rule=renju");
    assert_eq!(
        (renju.moves().join(" "), names(&renju)),
        ("h8 i9 g7 j10 e5 d4".into(), ["one", "two"])
    );
}

#[test]
fn pente_org_s_gomoku_has_no_column_i() {
    let game = |moves: &str| outline(format!("[Game \"Gomoku\"]\r\n\r\n{moves} 1-0"), None);
    assert_eq!(game("1. K10 H9 2. T19"), ["gomoku:size=19,rule=standard j10 h9 s19"]);
    assert!(game("1. K10 I9")[0].contains("move 2 (I9"));
}

#[test]
fn othello_quest_s_result_is_seen_from_the_side_to_move() {
    let head = r#""created":"2025-01-01T02:00:00+05:30","players":[{"name":"a","oldR":1.5e3},{"name":"b"}]"#;
    let alone = format!(
        r#"{{{head},"position":{{"startPos":"f5d6","moves":[{{"m":"c3"}},{{"s":"LOSE:RESIGN"}}]}}}}"#
    );
    let game = record(&alone);
    assert_eq!(
        (game.moves(), names(&game), game.result()),
        (vec!["f5", "d6", "c3"], ["a", "b"], BLACK_WINS)
    );
    assert_eq!((game.date.as_deref(), &*game.tags["rating1"]), (Some("2024-12-31"), "1500"));
    let listed = r#"{"finalStatus":"WIN:TIMEUP","position":{"moves":[{"m":"f5"}]}}"#;
    for file in [format!("[\n{alone},\n{listed}]"), format!("{{\"games\":[{alone},{listed}]}}")] {
        let results: Vec<_> =
            entries(file, None).into_iter().map(|it| it.unwrap().record.result()).collect();
        assert_eq!(results, [BLACK_WINS, WHITE_WINS]);
    }
}

#[test]
fn eothello_s_table_reads_alike_from_a_spreadsheet() {
    for file in [
        "eOthello_game_id,winner,game_moves\n7,-1,f5d6\n",
        "Games\n\n\"Game moves\"; Winner;eothello_game_id;\n\"f5d6\"; -1.0;7;\n;;;\n",
    ] {
        let game = record(file);
        assert_eq!(
            (game.moves(), game.result(), &*game.tags["id"]),
            (vec!["f5", "d6"], WHITE_WINS, "7")
        );
    }
    assert!(outline("winner,game_moves\nn/a,f5", None)[0].contains("`winner` is `n/a`"));
}

#[test]
fn a_uci_row_goes_up_each_column_and_its_value_is_no_result() {
    let game = record(format!("x,o,{}x,b,b,b,b,b,loss", "b,".repeat(34)));
    assert!(game.position(Node::START).setup().ends_with("/o....../x.....x"));
    assert_eq!((game.result(), &*game.tags["value"]), (None, "loss"));
}

#[test]
fn playstrategy_writes_results_as_in_chess() {
    let result = |text: &str| record(format!("(;GM[2]RE[{text}];B[fe])")).result();
    assert_eq!(
        ["1-0", "0-1", "1/2-1/2", "*"].map(result),
        [BLACK_WINS, WHITE_WINS, Some(GameResult::Draw), None]
    );
}

#[test]
fn our_ggf_has_nothing_that_nboard_refuses() {
    let mut game = record("(;GM[Othello]PB[a\\]b]RB[pro]RE[+0.000:s]B[f5];)");
    assert_eq!((names(&game)[0], game.result()), ("a]b", Some(GameResult::Draw)));
    for _ in 0..2 {
        let written = game.write(Format::Ggf).unwrap();
        assert!(
            written.text.starts_with("(;GM[Othello]PB[a)b]TY[8]RE[+0.000]BO["),
            "{}",
            written.text
        );
        game = record(written.text);
    }
}

#[test]
fn our_passes_are_those_that_edax_and_quarry_read() {
    let mut game = record("d3 c3 b3 b2 f5 a3 a1 c1 pass e3");
    assert!(game.write(Format::Pgn).unwrap().text.contains("c1 5. -- e3"));
    assert!(game.write(Format::Sgf).unwrap().text.contains(";W[c1];W[e3]"));
    let pass = game.parent(game.end()).unwrap();
    game.set_comment(pass, "forced");
    let text = game.write(Format::Sgf).unwrap().text;
    assert!(text.contains(";W[c1];PA[]C[forced];W[e3]"), "{text}");
    assert_eq!(record(text).comment(pass), "forced");
}

#[test]
fn our_psq_marks_people_as_piskvork_does() {
    let mut game = record("h8");
    game.players = [Some("Player A".into()), Some("pbrain-x.exe".into())];
    let text = game.write(Format::Psq).unwrap().text;
    assert!(
        text.contains(", 0:11, 0\r\n") && text.contains("\nhomo-Player A\r\npbrain-x.exe\r"),
        "{text}"
    );
    assert_eq!(record(text).players, game.players);
}
