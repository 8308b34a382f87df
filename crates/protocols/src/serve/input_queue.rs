//! One queue for the client's lines and the search's events.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, Thread};
use std::time::Instant;

use plyforge::Analysis;
use plyforge_input::{Lines, TooLong};

use super::line_writer::is_hang_up;

/// Reading pauses while lines of this total weight wait, so a flood takes bounded memory.
const MAX_BACKLOG_BYTES: usize = 4 << 20;
/// Added to each line's weight, which holds the backlog to a few thousand lines.
const LINE_WEIGHT_BYTES: usize = 1 << 10;

/// A line that is not blank, and when it came.
pub struct ClientLine {
    pub text: Result<String, TooLong>,
    pub at: Instant,
}

impl ClientLine {
    fn weight(&self) -> usize {
        LINE_WEIGHT_BYTES + self.text.as_ref().map_or(0, String::len)
    }
}

/// What a running search sends.
pub enum SearchEvent {
    Progress(Analysis),
    Finished,
}

enum QueueEvent {
    Line(ClientLine),
    End(Option<io::Error>),
    Search(SearchEvent),
}

/// A search's end of the queue. Dropping it reports the finish, so that a panic is not waited for.
pub struct ProgressSender(Sender<QueueEvent>);

impl ProgressSender {
    pub fn progress(&self, analysis: Analysis) {
        let _ = self.0.send(QueueEvent::Search(SearchEvent::Progress(analysis)));
    }
}

impl Drop for ProgressSender {
    fn drop(&mut self) {
        let _ = self.0.send(QueueEvent::Search(SearchEvent::Finished));
    }
}

pub struct InputQueue {
    events: Receiver<QueueEvent>,
    sender: Sender<QueueEvent>,
    waiting: VecDeque<ClientLine>,
    /// The weight of `waiting`.
    held: usize,
    /// That, and the weight of the lines still in the channel.
    backlog: Arc<AtomicUsize>,
    reader: Option<Thread>,
    /// When the input ended, if it has.
    pub ended: Option<Instant>,
    pub failure: Option<io::Error>,
}

impl InputQueue {
    pub fn open(input: impl Read + Send + 'static) -> Self {
        let (sender, events) = channel();
        let backlog = Arc::new(AtomicUsize::new(0));
        let (lines, weight) = (sender.clone(), Arc::clone(&backlog));
        // Never joined: a read cannot be interrupted, and `quit` must not wait for one.
        let reader = thread::Builder::new().spawn(move || {
            let failure = read(input, &lines, &weight).err().filter(|error| !is_hang_up(error));
            let _ = lines.send(QueueEvent::End(failure));
        });
        let reader = reader.map(|it| it.thread().clone());
        let reader = reader.map_err(|error| drop(sender.send(QueueEvent::End(Some(error))))).ok();
        let waiting = VecDeque::new();
        Self { events, sender, waiting, held: 0, backlog, reader, ended: None, failure: None }
    }

    pub fn progress_sender(&self) -> ProgressSender {
        ProgressSender(self.sender.clone())
    }

    /// Waits for one event, but not past `until`. Lines and their end are noted, not returned.
    pub fn wait(&mut self, until: Option<Instant>) -> Option<SearchEvent> {
        let event = match until {
            None => self.events.recv().ok(),
            Some(until) => {
                self.events.recv_timeout(until.saturating_duration_since(Instant::now())).ok()
            }
        };
        match event? {
            QueueEvent::Line(line) => {
                self.held += line.weight();
                self.waiting.push_back(line);
            }
            QueueEvent::End(failure) => {
                (self.ended, self.failure) = (Some(Instant::now()), failure)
            }
            QueueEvent::Search(report) => return Some(report),
        }
        None
    }

    /// The waiting line at `place`, counted from the oldest.
    pub fn peek(&self, place: usize) -> Option<&ClientLine> {
        self.waiting.get(place)
    }

    pub fn take(&mut self, place: usize) -> Option<ClientLine> {
        let line = self.waiting.remove(place)?;
        self.held -= line.weight();
        self.backlog.fetch_sub(line.weight(), SeqCst);
        self.reader.iter().for_each(Thread::unpark);
        Some(line)
    }

    /// Whether no more can be read until some lines are taken.
    pub fn is_full(&self) -> bool {
        self.held > MAX_BACKLOG_BYTES
    }
}

fn read(input: impl Read, lines: &Sender<QueueEvent>, backlog: &AtomicUsize) -> io::Result<()> {
    // Protocols are ASCII. The blank lines keep stray first bytes from being taken for UTF-16.
    for line in Lines::new(b"\n\n".chain(input)) {
        let line = ClientLine { text: line?.text, at: Instant::now() };
        if line.text.as_ref().is_ok_and(String::is_empty) {
            continue;
        }
        backlog.fetch_add(line.weight(), SeqCst);
        if lines.send(QueueEvent::Line(line)).is_err() {
            break;
        }
        while backlog.load(SeqCst) > MAX_BACKLOG_BYTES {
            thread::park();
        }
    }
    Ok(())
}
