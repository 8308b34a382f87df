//! Engines that crash, hang, flood and cheat, and what is left running afterwards.

use std::fs::File;
use std::path::Path;
use std::process::{Child, Stdio};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{assert_refused, command, errors, games, mock, report, wait_until};

const OPPONENT: &str = "classic:depth=1";

/// Two games of a mock, with nothing of it left running.
fn play(protocol: &str, habit: &str, keys: &str) -> (Value, Vec<Value>) {
    let folder = tempdir().unwrap();
    let (game, opening) = if protocol == "gomocup" { ("gomoku", "h8") } else { ("reversi", "f5") };
    std::fs::write(folder.path().join("opening"), opening).unwrap();
    let words = format!("{game} --games 2 --concurrency 1 --openings opening --out m.jsonl");
    let report =
        report(folder.path(), &words, &[&mock::spec(protocol, game, habit, keys), OPPONENT]);
    assert_no_mock_lives(folder.path());
    (report, games(&folder.path().join("m.jsonl")))
}

fn assert_no_mock_lives(folder: &Path) {
    if let Ok(alive) = File::open(folder.join(mock::ALIVE)) {
        wait_until("every mock has ended", || alive.try_lock().is_ok());
    }
}

fn assert_forfeits(protocol: &str, habit: &str, keys: &str, reason: &str, detail: &str) {
    let (report, games) = play(protocol, habit, keys);
    assert_eq!(report["players"][1]["forfeits"], json!({ reason: 2 }), "{protocol} {habit}");
    for (game, winner) in games.iter().zip(["p2", "p1"]) {
        assert_eq!(game["result"], winner);
        assert!(game["match"]["detail"].as_str().unwrap().contains(detail), "{game}");
    }
}

#[test]
fn a_crash_or_an_illegal_move_loses_in_every_protocol() {
    for (protocol, keys) in
        [("ugi", "depth=1"), ("nboard", "depth=1"), ("gomocup", "depth=1"), ("gtp", "")]
    {
        assert_forfeits(protocol, "crash", keys, "crash", "out of cheese");
        assert_forfeits(protocol, "cheat", keys, "illegal", "played `");
    }
}

#[test]
fn a_crash_is_seen_though_a_child_holds_the_pipes_open() {
    assert_forfeits("ugi", "orphan", "depth=1", "crash", "ended");
}

#[test]
fn nonsense_loses() {
    assert_forfeits("ugi", "blank", "depth=1", "protocol", "`bestmove`");
    assert_forfeits("gomocup", "off-board", "depth=1", "protocol", "off the board");
}

#[test]
fn silence_loses_with_or_without_a_time_limit() {
    assert_forfeits("ugi", "hang", "depth=1,timeout=2s", "hang", "`go depth 1`");
    assert_forfeits("ugi", "hang", "time=10ms,margin=20ms", "time", "0.030 s");
    assert_forfeits("ugi", "hang", "clock=30ms+1s,margin=0s", "time", "0.030 s");
}

#[test]
fn a_flood_does_not_hold_off_the_deadline() {
    for habit in ["flood", "endless-line"] {
        assert_forfeits("ugi", habit, "time=50ms,margin=0s", "time", "no move");
    }
}

#[test]
fn noise_and_a_second_answer_are_passed_over() {
    for habit in ["chatter", "twice"] {
        let folder = tempdir().unwrap();
        let noisy = mock::spec("ugi", "connect4", habit, "depth=1");
        let words = "connect4 --games 2 --opening-plies 0 --max-plies 4 --out m.jsonl";
        report(folder.path(), words, &[&noisy, OPPONENT]);
        let games = games(&folder.path().join("m.jsonl"));
        assert!(games.iter().all(|game| game["match"]["reason"] == "length"), "{games:?}");
    }
}

#[test]
fn an_engine_is_restarted_after_a_crash() {
    let (_, games) = play("ugi", "crash-once", "depth=1");
    assert_eq!([&games[0]["match"]["reason"], &games[1]["match"]["reason"]], ["crash", "rules"]);
}

#[test]
fn a_resignation_loses_but_is_no_forfeit() {
    let (report, games) = play("gtp", "resign", "");
    assert_eq!(games[0]["match"]["reason"], "resignation");
    assert_eq!(report["pairings"][0]["losses"], 2);
    assert_eq!(report["players"][1]["forfeits"], json!({}));
}

#[test]
fn a_built_in_engine_is_held_to_its_time_too() {
    let folder = tempdir().unwrap();
    // No search answers within a nanosecond.
    let players = ["main:time=0.000001ms,margin=0s,hash=1", OPPONENT];
    let report = report(folder.path(), "kalah --games 2 --opening-plies 0", &players);
    assert_eq!(report["players"][1]["forfeits"], json!({ "time": 2 }));
}

#[test]
fn an_engine_that_cannot_start_is_an_error_and_not_a_loser() {
    let folder = tempdir().unwrap();
    let mute = mock::spec("ugi", "kalah", "mute", "timeout=200ms");
    assert_refused(folder.path(), "kalah", &[OPPONENT, &mute], "gave no answer to `ugi`");
    assert_refused(folder.path(), "kalah", &[OPPONENT, "ugi:cmd=./absent"], "cannot run");
    assert_refused(folder.path(), "kalah", &[OPPONENT, "ugi:cmd=./x,dir=absent"], "no folder");
    assert_no_mock_lives(folder.path());
}

/// A runner that waits for a mock, which has a child of its own.
fn stuck_runner(folder: &Path) -> Child {
    let stuck = mock::spec("ugi", "kalah", "hang", "depth=1");
    let mut runner = command(folder, "kalah --opening-plies 0 --out m.jsonl", &[&stuck, OPPONENT]);
    let runner = runner.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the mock has a child", || folder.join(mock::SPAWNED).exists());
    assert!(File::open(folder.join(mock::ALIVE)).unwrap().try_lock().is_err());
    runner
}

#[test]
fn nothing_outlives_a_runner_that_is_killed() {
    let folder = tempdir().unwrap();
    let mut runner = stuck_runner(folder.path());
    let second = "kalah --out m.jsonl --resume";
    assert_refused(folder.path(), second, &[OPPONENT, OPPONENT], "in use by another match");
    runner.kill().unwrap();
    assert_eq!(errors(&runner.wait_with_output().unwrap()), "");
    assert_no_mock_lives(folder.path());
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_everything_and_blames_nobody() {
    let folder = tempdir().unwrap();
    let runner = stuck_runner(folder.path());
    let signal = format!("kill -s INT {}", runner.id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    let output = runner.wait_with_output().unwrap();
    assert_eq!(errors(&output), "error: interrupted; --resume plays the rest\n");
    assert!(games(&folder.path().join("m.jsonl")).is_empty());
    assert_no_mock_lives(folder.path());
}
