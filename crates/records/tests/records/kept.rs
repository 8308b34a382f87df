//! A record keeps what it does not understand. Its own format gives that back, also by way of JSON
//! Lines, and any other says what it leaves out.

use plyforge::record::{Format, Node, Record};
use plyforge::{GameResult, Player};
use plyforge_records::set_main_line;

use crate::{entry, record};

const SGF: &str = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Taraguchi-10]DT[2026.01.02 10:00]TM[600]RE[W+R]\
    GC[All]C[Start]AP[x:1];B[hh]BL[590.5]TR[hh][aa]LB[ii:A]\n\
    (;W[ig]WL[580]V[1.5]N[x];N[y])\n(;W[hg]XY[a\\]b]))\n";

fn text(record: &Record, format: Format) -> String {
    record.write(format).unwrap().text
}

fn assert_comes_back(file: &str, format: Format) {
    let first = entry(file).record;
    let line = text(&first, Format::Jsonl);
    let second = entry(&line).record;
    assert_eq!(text(&second, Format::Jsonl), line);
    for written in [first, second].map(|it| it.write(format).unwrap()) {
        assert_eq!((written.text.as_str(), written.left_out), (file, vec![]));
    }
}

#[test]
fn sgf_keeps_the_properties_of_every_node() {
    assert_comes_back(SGF, Format::Sgf);
}

#[test]
fn sgf_keeps_the_lines_that_cannot_be_played() {
    for moves in [
        ";B[hh]\n(;W[ii])\n(;W[hh]C[taken]\n(;B[aa]BL[1])\n(;B[zz]))",
        ";B[hh]\n(;W[ii])\n(;B[aa];W[bb])",
        ";B[hh];W[];B[ii]",
        ";B[hh]\n(;W[];B[ii])\n(;W[ii])",
        ";B[hh];AB[aa][bb]AE[hh]PL[B];B[ii]",
    ] {
        let file = format!("(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[freestyle]{moves})\n");
        assert_eq!(entry(&file).warnings.len(), 1, "{file}");
        assert_comes_back(&file, Format::Sgf);
    }
}

#[test]
fn ggf_keeps_times_evaluations_and_komi() {
    let board = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";
    let head = "GM[Othello]PC[x]RB[1500.5]TI[05:00//02:00]DT[2003.12.15_12:33:18.MST]";
    for result in ["TY[8]RE[-12.000:t]", "TY[8k]RE[+0.500]"] {
        let file = format!("(;{head}{result}{board}KB[/1]B[f5//0.01]W[d6/-2.5/20]CO[x]B[c3/1];)\n");
        assert_comes_back(&file, Format::Ggf);
    }
}

#[test]
fn pgn_keeps_tags_annotations_and_variations() {
    let head = "[Event \"e\"]\n[Date \"2021.03.??\"]\n[Black \"?\"]\n[White \"?\"]\n";
    let tags = "[GameType \"xot\"]\n[Annotator \"a\"]\n[Annotator \"b\"]\n[Two Words \"c\"]\n";
    let moves = "1. f5!? $1 {two\nlines} d6 ( 1... f6 2. e6 ( 2. d3 ) ) ( 1... a1 ) 2. c3";
    assert_comes_back(&format!("{head}[Result \"5-2\"]\n{tags}\n{moves} 5-2\n\n"), Format::Pgn);
    assert_comes_back(&format!("{head}[Result \"1-0\"]\n\n1. f5 resign 1-0\n\n"), Format::Pgn);
    let pente = text(&record("[Game \"Speed Pente\"]\n[Table \"7\"]\n1. K10"), Format::Pgn);
    assert!(pente.contains("\"Speed Pente\"") && pente.contains("[Table \"7\"]"), "{pente}");
}

#[test]
fn psq_keeps_times_levels_the_end_code_and_the_league() {
    let file =
        "Piskvorky 20x20, 7:0, 0\r\n10,10,456\r\nENGINE\r\nhomo-2\r\n15\r\n1,Freestyle20_1\r\n";
    assert_comes_back(file, Format::Psq);
}

