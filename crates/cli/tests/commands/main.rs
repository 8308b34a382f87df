//! The built binary, driven as a user or a script drives it.

mod batch;
mod book;
mod db;
mod fields;
mod help;
#[cfg(target_os = "linux")]
mod memory;
mod play;
mod proofs;
mod puzzles;
mod records;
mod refusals;
mod results;
mod saved;
mod search;
mod split;
mod stored;
mod tables;
mod weights;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::{TempDir, tempdir};

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

/// What a run printed, and how it ended.
struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Run {
    fn objects(&self) -> Vec<Value> {
        objects(&self.out)
    }

    /// The only object printed by a run that succeeded.
    fn object(&self) -> Value {
        assert_eq!((self.status, self.err.as_str()), (Some(0), ""));
        let [object] = self.objects().try_into().expect("one line");
        object
    }
}

/// A folder for saved games, tables and other files, which the binary also runs in.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempdir().unwrap())
    }

    fn spawn(&self, arguments: &str) -> Child {
        let mut command = command(arguments);
        command.env("PLYFORGE_HOME", self.0.path()).current_dir(&self.0).spawn().unwrap()
    }

    fn run_with(&self, arguments: &str, input: &str) -> Run {
        feed(self.spawn(arguments), input)
    }

    fn run(&self, arguments: &str) -> Run {
        self.run_with(arguments, "")
    }
}

/// The binary with all three streams piped, away from the user's own tables, width and colours.
/// No argument may hold a space.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plyforge"));
    command.args(arguments.split_whitespace());
    command.env("PLYFORGE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.env_remove("COLUMNS").env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn spawn(arguments: &str) -> Child {
    command(arguments).spawn().expect("the binary starts")
}

fn finish(child: Child) -> Run {
    let output = child.wait_with_output().expect("the binary ends");
    let text = |bytes| String::from_utf8(bytes).expect("output is UTF-8");
    Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

fn run_with(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    feed(spawn(arguments), input)
}

fn feed(mut child: Child, input: impl AsRef<[u8]>) -> Run {
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    std::thread::scope(|scope| {
        // The binary may end without reading it all.
        scope.spawn(move || drop(stdin.write_all(input)));
        finish(child)
    })
}

fn run(arguments: &str) -> Run {
    run_with(arguments, "")
}
