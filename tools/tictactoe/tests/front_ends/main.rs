//! A game that no front end knows, played through each of them.

mod commands;
mod socket;
#[cfg(unix)]
mod terminal;

use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_plyforge-tictactoe");
/// Turns a hang into a failure.
const TIMEOUT: Duration = Duration::from_secs(120);

fn command(home: &Path, arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split(' ')).env("PLYFORGE_HOME", home).env_remove("CLICOLOR_FORCE");
    command
}

/// The record of the only game that has been saved.
fn saved_game(home: &Path) -> Value {
    let paths = std::fs::read_dir(home.join("games")).unwrap().map(|it| it.unwrap().path());
    let games = paths.filter(|path| path.extension().is_some_and(|it| it == "jsonl"));
    let [path] = Vec::from_iter(games).try_into().unwrap();
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// Ends the process when a test fails too.
struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
