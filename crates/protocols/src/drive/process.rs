//! Exchanging lines with a child process, which may stop reading, hang or flood its output.

use std::io::{self, Read, Write};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use plyforge::Stop;
use plyforge_input::Lines;

use super::command::EngineCommand;
use super::fault::{EngineFault, quoted};
use super::process_group::ProcessGroup;

/// How often a wait looks at the stop flag and whether the engine has exited.
const POLL: Duration = Duration::from_millis(10);
/// How long an engine has to exit once it is asked to, or has closed its output.
const EXIT_GRACE: Duration = Duration::from_secs(1);
/// Unread lines held at most. Beyond them a flooding engine waits, and our memory stays bounded.
const BACKLOG_LINES: usize = 64;

pub struct EngineProcess {
    child: Child,
    _group: ProcessGroup,
    input: Sender<String>,
    output: Receiver<String>,
    /// The last line on its standard error, which often explains a crash.
    last_stderr: Arc<Mutex<String>>,
    last_command: String,
    asked: Instant,
    timeout: Duration,
    stop: Stop,
    trace: Option<String>,
}

impl EngineProcess {
    pub fn spawn(program: &EngineCommand, stop: &Stop, trace: Option<String>) -> io::Result<Self> {
        let mut command = program.to_command()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, child) = ProcessGroup::spawn(&mut command)?;
        let (input, commands) = mpsc::channel::<String>();
        let (replies, output) = mpsc::sync_channel(BACKLOG_LINES);
        let mut process = Self {
            child,
            _group: group,
            input,
            output,
            last_stderr: Arc::default(),
            last_command: String::new(),
            asked: Instant::now(),
            timeout: Duration::ZERO,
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
        let (last_stderr, trace) = (Arc::clone(&process.last_stderr), process.trace.clone());
        thread::Builder::new().spawn(move || {
            for line in lines(stderr) {
                copy_to_trace(trace.as_deref(), '!', &line);
                *last_stderr.lock().unwrap_or_else(PoisonError::into_inner) = line;
            }
        })?;
        Ok(process)
    }

    /// Sets the deadline of all the waits that follow.
    pub fn set_timeout(&mut self, timeout: Duration) {
        (self.asked, self.timeout) = (Instant::now(), timeout);
    }

    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    /// Never blocks. A dead engine shows at the next wait.
    pub fn send(&mut self, line: &str) {
        copy_to_trace(self.trace.as_deref(), '<', line);
        line.clone_into(&mut self.last_command);
        let _ = self.input.send(format!("{line}\n"));
    }

    /// Skips lines until `read` makes something of one.
    pub fn expect<T>(&mut self, mut read: impl FnMut(&str) -> Option<T>) -> Result<T, EngineFault> {
        let mut has_exited = false;
        loop {
            if self.stop.is_raised() {
                return Err(EngineFault::Stopped);
            }
            let Some(left) = self.timeout.checked_sub(self.asked.elapsed()) else {
                return Err(EngineFault::Timeout(self.last_command.clone()));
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
    pub fn protocol_error(&self, reply: &str) -> EngineFault {
        EngineFault::Protocol(format!("answered `{}` with {}", self.last_command, quoted(reply)))
    }

    /// Sends a last line, closes the input, and waits a moment for the exit.
    pub fn finish(&mut self, quit_command: &str) {
        self.send(quit_command);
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

    fn crash(&mut self) -> EngineFault {
        let mut text = match self.await_exit() {
            Some(status) => format!("ended ({status})"),
            None => "closed its output".to_owned(),
        };
        // Its last line may still be in the pipe, whose thread holds the other reference.
        let started = Instant::now();
        while Arc::strong_count(&self.last_stderr) > 1 && started.elapsed() < EXIT_GRACE {
            thread::sleep(POLL / 10);
        }
        let last_stderr = self.last_stderr.lock().unwrap_or_else(PoisonError::into_inner);
        if !last_stderr.is_empty() {
            text += &format!(" after saying {}", quoted(&last_stderr));
        }
        EngineFault::Crash(text)
    }
}

impl Drop for EngineProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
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
