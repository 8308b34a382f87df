//! The command line.

use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{command, saved_game};

const SMALL: &str = "--threads 1 --hash 1";

fn run_in(home: &Path, arguments: &str, input: &str) -> String {
    let mut command = command(home, arguments);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{arguments}");
    String::from_utf8(output.stdout).unwrap()
}

fn run(arguments: &str) -> String {
    run_in(tempdir().unwrap().path(), arguments, "")
}

fn answer(arguments: &str) -> Value {
    serde_json::from_str(&run(&format!("{arguments} --json"))).unwrap()
}

#[test]
fn the_help_lists_it() {
    assert!(run("--help").contains("tic-tac-toe\n      opening   free, swap or offer"));
    assert!(run("solve --help").contains("tic-tac-toe"));
}

#[test]
fn show_draws_it_with_its_rules() {
    let shown = run("show tic-tac-toe:opening=swap b2 swap a1 --rules");
    for part in ["2 . X .", "1(O). .", "X to move", ".../.x./o.. swapped", "take over X"] {
        assert!(shown.contains(part), "`{part}` in\n{shown}");
    }
    let shown = answer("show tic-tac-toe:opening=swap b2 swap --rules");
    assert_eq!((&shown["to_move"], shown["rules"].as_array().unwrap().len()), (&json!(1), 2));
}

#[test]
fn solve_proves_the_draw_and_the_wins() {
    for (position, outcome) in [
        ("tic-tac-toe", "draw"),
        ("tic-tac-toe b2 b1", "win"),
        ("tic-tac-toe:opening=swap b2 swap b1", "win"),
        ("tic-tac-toe:opening=offer", "draw"),
    ] {
        assert_eq!(answer(&format!("solve {position} {SMALL}"))["outcome"], outcome, "{position}");
    }
}

#[test]
fn both_engines_block_a_line() {
    for engine in ["main", "classic"] {
        let analysis = answer(&format!("analyze tic-tac-toe a1 b2 b1 --engine {engine} {SMALL}"));
        assert_eq!(analysis["best"], "c1", "{engine}");
    }
}

#[test]
fn play_punishes_a_mistake_and_saves_the_game() {
    let home = tempdir().unwrap();
    let arguments = format!("play tic-tac-toe a1 b2 b1 c1 --nodes 100000 {SMALL}");
    assert!(run_in(home.path(), &arguments, "c3\n").contains("O has won"));
    assert_eq!(saved_game(home.path())["moves"], json!(["a1", "b2", "b1", "c1", "c3", "a3"]));
}

#[test]
fn a_record_keeps_a_swap_and_an_offer_and_credits_the_right_player() {
    for (opening, moves, winner) in
        [("swap", "b2,swap,b1,a1,c3,a2,a3,c2", "p2"), ("offer", "a1+b2,b2,b1,a1,c3,a2,a3,c2", "p1")]
    {
        let record =
            run(&format!("convert {moves} --game tic-tac-toe:opening={opening} --to jsonl"));
        let read: Value = serde_json::from_str(&record).unwrap();
        assert_eq!(read["moves"], json!(Vec::from_iter(moves.split(','))));
        assert_eq!(read["result"], winner);
        let home = tempdir().unwrap();
        assert_eq!(run_in(home.path(), "convert - --to jsonl", &record), record);
        let review = run_in(home.path(), &format!("review - --nodes 100000 {SMALL}"), &record);
        assert!(review.contains("X won") && review.contains("O's b1"), "{review}");
    }
}

#[test]
fn the_main_engine_loses_no_game_of_a_match() {
    let arguments = "match tic-tac-toe --player main --player classic --nodes 50000 --games 2";
    let report = answer(&format!("{arguments} --opening-plies 0 --hash 1 --concurrency 1"));
    let pairing = &report["pairings"][0];
    assert_eq!((&report["games"], &pairing["losses"]), (&json!(2), &json!(0)), "{report}");
}
