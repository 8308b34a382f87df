//! A running engine, and transcripts to hold it to.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

/// Turns a hang into a failure. No test depends on anything being quick.
pub const TIMEOUT: Duration = Duration::from_secs(60);
/// Lines whose number depends on the search. They are passed over unless they are expected.
const PROGRESS_LINES: [&str; 3] = ["info depth *", "search *", "nodestats *"];

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plyforge"));
    command.args(["engine", "--threads", "1", "--hash", "4", "--no-book"]);
    command.args(arguments.split(' '));
    command.env("PLYFORGE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.env_remove("PLYFORGE_KGP_TOKEN");
    command
}

/// Runs a transcript to the end of its input. See [`Client::run`].
pub fn transcript(arguments: &str, text: &str) {
    let mut client = Client::start(arguments);
    client.run(text);
    client.finish();
}

/// Whether `line` fits `pattern`, in which `*` stands for any text.
pub fn fits(pattern: &str, line: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else { return pattern == line };
    line.strip_prefix(head).is_some_and(|rest| {
        (0..=rest.len()).filter_map(|start| rest.get(start..)).any(|rest| fits(tail, rest))
    })
}

pub struct Client {
    child: Child,
    lines: Receiver<String>,
    /// All that has passed, to show on a failure.
    log: String,
}

impl Client {
    pub fn start(arguments: &str) -> Self {
        Self::spawn(command(arguments))
    }

    pub fn spawn(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines, log: String::new() }
    }

    /// Sends the lines that start with `>`, and expects those that start with `<`.
    pub fn run(&mut self, transcript: &str) {
        for line in transcript.lines().map(str::trim).filter(|line| !line.is_empty()) {
            match line.split_at(1) {
                (">", text) => self.send(text.trim()),
                ("<", pattern) => drop(self.expect(pattern.trim())),
                _ => panic!("`{line}` goes neither in nor out"),
            }
        }
    }

    pub fn send(&mut self, line: impl AsRef<[u8]>) {
        let line = line.as_ref();
        self.log += &format!("> {:.200}\n", String::from_utf8_lossy(line));
        self.child.stdin.as_mut().unwrap().write_all(&[line, b"\n"].concat()).unwrap();
    }

    fn read(&mut self) -> Option<String> {
        let line = self.lines.recv_timeout(TIMEOUT);
        assert!(line != Err(RecvTimeoutError::Timeout), "the engine hangs:\n{}", self.log);
        let line = line.ok()?.trim_end().to_owned();
        self.log += &format!("< {line}\n");
        Some(line)
    }

    fn find(&mut self, pattern: &str, may_skip: impl Fn(&str) -> bool) -> String {
        loop {
            match self.read() {
                Some(line) if fits(pattern, &line) => {
                    return line;
                }
                Some(line) if may_skip(&line) => {}
                _ => panic!("expected `{pattern}`:\n{}", self.log),
            }
        }
    }

    /// The next line, which must fit `pattern`.
    pub fn expect(&mut self, pattern: &str) -> String {
        self.find(pattern, is_progress)
    }

    pub fn skip_to(&mut self, pattern: &str) -> String {
        self.find(pattern, |_| true)
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// What the engine says before it exits, and how it exits.
    pub fn wait(&mut self) -> (Vec<String>, ExitStatus) {
        let lines = std::iter::from_fn(|| self.read());
        let lines = lines.filter(|line| !line.is_empty() && !is_progress(line)).collect();
        (lines, self.child.wait().unwrap())
    }

    /// The engine must exit with no more to say, though its input may still be open.
    pub fn expect_exit(&mut self) {
        let (lines, status) = self.wait();
        assert!(lines.is_empty() && status.success(), "{status}:\n{}", self.log);
    }

    pub fn finish(mut self) {
        self.close_input();
        self.expect_exit();
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn is_progress(line: &str) -> bool {
    PROGRESS_LINES.iter().any(|pattern| fits(pattern, line))
}
