use serde_json::{Value, json};

use crate::{run, run_with};

const GAMES: [&str; 5] =
    ["connect4:width=9 45", "kalah 2", "reversi f5", "gomoku h8 i9", "pente K10 L11"];

fn timeless(mut answer: Value) -> Value {
    assert!(answer.as_object_mut().unwrap().remove("seconds").is_some());
    answer
}

#[test]
fn a_solve_gives_the_value_in_numbers_and_in_words() {
    let answer = run("solve connect4 4455 --hash 1 --json").object();
    for (field, expected) in [
        ("value", json!(18)),
        ("proof", json!("exact")),
        ("outcome", json!("win")),
        ("plies", json!(3)),
        ("win_chance", json!(1.0)),
    ] {
        assert_eq!(answer[field], expected, "{field}");
    }
    assert_eq!(answer["pv"][0], answer["best"]);
    assert!(run("solve connect4 4455 --hash 1").out.contains("wins in 3 plies"));
}

#[test]
fn a_finished_game_has_a_result_and_no_best_move() {
    for command in ["solve", "analyze"] {
        let answer = run(&format!("{command} connect4 1212121 --hash 1 --json")).object();
        assert_eq!((&answer["best"], &answer["outcome"]), (&Value::Null, &json!("loss")));
    }
}

#[test]
fn a_solve_at_its_limit_claims_no_proof() {
    let answer = run("solve reversi --nodes 2000 --hash 1 --json").object();
    assert_eq!((&answer["proof"], &answer["outcome"]), (&json!("none"), &Value::Null));
    assert!(answer["best"].is_string());
}

#[test]
fn one_thread_with_a_node_limit_repeats_itself() {
    for game in GAMES {
        let arguments =
            format!("analyze {game} --nodes 3000 --threads 1 --lines 2 --hash 1 --json");
        let answer = timeless(run(&arguments).object());
        assert_eq!(answer["lines"].as_array().unwrap().len(), 2, "{game}");
        assert_eq!(answer, timeless(run(&arguments).object()), "{game}");
    }
}

#[test]
fn the_classic_engines_repeat_their_analysis() {
    for (game, seed) in GAMES.into_iter().flat_map(|game| [(game, ""), (game, "--seed 7")]) {
        let arguments = format!("analyze {game} --engine classic --depth 2 {seed} --json");
        assert_eq!(timeless(run(&arguments).object()), timeless(run(&arguments).object()));
    }
}

#[test]
fn the_trace_shows_windows_values_and_cut_offs() {
    let trace = run("analyze kalah:pits=3,stones=2 --engine classic --depth 3 --trace").out;
    for part in ["\n  max 1 (-inf, inf)", "\n    min 1 (", " = ", "cut"] {
        assert!(trace.contains(part), "{part}: {trace}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_what_is_known() {
    use std::process::Command;
    use std::time::Duration;

    const SIGINT_BIT: u64 = 1 << 1;
    let child = crate::spawn("solve reversi --hash 1 --threads 2 --json");
    let pid = child.id().to_string();
    let handles_sigint = || {
        let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & SIGINT_BIT != 0
    };
    assert!((0..10_000).any(|_| {
        std::thread::sleep(Duration::from_millis(5));
        handles_sigint()
    }));
    assert!(Command::new("sh").args(["-c", "kill -INT $0", &pid]).status().unwrap().success());
    let answer = crate::finish(child).object();
    assert_eq!(answer["proof"], "none");
    assert!(answer["best"].is_string());
}

#[test]
fn a_win_by_threats_comes_with_the_answer_to_each_defence() {
    let out = run("solve gomoku h8 a1 i8 a15 j9 o15 j10 o1 --hash 1 --threads 1").out;
    let (_, defences) = out.split_once("Defences to j8:\n").expect(&out);
    let (defences, _) = defences.split_once("Depth").expect(&out);
    assert!(defences.lines().all(|row| row.ends_with("wins in 3 plies")), "{out}");
    assert!(defences.contains("k8  ") && defences.contains("any other"), "{out}");
}

#[test]
fn the_defences_are_answered_past_the_limit_and_their_nodes_are_counted() {
    let solve = "solve gomoku:rule=renju h8 h9 i9 g9 g7 j10 --nodes 120000 --hash 16 --threads 1";
    let out = run(solve).out;
    assert!(out.contains("\n         e5  i8 wins in at most"), "{out}");
    let effort = out.lines().last().unwrap().replace(',', "");
    let nodes: u64 = effort.split(' ').nth(2).unwrap().parse().unwrap();
    assert!(nodes > 120_000, "{out}");
}

#[test]
fn a_solve_without_a_proof_says_unknown() {
    let solve = "solve gomoku --nodes 300 --hash 1 --threads 1";
    assert!(run(&format!("{solve} h8 i9")).out.contains("\nUnknown: "));
    let rows = run_with(&format!("{solve} --batch -"), "h8 i9\nh8 a1 i8 a3 j8 a5 k8 a7\n").out;
    assert_eq!(rows.lines().map(|it| it.starts_with("unknown")).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_solve_may_ask_only_whether_a_value_is_reached() {
    for (value, holds) in [(-3, true), (18, true), (19, false)] {
        let answer =
            run(&format!("solve connect4 4455 --at-least {value} --hash 1 --json")).object();
        assert_eq!((&answer["at_least"], &answer["holds"]), (&json!(value), &json!(holds)));
    }
    let open = run("solve reversi --at-least 1 --nodes 500 --hash 1 --json").object();
    assert_eq!(open["holds"], Value::Null);
    assert!(
        run("solve connect4 4455 --at-least 19 --hash 1").out.contains("No: the value is less")
    );
}

#[test]
fn each_answer_of_a_batch_carries_its_position_and_line() {
    for command in ["show", "perft --depth 1", "analyze --depth 1 --hash 1", "solve --hash 1"] {
        let arguments = format!("{command} connect4 --batch - --shard 2/2 --json");
        let answer = run_with(&arguments, "# two\n1212\n\n4455\n").object();
        let expected = [json!("connect4"), json!("4 4 5 5"), json!(4)];
        assert_eq!(["game", "position", "line"].map(|it| answer[it].clone()), expected);
    }
}

#[test]
fn an_analysis_of_a_position_in_an_embedded_book_is_searched() {
    for place in ["pente K10", "reversi f5"] {
        let answer = run(&format!("analyze {place} --time 200ms --hash 1 --json")).object();
        assert_ne!(answer["nodes"], 0, "{place}");
    }
}

#[test]
fn a_solve_tells_its_selective_stages_as_estimates() {
    let setup = "--OX------XX----XXXXXXO-XOOOXXXXXOOXOOOOXXOOOX--X-OOXO---OOOOOO-";
    let solved = run_with("solve reversi --threads 1 --hash 8 --batch -", format!("{setup} X"));
    assert!(!solved.err.contains("Estimate"), "a batch is not told of");
    let solved = run(&format!("solve reversi --threads 1 --hash 8 -- {setup} X"));
    assert!(solved.err.starts_with("Estimate at 73% confidence: Black "), "{}", solved.err);
    assert!(!solved.out.contains("Estimate"));
}
