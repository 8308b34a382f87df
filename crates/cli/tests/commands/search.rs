use serde_json::{Value, json};

use crate::run;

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
    assert!(defences.lines().all(|row| row.ends_with("wins in 3 plies")), "{out}");
    assert!(defences.contains("k8  ") && defences.contains("any other"), "{out}");
}

#[test]
fn an_analysis_of_a_pente_opening_is_searched() {
    assert_ne!(run("analyze pente K10 --time 200ms --hash 1 --json").object()["nodes"], 0);
}
