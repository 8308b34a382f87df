//! Playing a match's games on several threads.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use plyforge::{Engine, Position, Stop};

use crate::openings::Supply;
use crate::record::twin;
use crate::referee::Referee;
use crate::seat::Seat;
use crate::{Error, Plan, Record};

/// The part of a match that one run plays, and how.
pub struct Session<'a> {
    /// The match.
    pub plan: &'a Plan,
    /// The pairs that every two players play; `None` goes on until stopped.
    pub rounds: Option<u64>,
    /// This run takes every `shard.1`th pair from the `shard.0`th, counting from 1.
    pub shard: (u64, u64),
    /// Games that an earlier run has finished.
    pub finished: &'a [Record],
    /// The games played at once.
    pub concurrency: usize,
    /// Whether the lines exchanged with outside engines are copied to standard error.
    pub trace: bool,
    /// Abandons the games in hand. The run raises it too, when it ends early.
    pub stop: &'a Stop,
}

impl Session<'_> {
    fn pairs(&self) -> u64 {
        let whole = self.rounds.map(|it| it.saturating_mul(self.plan.pairs_per_round()));
        whole.unwrap_or(u64::MAX).min(u64::MAX / 2)
    }

    fn includes(&self, number: u64) -> bool {
        let pair = (number - 1) / 2;
        pair < self.pairs() && pair % self.shard.1 + 1 == self.shard.0
    }

    fn finished_numbers(&self) -> HashSet<u64> {
        self.finished.iter().map(|it| it.number()).filter(|&it| self.includes(it)).collect()
    }

    /// The games that this run has to play, if they have an end.
    pub fn games_left(&self) -> Option<u64> {
        let (index, count) = self.shard;
        let pairs = self.pairs().saturating_sub(index - 1).div_ceil(count);
        self.rounds.map(|_| 2 * pairs - self.finished_numbers().len() as u64)
    }

    fn seat(&self, entrant: usize, table: usize) -> Seat<'_> {
        let entrant = &self.plan.entrants()[entrant];
        Seat::new(entrant, self.stop, self.trace.then(|| format!("{}#{table}", entrant.name)))
    }
}

/// Hands out the games still to play, in order.
struct Queue<'a> {
    numbers: Box<dyn Iterator<Item = u64> + Send + 'a>,
    supply: Supply,
    /// For each game whose twin an earlier run played, the opening that it had then.
    inherited: HashMap<u64, Position>,
}

impl<'a> Queue<'a> {
    fn new(session: &'a Session) -> Result<Self, Error> {
        let Session { plan, shard: (index, count), .. } = *session;
        let finished = session.finished_numbers();
        let lone = session.finished.iter().map(|record| (twin(record.number()), record));
        let inherited = lone
            .filter(|(number, _)| !finished.contains(number))
            .filter_map(|(number, record)| Some((number, record.opening(&plan.game)?)))
            .collect();
        let numbers = (index - 1..session.pairs())
            .step_by(count.try_into().unwrap_or(usize::MAX))
            .flat_map(|pair| [2 * pair + 1, 2 * pair + 2])
            .filter(move |number| !finished.contains(number));
        let supply = Supply::new(&plan.openings, &plan.game, plan.seed)?;
        Ok(Self { numbers: Box::new(numbers), supply, inherited })
    }

    fn take(&mut self, session: &Session) -> Result<Option<(u64, Position)>, Error> {
        let Some(number) = self.numbers.next().filter(|_| !session.stop.is_raised()) else {
            return Ok(None);
        };
        let opening = match self.inherited.remove(&number) {
            Some(opening) => Some(opening),
            None => self.supply.opening(session.plan.round(number), session.stop)?,
        };
        Ok(opening.map(|opening| (number, opening)))
    }
}

/// Plays the session's games, and gives each to `finish` as it ends, until that breaks.
pub fn run(
    session: &Session,
    mut finish: impl FnMut(&Record) -> Result<ControlFlow<()>, Error>,
) -> Result<(), Error> {
    let left = session.games_left().map_or(usize::MAX, |it| it.try_into().unwrap_or(usize::MAX));
    if left == 0 {
        return Ok(());
    }
    try_out_players(session)?;
    let queue = &Mutex::new(Queue::new(session)?);
    thread::scope(|scope| {
        // With no buffer, a table starts no game until its last one is being written.
        let (sender, records) = mpsc::sync_channel(0);
        let start_tables = || {
            for table in 1..=session.concurrency.min(left) {
                let sender = sender.clone();
                let work = move || {
                    if let Err(error) = play_at_table(session, table, queue, &sender) {
                        let _ = sender.send(Err(error));
                    }
                };
                thread::Builder::new()
                    .stack_size(Engine::STACK_BYTES)
                    .spawn_scoped(scope, work)
                    .map_err(|error| {
                        Error::Running(format!("cannot start {table} games at once: {error}"))
                    })?;
            }
            Ok(())
        };
        let mut flow = start_tables().map(ControlFlow::Continue);
        drop(sender);
        while let Ok(ControlFlow::Continue(())) = flow {
            let Ok(record) = records.recv() else { return Ok(()) };
            flow = record.and_then(|record| finish(&record));
        }
        session.stop.raise();
        flow.map(drop)
    })
}

/// A player that cannot even start is a mistake in the command, not the loser of every game.
fn try_out_players(session: &Session) -> Result<(), Error> {
    for (index, entrant) in session.plan.entrants().iter().enumerate() {
        match session.seat(index, 0).new_game(&session.plan.game, 0) {
            _ if session.stop.is_raised() => break,
            Ok(Ok(())) => {}
            Ok(Err(fault)) => {
                let name = &entrant.name;
                return Err(Error::Setup(format!("player {name} does not start: it {fault}")));
            }
            Err(error) => return Err(Error::Setup(error.to_string())),
        }
    }
    Ok(())
}

fn play_at_table(
    session: &Session,
    table: usize,
    queue: &Mutex<Queue>,
    records: &SyncSender<Result<Record, Error>>,
) -> Result<(), Error> {
    let Session { plan, stop, .. } = *session;
    let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).take(session);
    let mut seated: Vec<(usize, Seat)> = Vec::new();
    while let Some((number, opening)) = take()? {
        // Only two engines are kept at a table, however many players the match has.
        let [mut first, mut second] = plan.seats(number).map(|entrant| {
            match seated.iter().position(|(index, _)| *index == entrant) {
                Some(place) => seated.swap_remove(place),
                None => (entrant, session.seat(entrant, table)),
            }
        });
        seated.clear();
        let referee = Referee { max_plies: plan.max_plies, seed: plan.game_seed(number), stop };
        let opening_plies = opening.ply();
        let Some(played) = referee.play(opening, [&mut first.1, &mut second.1])? else { break };
        if records.send(Ok(Record::new(plan, number, opening_plies, played))).is_err() {
            break;
        }
        seated.extend([first, second]);
    }
    Ok(())
}
