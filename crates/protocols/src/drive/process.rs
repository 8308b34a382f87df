//! Exchanging lines with a child process that cannot be trusted to read, answer or fall silent.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use plyforge::Stop;
use plyforge_input::Lines;

use super::tether::Tether;
use super::{Fault, Program, quoted};

/// How often a wait looks at the stop flag and the engine's health.
const POLL: Duration = Duration::from_millis(10);
/// How long an engine has to exit once it is asked to, or has closed its output.
const EXIT_GRACE: Duration = Duration::from_secs(1);
/// Unread lines held at most. Beyond them a flooding engine waits, and our memory stays bounded.
const BACKLOG_LINES: usize = 64;

pub struct Process {
    child: Child,
    _tether: Tether,
    input: Sender<String>,
    output: Receiver<String>,
    /// The last line on its standard error, which often explains a crash.
    last_words: Arc<Mutex<String>>,
    last_command: String,
    asked: Instant,
    patience: Duration,
    stop: Stop,
    trace: Option<String>,
}

impl Process {
    pub fn spawn(program: &Program, stop: &Stop, trace: Option<String>) -> io::Result<Self> {
        let (tether, child) = Tether::spawn(&mut command(program)?)?;
        let (input, commands) = mpsc::channel::<String>();
        let (replies, output) = mpsc::sync_channel(BACKLOG_LINES);
        let mut process = Self {
            child,
            _tether: tether,
            input,
            output,
            last_words: Arc::default(),
            last_command: String::new(),
            asked: Instant::now(),
            patience: Duration::ZERO,
            stop: stop.clone(),
            trace,
        };
        let child = &mut process.child;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::Error::other("its pipes are missing"));
        };
        // Each pipe has a thread, since any of them can block for good. They end with the engine.
        thread::Builder::new()
            .spawn(move || commands.iter().try_for_each(|it| stdin.write_all(it.as_bytes())))?;
        thread::Builder::new().spawn(move || lines(stdout).try_for_each(|it| replies.send(it)))?;
        let (last_words, trace) = (Arc::clone(&process.last_words), process.trace.clone());
        thread::Builder::new().spawn(move || {
            for line in lines(stderr) {
                copy_to_trace(trace.as_deref(), '!', &line);
                *last_words.lock().unwrap_or_else(PoisonError::into_inner) = line;
            }
        })?;
        Ok(process)
    }

    /// Sets the deadline of all the waits that follow.
    pub fn allow(&mut self, patience: Duration) {
        (self.asked, self.patience) = (Instant::now(), patience);
    }

    pub fn patience(&self) -> Duration {
        self.patience
    }

    /// Never blocks. A dead engine shows at the next wait.
    pub fn send(&mut self, line: &str) {
        copy_to_trace(self.trace.as_deref(), '<', line);
        line.clone_into(&mut self.last_command);
        let _ = self.input.send(format!("{line}\n"));
    }

    /// Skips lines until `read` makes something of one.
    pub fn expect<T>(&mut self, mut read: impl FnMut(&str) -> Option<T>) -> Result<T, Fault> {
        let mut has_exited = false;
        loop {
            if self.stop.is_raised() {
                return Err(Fault::Stopped);
            }
            let Some(left) = self.patience.checked_sub(self.asked.elapsed()) else {
                return Err(Fault::Silence(self.last_command.clone()));
            };
            match self.output.recv_timeout(left.min(POLL)) {
                Ok(line) => {
                    copy_to_trace(self.trace.as_deref(), '>', &line);
                    if let Some(answer) = read(&line) {
                        return Ok(answer);
                    }
                }
                // A child of the engine may hold the pipe open after the engine has died.
                Err(RecvTimeoutError::Timeout) if !has_exited => {
                    has_exited = matches!(self.child.try_wait(), Ok(Some(it)) if !it.success());
                }
                Err(_) => return Err(self.crash()),
            }
        }
    }

    /// The fault of answering the last command with `reply`.
    pub fn refusal(&self, reply: &str) -> Fault {
        Fault::Protocol(format!("answered `{}` with {}", self.last_command, quoted(reply)))
    }

    /// Sends a last line, closes the input, and waits a moment for the exit.
    pub fn finish(&mut self, farewell: &str) {
        self.send(farewell);
        self.input = mpsc::channel().0;
        self.await_exit();
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        let started = Instant::now();
        while started.elapsed() < EXIT_GRACE {
            self.output.try_iter().take(BACKLOG_LINES).for_each(drop);
            match self.child.try_wait() {
                Ok(None) => thread::sleep(POLL / 10),
                status => return status.ok().flatten(),
            }
        }
        None
    }

    fn crash(&mut self) -> Fault {
        let mut text = match self.await_exit() {
            Some(status) => format!("ended ({status})"),
            None => "closed its output".to_owned(),
        };
        // Its last words may still be in the pipe, whose thread holds the other reference.
        let started = Instant::now();
        while Arc::strong_count(&self.last_words) > 1 && started.elapsed() < EXIT_GRACE {
            thread::sleep(POLL / 10);
        }
        let last_words = self.last_words.lock().unwrap_or_else(PoisonError::into_inner);
        if !last_words.is_empty() {
            text += &format!(" after saying {}", quoted(&last_words));
        }
        Fault::Crash(text)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn command(program: &Program) -> io::Result<Command> {
    let mut command = match &program.folder {
        Some(folder) if !folder.is_dir() => {
            return Err(io::Error::other(format!("there is no folder {folder:?}")));
        }
        // Platforms disagree on where a relative path starts when the folder changes.
        Some(folder) if program.path.components().count() > 1 => {
            Command::new(std::path::absolute(folder.join(&program.path))?)
        }
        _ => Command::new(&program.path),
    };
    if let Some(folder) = &program.folder {
        command.current_dir(folder);
    }
    command.args(&program.arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Ok(command)
}

/// Blank and overlong lines answer nothing in any protocol.
fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let texts = Lines::new(pipe).map_while(Result::ok).filter_map(|line| line.text.ok());
    texts.filter(|text| !text.is_empty())
}

fn copy_to_trace(label: Option<&str>, direction: char, line: &str) {
    if let Some(label) = label {
        let _ = writeln!(io::stderr(), "{label} {direction} {line}");
    }
}
