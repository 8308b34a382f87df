//! What all protocols share: lines in order, and searches that listen while they run.

use std::io::{Read, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use plyforge::{Analysis, Engine, Goal, Level, Limits, Position, Request, Stop};
use plyforge_input::TooLong;

use super::inbox::{Inbox, Report, Reporter};
use super::output::Output;
use super::seat::Seat;
use super::{Config, Error};

/// The time for a search that neither the client nor the command line has limited.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The time for the only legal move: enough for a rough value.
const FORCED_MOVE_TIME: Duration = Duration::from_millis(2);
/// How long a limited search may go on once the input has ended. Its client may be dead.
const GRACE: Duration = Duration::from_secs(3);
/// How long it may go on after a command to quit, which a script sends without waiting.
const PARTING_GRACE: Duration = Duration::from_millis(300);
/// One part in this many of a move's time may go to warming the table.
const WARMING_PARTS: u32 = 4;

/// What a line that arrives during a search does to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heed {
    /// Nothing. It waits its turn.
    Later,
    /// Nothing. It has been answered already.
    Answered,
    /// It ends the search, and then takes its turn.
    Stop,
    /// It will end the session, so the search has only a moment more.
    Quit,
}

/// A search to run.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub position: &'a Position,
    pub limits: Limits,
    /// Whether the answer is held back until a line, or the end of the input, stops the search.
    pub is_infinite: bool,
    pub lines: usize,
    /// The moment from which the time counts.
    pub since: Instant,
}

impl Job<'_> {
    /// Spends no time on a move that is forced.
    pub fn hurried_if_forced(mut self) -> Self {
        if self.position.legal_moves().is_some_and(|moves| moves.len() == 1) {
            self.limits.time = self.limits.time.map(|time| time.min(FORCED_MOVE_TIME));
        }
        self
    }

    /// Lifts every limit.
    pub fn infinite(self) -> Self {
        Self { limits: Limits::default(), is_infinite: true, ..self }
    }
}

pub struct Found {
    pub analysis: Analysis,
    /// Whether a line of the client's asked for an end.
    pub was_interrupted: bool,
}

/// When work on another thread is to be stopped, and who listens meanwhile.
struct Watch<'a> {
    deadline: Option<Instant>,
    /// Whether the work is of no use once the client cannot be heard.
    needs_client: bool,
    /// Whether to wait for a stop even if the work ends by itself.
    is_held: bool,
    hear: &'a mut dyn FnMut(&str, &mut Output) -> Heed,
    tell: &'a mut dyn FnMut(&Analysis, &mut Output),
}

impl Watch<'_> {
    fn end_within(&mut self, time: Duration) {
        self.deadline = self.deadline.into_iter().chain([Instant::now() + time]).min();
    }
}

pub struct Session {
    pub seat: Seat,
    pub out: Output,
    /// Whether the table's size is settled, so that idle time may go to warming it.
    pub may_warm: bool,
    inbox: Inbox,
    caps: Limits,
    /// When the line in hand came or, if it had to queue behind a search, when that ended.
    since: Instant,
}

impl Session {
    pub fn open(
        config: Config,
        input: impl Read + Send + 'static,
        output: impl Write + 'static,
    ) -> Result<Self, Error> {
        Ok(Self {
            seat: Seat::new(config.options, config.game)?,
            out: Output::new(output),
            may_warm: false,
            inbox: Inbox::open(input),
            caps: config.limits,
            since: Instant::now(),
        })
    }

    pub fn close(self) -> Result<(), Error> {
        let failure = self.out.into_failure().map(Error::Write);
        failure.or(self.inbox.failure.map(Error::Read)).map_or(Ok(()), Err)
    }

    /// The next line, or `None` once the input or the output has ended.
    pub fn next_line(&mut self) -> Option<Result<String, TooLong>> {
        while !self.out.is_broken() {
            match self.waiting_line() {
                Some(line) => return Some(line),
                None if self.inbox.ended.is_some() => break,
                None if self.may_warm && !self.seat.is_warm() => {
                    self.warm(None, &mut |_, _| Heed::Stop);
                }
                None => drop(self.inbox.wait(None)),
            }
        }
        None
    }

    /// The next line, if it has come already.
    pub fn waiting_line(&mut self) -> Option<Result<String, TooLong>> {
        if self.inbox.peek(0).is_none() {
            self.inbox.wait(Some(Instant::now()));
        }
        let line = self.inbox.take(0)?;
        self.since = self.since.max(line.at);
        Some(line.text)
    }

    /// The moment from which the time for the line in hand counts.
    pub fn since(&self) -> Instant {
        self.since
    }

    /// Whether the client left too long ago for a series of searches to go on.
    pub fn is_abandoned(&self) -> bool {
        self.out.is_broken() || self.inbox.ended.is_some_and(|at| at.elapsed() > GRACE)
    }

    /// Makes the engine ready now, for a client that waits before it starts a clock.
    pub fn get_ready(&mut self) {
        self.may_warm = true;
        if !self.seat.is_warm() {
            self.warm(None, &mut |_, _| Heed::Later);
            self.since = Instant::now();
        }
    }

