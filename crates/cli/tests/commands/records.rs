use serde_json::json;

use crate::{Home, run, run_with};

const QUICK: &str = "--nodes 20000 --threads 1 --hash 1";
/// Yellow's second move throws away a win, and lets Red make an open three.
const LOST_GAME: &str = r#"{"format":1,"game":"connect4:width=5,height=4","moves":["3","3","2","3","4","1","5"],"players":["<b>\u001b","x"]}"#;

#[test]
fn a_bad_game_has_its_place_among_the_converted_ones() {
    let run = run_with("convert - --to jsonl", "f5d6\nf5d6a1\nf5f6\n");
    let games = run.objects();
    assert_eq!(
        (&games[0]["moves"], &games[2]["moves"]),
        (&json!(["f5", "d6"]), &json!(["f5", "f6"]))
    );
    assert_eq!((&games[1]["number"], &games[1]["line"]), (&json!(2), &json!(2)));
    assert!(run.err.contains("game 2, line 2: move 3 (a1)"), "{}", run.err);
    assert_eq!(run.status, Some(1));
}

#[test]
fn what_a_format_cannot_hold_is_said_once() {
    let run = run_with("convert - --to ggf", "(;GM[2];B[f5]C[c])".repeat(2));
    assert_eq!((run.status, run.out.lines().count()), (Some(0), 2));
    assert_eq!(run.err.matches("comments").count(), 1, "{}", run.err);
    assert!(run_with("convert - --to psq", "f5").err.contains("psq cannot hold Reversi"));
}

#[test]
fn pasted_moves_need_the_game_and_a_missing_file_is_not_moves() {
    assert_eq!(run("convert 4455 --game connect4 --to jsonl").object()["moves"][3], "5");
    for (run, words) in [
        (run("convert 4455 --to moves"), "--game"),
        (run("convert h8 h8 --game gomoku --to moves"), "move 2 (h8)"),
        (run("convert games/first --game gomoku --to moves"), "neither a file nor"),
        (run_with("convert - --to moves", "45"), "--game"),
        (run("convert a1.sgf --game gomoku --to moves"), "cannot read"),
        (run_with("convert - --number 2 --to svg", "f5"), "no game 2"),
    ] {
        assert!(run.status == Some(2) && run.err.contains(words), "{}", run.err);
    }
}

#[test]
fn a_review_names_the_deciding_move_in_every_form() {
    let review = |form: &str| run_with(&format!("review - {QUICK} {form}"), LOST_GAME);
    let answer = review("--json").object();
    assert_eq!(answer["deciding_move"], 4);
    assert_eq!(
        (&answer["moves"][3]["mark"], &answer["moves"][3]["proof"]),
        (&json!("missed_win"), &json!("exact"))
    );

    let text = review("").out;
    assert!(
        text.contains("The deciding move was move 4, Yellow's 3") && !text.contains('\u{1b}'),
        "{text}"
    );

    let page = review("--html").out;
    assert!(page.contains("&lt;b&gt;") && !page.contains("<b>") && page.ends_with("</html>\n"));

    let annotated = review("--to jsonl").object();
    assert!(annotated["comments"]["4"].as_str().unwrap().contains("It decided the game"));
    assert_eq!(annotated["variations"].as_array().unwrap().last().unwrap()["after"], 3);
}

#[test]
fn several_files_are_read_in_turn_and_a_bad_one_stops_no_other() {
    let home = Home::new();
    for (name, text) in [("a.txt", "f5d6\nf5f6"), ("b.sgf", "(;GM[4];B[hh])"), ("c.txt", "Hello.")]
    {
        std::fs::write(home.0.path().join(name), text).unwrap();
    }
    let run = home.run("convert a.txt c.txt missing.sgf b.sgf --to moves");
    let lists: Vec<_> = run.out.lines().filter(|it| !it.starts_with('#')).collect();
    assert_eq!((lists, run.status), (vec!["f5 d6", "f5 f6", "h8"], Some(1)));
    assert!(run.err.contains("c.txt") && run.err.contains("missing.sgf"), "{}", run.err);
    assert_eq!(home.run("convert a.txt b.sgf --number 3 --to jsonl").object()["game"], "gomoku");
    assert_eq!(home.run(&format!("review a.txt b.sgf --json {QUICK}")).objects().len(), 3);
}

#[test]
fn flags_decide_what_a_file_leaves_open() {
    let name = run_with("convert - --encoding latin1 --to jsonl", b"(;GM[4]PB[caf\xe9])");
    assert_eq!(name.object()["players"][0], "café");
    let joined = run_with("convert - --game kalah --join-lines --to jsonl", "1 2\n3 4");
    assert_eq!(joined.object()["moves"], json!(["1", "2", "3", "4"]));
}
