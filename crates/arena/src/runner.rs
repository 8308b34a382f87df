//! Playing a match's games on several threads.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use plyforge::{Engine, GameResult, Player, Position, Stop};

use crate::config::MatchConfig;
use crate::error::MatchError;
use crate::identity::Identity;
use crate::match_game::{FORMAT, MatchFields, MatchGame, MatchResult, paired_game};
use crate::openings::OpeningSequence;
use crate::player_engine::PlayerEngine;
use crate::referee::{PlayedGame, Referee};

/// The part of a match that one run plays, and how.
pub struct MatchRun<'a> {
    /// The match.
    pub config: &'a MatchConfig,
    /// What its engines and openings consist of.
    pub identity: &'a Identity,
    /// Whether the run goes on when an engine's files change.
    pub allows_mixed: bool,
    /// The pairs that every two players play; `None` goes on until stopped.
    pub rounds: Option<u64>,
    /// This run takes every `shard.1`th pair from the `shard.0`th, counting from 1.
    pub shard: (u64, u64),
    /// Games that an earlier run has finished.
    pub finished: &'a [MatchGame],
    /// The games played at once.
    pub concurrency: usize,
    /// Whether the lines exchanged with external engines are copied to standard error.
    pub trace: bool,
    /// Abandons the games in progress. The run raises it too, when it ends early.
    pub stop: &'a Stop,
}

impl MatchRun<'_> {
    fn pairs(&self) -> u64 {
        let whole = self.rounds.map(|it| it.saturating_mul(self.config.pairs_per_round()));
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

    fn engine(&self, index: usize, worker: usize) -> PlayerEngine<'_> {
        let player = &self.config.players()[index];
        let digests = (!self.allows_mixed).then(|| &self.identity.engines[index]);
        let trace = self.trace.then(|| format!("{}#{worker}", player.name));
        PlayerEngine::new(player, digests, self.stop, trace)
    }

    fn record(&self, number: u64, opening_plies: usize, played: PlayedGame) -> MatchGame {
        let Self { config, identity, .. } = self;
        let PlayedGame { position, ending, times } = played;
        let sides = config.sides(number);
        let players = sides.map(|index| &config.players()[index]);
        MatchGame {
            format: FORMAT,
            game: position.game().to_string(),
            setup: position.origin(),
            moves: position.moves(),
            result: match ending.result {
                GameResult::Win(Player::First) => MatchResult::P1,
                GameResult::Win(Player::Second) => MatchResult::P2,
                GameResult::Draw => MatchResult::Draw,
            },
            players: players.map(|it| it.name.clone()),
            context: MatchFields {
                format: FORMAT,
                id: config.id().to_owned(),
                number,
                entrants: sides.map(|index| index + 1),
                specs: players.map(|it| it.spec.clone()),
                engines: Some(sides.map(|index| identity.engines[index].clone())),
                openings: identity.openings.clone(),
                opening_plies,
                reason: ending.reason,
                detail: ending.detail,
                turns: times.map(|it| it.turns),
                microseconds: times.map(|it| it.used.as_micros().try_into().unwrap_or(u64::MAX)),
            },
        }
    }
}

/// Hands out the games still to play, in order.
struct GameQueue<'a> {
    numbers: Box<dyn Iterator<Item = u64> + Send + 'a>,
    openings: OpeningSequence<'a>,
    /// By game. If an earlier run began a pair, its other game has the opening that it had then.
    given_openings: HashMap<u64, Position>,
}

impl<'a> GameQueue<'a> {
    fn new(run: &'a MatchRun) -> Result<Self, MatchError> {
        let MatchRun { config, shard: (index, count), .. } = *run;
        let finished = run.finished_numbers();
        let halves = run.finished.iter().map(|record| (paired_game(record.number()), record));
        let given_openings = halves
            .filter(|(number, _)| !finished.contains(number))
            .filter_map(|(number, record)| Some((number, record.opening(&config.game)?)))
            .collect();
        let numbers = (index - 1..run.pairs())
            .step_by(count.try_into().unwrap_or(usize::MAX))
            .flat_map(|pair| [2 * pair + 1, 2 * pair + 2])
            .filter(move |number| !finished.contains(number));
        let openings = OpeningSequence::new(&config.openings, &config.game, config.seed)?;
        Ok(Self { numbers: Box::new(numbers), openings, given_openings })
    }