    /// The client's limits, tightened by those of the command line.
    pub fn limits(&self, asked: Limits) -> Limits {
        fn least<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
            one.into_iter().chain(other).min()
        }
        let limits = Limits::default()
            .with_time(least(asked.time, self.caps.time))
            .with_depth(least(asked.depth, self.caps.depth))
            .with_nodes(least(asked.nodes, self.caps.nodes));
        // A clock would make a level or a classic engine differ between machines.
        let has_own_limit = self.seat.is_classic() || self.seat.options().level < Level::MAX;
        if limits == Limits::default() && !has_own_limit {
            limits.with_time(DEFAULT_TIME)
        } else {
            limits
        }
    }

    /// A search for the best move, whose time counts from the line in hand.
    pub fn job<'a>(&self, position: &'a Position, asked: Limits) -> Job<'a> {
        Job {
            position,
            limits: self.limits(asked),
            is_infinite: false,
            lines: 1,
            since: self.since,
        }
    }

    /// Searches. `hear` sees each waiting or new line once; `tell` gets each step and the last.
    pub fn search(
        &mut self,
        job: Job<'_>,
        mut hear: impl FnMut(&str, &mut Output) -> Heed,
        mut tell: impl FnMut(&Analysis, &mut Output),
    ) -> Found {
        let after = |time| job.since.checked_add(time);
        self.may_warm = true;
        if let Some(time) = job.limits.time.filter(|_| !self.seat.is_warm()) {
            self.warm(after(time / WARMING_PARTS), &mut hear);
        }
        let time = job.limits.time.map(|time| time.saturating_sub(job.since.elapsed()));
        let limits = job.limits.with_time(time);
        let request = Request::new(Goal::BestMove).with_lines(job.lines).with_limits(limits);
        let watch = Watch {
            // The engine keeps time itself, but only from when its thread first runs.
            deadline: job.limits.time.and_then(after),
            needs_client: job.is_infinite,
            is_held: job.is_infinite,
            hear: &mut hear,
            tell: &mut tell,
        };
        let (analysis, was_interrupted) = self.attend(&request.stop, watch, |seat, reporter| {
            let engine = seat.engine(time.is_some());
            let last = engine.run_with_progress(job.position, &request, |it| reporter.progress(it));
            // Told at once, since an infinite search that ends by itself still waits for its stop.
            reporter.progress(last.clone());
            last
        });
        self.since = Instant::now();
        Found { analysis, was_interrupted }
    }

    fn warm(&mut self, deadline: Option<Instant>, hear: &mut dyn FnMut(&str, &mut Output) -> Heed) {
        let (stop, tell) = (Stop::new(), &mut |_: &_, _: &mut _| {});
        let watch =
            Watch { deadline, needs_client: deadline.is_none(), is_held: false, hear, tell };
        self.attend(&stop, watch, |seat, _| seat.warm(&stop));
    }

    /// Runs `work` on another thread and listens. Also says whether a line asked for an end.
    fn attend<T: Send>(
        &mut self,
        stop: &Stop,
        mut watch: Watch<'_>,
        work: impl FnOnce(&mut Seat, &Reporter) -> T + Send,
    ) -> (T, bool) {
        let Self { seat, out, inbox, .. } = self;
        let task = Mutex::new(Some((work, seat, inbox.reporter())));
        let run = || {
            let task = task.lock().unwrap_or_else(PoisonError::into_inner).take();
            let (work, seat, reporter) = task.expect("the work is taken once");
            work(seat, &reporter)
        };
        thread::scope(|scope| {
            let worker =
                thread::Builder::new().stack_size(Engine::STACK_BYTES).spawn_scoped(scope, run);
            // Without a thread nobody could hear a stop, so the answer is the one at a glance.
            let worker = worker.map_err(|_| {
                stop.raise();
                run()
            });
            let (mut seen, mut is_finished, mut was_interrupted) = (0, false, false);
            loop {
                while let Some(line) = inbox.peek(seen).filter(|_| !stop.is_raised()) {
                    // A line that is too long reads as an empty one, which is no command.
                    match (watch.hear)(line.text.as_deref().unwrap_or(""), out) {
                        Heed::Later => seen += 1,
                        Heed::Answered => drop(inbox.take(seen)),
                        Heed::Quit if !watch.needs_client => {
                            watch.end_within(PARTING_GRACE);
                            (seen, was_interrupted) = (seen + 1, true);
                        }
                        Heed::Stop | Heed::Quit => {
                            was_interrupted = true;
                            stop.raise();
                        }
                    }
                }
                if inbox.ended.is_some() {
                    watch.end_within(GRACE);
                }
                let is_late = watch.deadline.is_some_and(|deadline| Instant::now() >= deadline);
                let is_deaf = inbox.ended.is_some() || inbox.is_full();
                if is_late || out.is_broken() || (watch.needs_client && is_deaf) {
                    stop.raise();
                }
                if is_finished && (stop.is_raised() || !watch.is_held) {
                    break;
                }
                match inbox.wait(watch.deadline.filter(|_| !stop.is_raised())) {
                    Some(Report::Progress(analysis)) => (watch.tell)(&analysis, out),
                    Some(Report::Finished) => is_finished = true,
                    None => {}
                }
            }
            let finish = |it: thread::ScopedJoinHandle<'_, T>| {
                it.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
            };
            (worker.map_or_else(|done| done, finish), was_interrupted)
        })
    }
}
