//! One queue for all that a session waits on: the client's lines and the search's reports.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, Thread};
use std::time::Instant;

use plyforge::Analysis;
use plyforge_input::{Lines, TooLong};

use super::output::is_hang_up;

/// Reading pauses while lines of this total weight wait, so a flood takes bounded memory.
const MAX_BACKLOG_BYTES: usize = 4 << 20;
/// Added to each line's weight, which holds the backlog to a few thousand lines.
const LINE_WEIGHT_BYTES: usize = 1 << 10;

/// A line that is not blank, and when it came.
pub struct Heard {
    pub text: Result<String, TooLong>,
    pub at: Instant,
}

impl Heard {
    fn weight(&self) -> usize {
        LINE_WEIGHT_BYTES + self.text.as_ref().map_or(0, String::len)
    }
}

/// News from a search.
pub enum Report {
    Progress(Analysis),
    Finished,
}

enum Event {
    Line(Heard),
    End(Option<io::Error>),
    Search(Report),
}

/// A search's end of the queue. Dropping it reports the finish, so that a panic is not waited for.
pub struct Reporter(Sender<Event>);

impl Reporter {
    pub fn progress(&self, analysis: Analysis) {
        let _ = self.0.send(Event::Search(Report::Progress(analysis)));
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        let _ = self.0.send(Event::Search(Report::Finished));
    }
}

pub struct Inbox {
    events: Receiver<Event>,
    sender: Sender<Event>,
    waiting: VecDeque<Heard>,
    /// The weight of `waiting`.
    held: usize,
    /// That, and the weight of the lines still in the channel.
    backlog: Arc<AtomicUsize>,
    reader: Option<Thread>,
    /// When the input ended, if it has.
    pub ended: Option<Instant>,
    pub failure: Option<io::Error>,
}

impl Inbox {
    pub fn open(input: impl Read + Send + 'static) -> Self {
        let (sender, events) = channel();
        let backlog = Arc::new(AtomicUsize::new(0));
        let (lines, weight) = (sender.clone(), Arc::clone(&backlog));
        // Never joined: a read cannot be interrupted, and `quit` must not wait for one.
        let reader = thread::Builder::new().spawn(move || {
            let failure = read(input, &lines, &weight).err().filter(|error| !is_hang_up(error));
            let _ = lines.send(Event::End(failure));
        });
        let reader = reader.map(|it| it.thread().clone());
        let reader = reader.map_err(|error| drop(sender.send(Event::End(Some(error))))).ok();
        let waiting = VecDeque::new();
        Self { events, sender, waiting, held: 0, backlog, reader, ended: None, failure: None }
    }

    pub fn reporter(&self) -> Reporter {
        Reporter(self.sender.clone())
    }

    /// Waits for one event, but not past `until`. Lines and their end are noted, not returned.
    pub fn wait(&mut self, until: Option<Instant>) -> Option<Report> {
        let event = match until {
            None => self.events.recv().ok(),
            Some(until) => {
                self.events.recv_timeout(until.saturating_duration_since(Instant::now())).ok()
            }
        };
        match event? {
            Event::Line(line) => {
                self.held += line.weight();
                self.waiting.push_back(line);
            }
            Event::End(failure) => (self.ended, self.failure) = (Some(Instant::now()), failure),
            Event::Search(report) => return Some(report),
        }
        None
    }

    /// The waiting line at `place`, counted from the oldest.
    pub fn peek(&self, place: usize) -> Option<&Heard> {
        self.waiting.get(place)
    }

    pub fn take(&mut self, place: usize) -> Option<Heard> {
        let line = self.waiting.remove(place)?;
        self.held -= line.weight();
        self.backlog.fetch_sub(line.weight(), SeqCst);
        self.reader.iter().for_each(Thread::unpark);
        Some(line)
    }

    /// Whether no more can be heard until some lines are taken.
    pub fn is_full(&self) -> bool {
        self.held > MAX_BACKLOG_BYTES
    }
}

fn read(input: impl Read, lines: &Sender<Event>, backlog: &AtomicUsize) -> io::Result<()> {
    // Protocols are ASCII. The blank lines keep stray first bytes from being taken for UTF-16.
    for line in Lines::new(b"\n\n".chain(input)) {
        let line = Heard { text: line?.text, at: Instant::now() };
        if line.text.as_ref().is_ok_and(String::is_empty) {
            continue;
        }
        backlog.fetch_add(line.weight(), SeqCst);
        if lines.send(Event::Line(line)).is_err() {
            break;
        }
        while backlog.load(SeqCst) > MAX_BACKLOG_BYTES {
            thread::park();
        }
    }
    Ok(())
}
