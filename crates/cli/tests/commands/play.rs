use serde_json::json;

use crate::run_with;

const QUICK: &str = "--nodes 300 --threads 1 --hash 1";

#[test]
fn the_engine_answers_each_move_until_the_input_ends() {
    let run = run_with(&format!("play connect4 {QUICK} --json"), "4\n4\n");
    let lengths = run.objects().into_iter().map(|it| it["moves"].as_array().unwrap().len());
    assert_eq!(lengths.collect::<Vec<_>>(), [0, 1, 2, 3, 4]);
    assert_eq!(run.status, Some(0));
}

#[test]
fn an_illegal_move_says_why_and_changes_nothing() {
    let run = run_with(&format!("play reversi {QUICK}"), "a1\nf5\n");
    assert!(run.out.contains("Not played:") && run.out.contains("flips nothing"), "{}", run.out);
    assert!(run.out.contains("Game: f5 "), "{}", run.out);
}

#[test]
fn undo_goes_back_to_the_last_choice_and_a_hint_plays_nothing() {
    let shown = run_with(&format!("play kalah {QUICK} --json"), "1\n2\nhint\nundo\n").objects();
    assert!(shown[shown.len() - 2]["best"].is_string());
    assert_eq!(shown.last().unwrap()["moves"], json!(["1"]));
}

#[test]
fn the_engine_beats_a_player_who_takes_the_columns_in_turn() {
    let moves = "1\n2\n3\n4\n5\n6\n7\n".repeat(21);
    let arguments = format!("play connect4 --first computer {QUICK} --json");
    assert_eq!(run_with(&arguments, moves).objects().last().unwrap()["result"], "p1");
}