#[test]
fn json_lines_keep_unknown_fields_and_variations_that_cannot_be_played() {
    let head = r#"{"format":1,"game":"kalah","setup":null,"moves":["1"],"result":null,"players":[null,null]"#;
    for rest in [
        r#""z":[1.10,123456789012345678901234567890],"a":{}"#,
        r#""properties":{"colour":"red"}"#,
        r#""variations":[{"line":0,"after":0,"moves":["2","9","3"],"comments":{"3":"c"},"by":"x"}]"#,
        r#""variations":[{"line":0,"after":1,"moves":["2"]},{"line":0,"after":1,"moves":["9"]}]"#,
    ] {
        assert_comes_back(&format!("{head},{rest}}}\n"), Format::Jsonl);
    }
}

#[test]
fn another_format_says_what_it_leaves_out() {
    let left_out = |file: &str, format| entry(file).record.write(format).unwrap().left_out;
    let lost = left_out(SGF, Format::Psq);
    for part in [
        "clock times",
        "marks",
        "labels",
        "evaluations",
        "the name of the rules",
        "details of the result",
        "other SGF properties",
    ] {
        assert!(lost.contains(&part), "{part}: {lost:?}");
    }
    assert_eq!(left_out("(;GM[Othello]B[f5/1/2];)", Format::Sgf), ["evaluations", "clock times"]);
    assert_eq!(left_out("[Event \"\"]\nf5 $1", Format::Ggf), ["move annotations"]);
    assert_eq!(left_out("(;GM[2](;B[f5])(;B[a1]))", Format::Ggf), ["moves that cannot be played"]);
    let xml = r#"<database><player id="1" country="2"/><game id="3" black="1"/></database>"#;
    assert_eq!(left_out(xml, Format::Sgf), ["RenjuNet's attributes"]);
    assert!(text(&record(xml), Format::Jsonl).contains(r#"["rif.black.country","2"]"#));
}

#[test]
fn a_kept_result_gives_way_to_a_changed_one() {
    let mut game = record(SGF);
    game.stated_result = Some(GameResult::Win(Player::First));
    assert!(text(&game, Format::Sgf).contains("RE[B+]"));
}

#[test]
fn a_kept_property_cannot_change_the_game() {
    let properties =
        r#"{"0":[["sgf.B","aa"],["sgf.AB","aa"],["sgf.X];B[aa",""],["sgf.XX","];B[aa"]]}"#;
    let game = record(format!(
        r#"{{"format":1,"game":"gomoku","moves":["h8"],"properties":{properties}}}"#
    ));
    let again = record(text(&game, Format::Sgf));
    assert_eq!(again.position(again.end()), game.position(game.end()));
}

#[test]
fn properties_stay_with_their_moves_when_the_tree_is_edited() {
    let mut game = record(SGF);
    let first = game.children(Node::START)[0];
    let &[main, other] = game.children(first) else { panic!("two replies") };
    game.promote(other);
    game.remove(main);
    let edited = text(&game, Format::Sgf);
    assert!(edited.ends_with("LB[ii:A];W[hg]XY[a\\]b])\n"), "{edited}");
}

#[test]
fn the_main_line_may_stop_before_moves_that_were_taken_back() {
    let mut game = record("f5 d6 c3");
    let first = game.children(Node::START)[0];
    set_main_line(&mut game, first);
    let mut again = record(text(&game, Format::Jsonl));
    assert_eq!((again.moves(), again.children(again.end()).len()), (vec!["f5"], 1));
    let sgf = again.write(Format::Sgf).unwrap();
    assert_eq!(sgf.left_out, ["variations after the last move"]);
    assert_eq!(record(sgf.text).moves(), ["f5"]);
    again.promote(again.children(again.end())[0]);
    assert_eq!(again.moves(), ["f5", "d6", "c3"]);
}
