//! KGP's `freeplay`: any number of open requests, each answered at once and then improved.

use std::time::{Duration, Instant};

use plyforge::{Analysis, Limits, Position};

use super::board::Board;
use super::message::{Message, citing};
use crate::Clock;
use crate::serve::output::Output;
use crate::serve::session::{Heed, Job, Session};
use crate::serve::{read_number, split_command};

/// Requests beyond this many keep their first answer.
const MAX_OPEN: usize = 256;
/// The reference server loses a reply that comes before it has filed its own request.
const LEAST_DELAY: Duration = Duration::from_millis(20);

struct Open {
    id: Option<u64>,
    position: Position,
    limits: Limits,
    since: Instant,
    /// The last move sent, and the depth that found it.
    answer: (String, u32),
}

/// What `time:clock` measures.
#[derive(Clone, Copy, Default)]
enum TimeMode {
    Nothing,
    Game,
    #[default]
    Request,
}

#[derive(Default)]
pub struct Freeplay {
    /// Oldest first.
    open: Vec<Open>,
    mode: TimeMode,
    clock: Option<Duration>,
}

impl Freeplay {
    pub fn set(&mut self, text: &str) -> Result<(), String> {
        let (option, value) = split_command(text);
        match (option.as_str(), value.trim_matches('"')) {
            ("time:mode", "none") => self.mode = TimeMode::Nothing,
            ("time:mode", "absolute") => self.mode = TimeMode::Game,
            ("time:mode", "relative") => self.mode = TimeMode::Request,
            ("time:mode", _) => return Err("time:mode is none, absolute or relative".into()),
            ("time:clock", seconds) => {
                self.clock = Some(Duration::from_secs(read_number(&option, seconds)?));
            }
            _ => {}
        }
        Ok(())
    }

    fn time(&self) -> Option<Duration> {
        self.clock.and_then(|remaining| match self.mode {
            TimeMode::Nothing => None,
            TimeMode::Game => Some(Clock { remaining, increment: Duration::ZERO }.allot()),
            TimeMode::Request => Some(Clock::within(remaining)),
        })
    }

    /// Sends a legal move now, since the server may stop listening at any moment.
    pub fn open(
        &mut self,
        id: Option<u64>,
        board: &Board,
        session: &mut Session,
    ) -> Result<(), String> {
        let pit = board.any_move().ok_or("South has no move")?.to_string();
        session.out.line(citing(id, &format!("move {pit}")));
        let position = match board.position(session.seat.game()) {
            Ok(_) if self.open.len() == MAX_OPEN => Err("too many requests are open".into()),
            position => position,
        };
        let position = position.inspect_err(|_| session.out.line(citing(id, "yield")))?;
        let limits = Limits::default().with_time(self.time());
        let Job { limits, since, .. } = session.job(&position, limits).hurried_if_forced();
        self.open.push(Open { id, position, limits, since, answer: (pit, 0) });
        Ok(())
    }

    /// Drops the request cited or, if none is, all of them.
    pub fn close(&mut self, reference: Option<u64>) {
        self.open.retain(|open| reference.is_some() && open.id != reference);
    }

    /// Works on the oldest request until it is done or others change. Says whether there was one.
    pub fn think(&mut self, session: &mut Session) -> bool {
        let sharers = self.open.len() as u32;
        let Some(Open { id, position, limits, since, answer }) = self.open.first_mut() else {
            return false;
        };
        let time = limits.time.map(|time| time.saturating_sub(since.elapsed()) / sharers);
        let limits = limits.with_time(time);
        let job = Job { position, limits, is_infinite: false, lines: 1, since: Instant::now() };
        let improve = |analysis: &Analysis, out: &mut Output| {
            // A search that is taken up again starts shallow.
            let is_better = analysis.depth >= answer.1 || analysis.verdict.outcome().is_some();
            if let Some(best) = analysis.best().filter(|_| is_better) {
                if *best != answer.0 {
                    out.line(citing(*id, &format!("move {best}")));
                }
                *answer = (best.clone(), analysis.depth);
            }
        };
        if !session.search(job, hear, improve).was_interrupted {
            std::thread::sleep(LEAST_DELAY.saturating_sub(since.elapsed()));
            session.out.line(citing(*id, &format!("move {}", answer.0)));
            session.out.line(citing(*id, "yield"));
            if let (TimeMode::Game, Some(clock)) = (self.mode, &mut self.clock) {
                *clock = clock.saturating_sub(since.elapsed());
            }
            self.open.remove(0);
        }
        true
    }
}

fn hear(line: &str, out: &mut Output) -> Heed {
    let message = Message::read(line);
    match message.name.as_str() {
        "state" | "stop" | "goodbye" => Heed::Stop,
        "ping" => {
            out.line(citing(message.id, "pong"));
            Heed::Answered
        }
        _ => Heed::Later,
    }
}