    fn take(&mut self, run: &MatchRun) -> Result<Option<(u64, Position)>, MatchError> {
        let Some(number) = self.numbers.next().filter(|_| !run.stop.is_raised()) else {
            return Ok(None);
        };
        let opening = match self.given_openings.remove(&number) {
            Some(opening) => Some(opening),
            None => self.openings.opening(run.config.round(number), run.stop)?,
        };
        Ok(opening.map(|opening| (number, opening)))
    }
}

/// Plays the games, and gives each to `finish` as it ends, until that breaks.
pub fn run(
    run: &MatchRun,
    finish: impl FnMut(&MatchGame) -> Result<ControlFlow<()>, MatchError>,
) -> Result<(), MatchError> {
    let left = run.games_left().map_or(usize::MAX, |it| it.try_into().unwrap_or(usize::MAX));
    if left == 0 {
        return Ok(());
    }
    play_queue(run, GameQueue::new(run)?, left, finish)
}

/// The number and the opening of each game that [`run`] would play. Its rounds must have an end.
pub fn schedule(run: &MatchRun) -> Result<Vec<(u64, Position)>, MatchError> {
    let mut queue = GameQueue::new(run)?;
    std::iter::from_fn(|| queue.take(run).transpose()).collect()
}

/// As [`run`], for some games of a [`schedule`], which may have been made on another machine.
pub fn run_scheduled(
    run: &MatchRun,
    games: Vec<(u64, Position)>,
    finish: impl FnMut(&MatchGame) -> Result<ControlFlow<()>, MatchError>,
) -> Result<(), MatchError> {
    let numbers: Vec<u64> = games.iter().map(|game| game.0).collect();
    let left = numbers.len();
    let (numbers, given_openings) = (Box::new(numbers.into_iter()), games.into_iter().collect());
    play_queue(run, GameQueue { numbers, given_openings, ..GameQueue::new(run)? }, left, finish)
}

fn play_queue(
    run: &MatchRun,
    queue: GameQueue,
    left: usize,
    mut finish: impl FnMut(&MatchGame) -> Result<ControlFlow<()>, MatchError>,
) -> Result<(), MatchError> {
    let queue = &Mutex::new(queue);
    thread::scope(|scope| {
        // With no buffer, a worker starts no game until its last one is being written.
        let (sender, records) = mpsc::sync_channel(0);
        let start_workers = || {
            for worker in 1..=run.concurrency.min(left) {
                let sender = sender.clone();
                let work = move || {
                    if let Err(error) = play_games(run, worker, queue, &sender) {
                        let _ = sender.send(Err(error));
                    }
                };
                thread::Builder::new()
                    .stack_size(Engine::STACK_BYTES)
                    .spawn_scoped(scope, work)
                    .map_err(|error| {
                        MatchError::Running(format!("cannot start {worker} games at once: {error}"))
                    })?;
            }
            Ok(())
        };
        let mut flow = start_workers().map(ControlFlow::Continue);
        drop(sender);
        while let Ok(ControlFlow::Continue(())) = flow {
            let Ok(record) = records.recv() else { return Ok(()) };
            flow = record.and_then(|record| finish(&record));
        }
        run.stop.raise();
        flow.map(drop)
    })
}

fn play_games(
    run: &MatchRun,
    worker: usize,
    queue: &Mutex<GameQueue>,
    records: &SyncSender<Result<MatchGame, MatchError>>,
) -> Result<(), MatchError> {
    let MatchRun { config, stop, .. } = *run;
    let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).take(run);
    let mut running: Vec<(usize, PlayerEngine)> = Vec::new();
    while let Some((number, opening)) = take()? {
        // Only two engines are kept by a worker, however many players the match has.
        let [mut first, mut second] = config.sides(number).map(|player| {
            match running.iter().position(|(index, _)| *index == player) {
                Some(place) => running.swap_remove(place),
                None => (player, run.engine(player, worker)),
            }
        });
        running.clear();
        let referee = Referee { max_plies: config.max_plies, seed: config.game_seed(number), stop };
        let opening_plies = opening.ply();
        let Some(played) = referee.play(opening, [&mut first.1, &mut second.1])? else { break };
        if records.send(Ok(run.record(number, opening_plies, played))).is_err() {
            break;
        }
        running.extend([first, second]);
    }
    Ok(())
}
