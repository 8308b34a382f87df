//! The engines, which think on a thread of their own so that the player is never kept waiting.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use plyforge::{Analysis, Engine, EngineOptions, Goal, Limits, Position, Request, Stop};
use plyforge_session::Seat;

/// How long the full engine thinks when no limit is given.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// More than a level below the top can fill.
const SMALL_HASH_MB: usize = 16;

pub struct Engines {
    /// A search that was called off holds this until it has unwound.
    stable: Arc<Mutex<Stable>>,
    limits: Limits,
}

/// The engines that have been built.
struct Stable {
    options: EngineOptions,
    full: Engine,
    /// The weaker engine that each player has used last.
    weaker: [Option<(Seat, Engine)>; 2],
}

/// What a search has to say.
pub enum Finding {
    SoFar(Analysis),
    Final(Analysis),
}

/// A search under way. Dropping it calls the search off, so an old answer is never seen.
pub struct Search {
    findings: Receiver<Result<Finding, String>>,
    stop: Stop,
    pub started: Instant,
}

impl Engines {
    /// `limits` are the main engine's. A classic engine's depth comes with its seat.
    pub fn new(options: EngineOptions, limits: Limits) -> Result<Self, String> {
        let full = build(&options, Seat::FULL_STRENGTH)?;
        let stable = Stable { options, full, weaker: [None, None] };
        Ok(Self { stable: Arc::new(Mutex::new(stable)), limits })
    }

    /// Has the engine of `seat` value its best `lines` moves.
    pub fn search(&self, seat: Seat, position: &Position, lines: usize) -> Result<Search, String> {
        // A clock would make a level or a classic engine differ between machines.
        let needs_time = seat == Seat::FULL_STRENGTH && self.limits == Limits::default();
        let limits = if needs_time { self.limits.with_time(DEFAULT_TIME) } else { self.limits };
        let request = Request::new(Goal::BestMove).with_lines(lines).with_limits(limits);
        let (sender, findings) = mpsc::channel();
        let (stable, position, stop) =
            (self.stable.clone(), position.clone(), request.stop.clone());
        let think = move || {
            let Ok(mut stable) = stable.lock() else { return };
            let tell = |so_far| drop(sender.send(Ok(Finding::SoFar(so_far))));
            let answer = stable.engine(seat, &position).map(|engine| match seat {
                Seat::Classic { depth } => {
                    let depth = depth.unwrap_or_else(|| position.classic_depth());
                    deepen(engine, &position, request, depth, tell)
                }
                _ => engine.run_with_progress(&position, &request, tell),
            });
            let _ = sender.send(answer.map(Finding::Final));
        };
        let spawned = thread::Builder::new().stack_size(Engine::STACK_BYTES).spawn(think);
        spawned.map_err(|error| format!("cannot start the engine's thread: {error}"))?;
        Ok(Search { findings, stop, started: Instant::now() })
    }
}

impl Stable {
    fn engine(&mut self, seat: Seat, position: &Position) -> Result<&mut Engine, String> {
        if seat == Seat::FULL_STRENGTH {
            return Ok(&mut self.full);
        }
        let slot = &mut self.weaker[position.viewpoint().index()];
        let engine = match slot.take() {
            Some((known, engine)) if known == seat => engine,
            _ => build(&self.options, seat)?,
        };
        Ok(&mut slot.insert((seat, engine)).1)
    }
}

fn build(options: &EngineOptions, seat: Seat) -> Result<Engine, String> {
    let mut options = seat.engine_options(options.clone());
    if seat != Seat::FULL_STRENGTH {
        options.hash_mb = Some(options.hash_mb.unwrap_or(usize::MAX).min(SMALL_HASH_MB));
    }
    Engine::new(options).map_err(|error| error.to_string())
}

/// Runs the classic engine at each depth in turn. By itself it would have nothing to show while it
/// thinks, and no whole answer if it were told to move at once.
fn deepen(
    engine: &mut Engine,
    position: &Position,
    mut request: Request,
    last_depth: u32,
    tell: impl Fn(Analysis),
) -> Analysis {
    let (started, time) = (Instant::now(), request.limits.time);
    let mut run = |depth| {
        request.limits.depth = Some(depth);
        request.limits.time = time.map(|time| time.saturating_sub(started.elapsed()));
        engine.run(position, &request)
    };
    let mut whole = run(1);
    for depth in 2..=last_depth {
        tell(whole.clone());
        let deeper = run(depth);
        if deeper.depth < depth {
            break;
        }
        whole = deeper;
    }
    whole
}

impl Search {
    /// The next finding, if one comes in time.
    pub fn next(&self, wait: Duration) -> Result<Option<Finding>, String> {
        match self.findings.recv_timeout(wait) {
            Ok(finding) => finding.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err("the engine has failed".to_owned()),
        }
    }

    /// Asks for the answer now.
    pub fn hurry(&self) {
        self.stop.raise();
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.hurry();
    }
}
