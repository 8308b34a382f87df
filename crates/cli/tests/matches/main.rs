//! `plyforge match`, against mock engines that behave and misbehave.

mod faults;
mod files;
mod identity;
mod mock;
mod play;

use std::path::Path;
use std::process::{Command, Output};
use std::time::Duration;

use serde_json::Value;

/// Two quick built-in players that choose at random, so that their games differ.
const QUICK: &str = "--player classic:name=a,depth=2 --player classic:name=b,depth=1";

/// `plyforge match` with these words and players, in a test's own folder.
fn command(folder: &Path, words: &str, players: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plyforge"));
    command.current_dir(folder).arg("match").args(words.split_whitespace());
    command.args(players.iter().flat_map(|player| ["--player", player]));
    command
}

/// The JSON report of a run that must succeed.
fn report(folder: &Path, words: &str, players: &[&str]) -> Value {
    let output = command(folder, words, players).arg("--json").output().unwrap();
    assert!(output.status.success(), "{words}: {}", errors(&output));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Checks that a run is refused as a mistake in the command, and that it says `cause`.
fn assert_refused(folder: &Path, words: &str, players: &[&str], cause: &str) {
    let output = command(folder, words, players).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{words}: {}", errors(&output));
    assert!(errors(&output).contains(cause), "{words}: {}", errors(&output));
}

fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// The games of a match file, by number.
fn games(path: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(path).unwrap();
    let mut games: Vec<Value> = text.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    games.sort_by_key(|game| game["match"]["number"].as_u64());
    games
}

fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    for _ in 0..6_000 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("gave up waiting until {what}");
}
