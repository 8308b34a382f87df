//! The built binary, driven as a user or a script drives it.

mod batch;
mod play;
mod records;
mod refusals;
mod search;
mod tables;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

/// What a run printed, and how it ended.
struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Run {
    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// The only object printed by a run that succeeded.
    fn object(&self) -> Value {
        assert_eq!((self.status, self.err.as_str()), (Some(0), ""));
        let [object] = self.objects().try_into().expect("one line");
        object
    }
}

/// Starts the binary with all three streams piped. No argument may hold a space.
fn spawn(arguments: &str) -> Child {
    spawn_from(&mut Command::new(env!("CARGO_BIN_EXE_plyforge")), arguments)
}

fn spawn_from(command: &mut Command, arguments: &str) -> Child {
    command
        .args(arguments.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("the binary starts")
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
