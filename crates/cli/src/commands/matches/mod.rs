//! `plyforge match`.

mod args;
mod json;
mod quotes;
mod report;
mod spec;

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::time::Duration;

use indicatif::ProgressBar;
use plyforge::{EngineOptions, Game, Stop};
use plyforge_arena::stats::Sprt;
use plyforge_arena::{Brain, Error, Journal, Openings, Plan, Session, Standings, read_journal};

use crate::failure::Failure;
use crate::{interrupt, output, progress, wording};
pub use args::Args;

const DEFAULT_GAMES: u64 = 100;
/// Bad lines named for each file, so that the wrong file does not fill the screen.
const FAULTS_SHOWN: usize = 5;
const TWO_PLAYERS_ONLY: &str = "--sprt tests one player against another, so it takes only two";

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Setup(message) => Self::Usage(message),
            Error::Running(message) => Self::Running(message),
        }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let sprt = args.test.sprt().map_err(Failure::Usage)?;
    match &args.game {
        Some(game) => play(args, &plan(args, game, sprt)?, sprt),
        None => merge(args, sprt),
    }
}

fn plan(args: &Args, game: &Game, sprt: Option<Sprt>) -> Result<Plan, Failure> {
    let schedule = &args.schedule;
    if sprt.is_some() && args.players.len() > 2 {
        return Err(Failure::usage(TWO_PLAYERS_ONLY));
    }
    if sprt.is_some() && schedule.shard.is_some() {
        return Err(Failure::usage("a shard sees too few games to test; give --sprt to --merge"));
    }
    let entrants = spec::entrants(&args.players, &args.shared.keys()).map_err(Failure::Usage)?;
    let openings = match &schedule.openings {
        Some(path) => Openings::read(path, game)?,
        None => Openings::random(game, schedule.opening_plies),
    };
    Ok(Plan::new(game.clone(), entrants, openings, schedule.seed, schedule.max_plies)?)
}

fn play(args: &Args, plan: &Plan, sprt: Option<Sprt>) -> Result<(), Failure> {
    let schedule = &args.schedule;
    let (mut journal, finished) = match &args.out {
        Some(path) if schedule.resume => {
            Journal::resume(path, plan).map(|(it, games)| (Some(it), games))?
        }
        Some(path) => (Some(Journal::create(path)?), Vec::new()),
        None => (None, Vec::new()),
    };
    let mut standings = Standings::default();
    for record in &finished {
        standings.add(record).map_err(Failure::Usage)?;
    }
    let is_decided =
        |it: &Standings| sprt.and_then(|sprt| sprt.decision(it.lead().pairs)).is_some();
    if is_decided(&standings) {
        return print(args, &standings, sprt);
    }
    let session = Session {
        plan,
        rounds: schedule.games.or(sprt.is_none().then_some(DEFAULT_GAMES)).map(|games| games / 2),
        shard: schedule.shard.map_or((1, 1), |shard| (shard.index, shard.count)),
        finished: &finished,
        concurrency: schedule.concurrency.unwrap_or_else(|| default_concurrency(plan)),
        trace: schedule.trace,
        stop: &Stop::new(),
    };
    let bar = progress_bar(&session, standings.games());
    let outcome = interrupt::stopping(session.stop, || {
        plyforge_arena::run(&session, |record| {
            if let Some(journal) = &mut journal {
                journal.append(record)?;
            }
            standings.add(record).map_err(Error::Running)?;
            if let Some(forfeit) = record.forfeit() {
                bar.suspend(|| output::aside(&forfeit));
            }
            bar.inc(1);
            bar.set_message(report::headline(&standings, sprt));
            Ok(if is_decided(&standings) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })
    });
    bar.finish_and_clear();
    let printed = match outcome.is_ok() || standings.games() > 0 {
        true => print(args, &standings, sprt),
        false => Ok(()),
    };
    outcome?;
    if session.stop.is_raised() && !is_decided(&standings) {
        let hint = if journal.is_some() { "; --resume plays the rest" } else { "" };
        return Err(Failure::Running(format!("interrupted{hint}")));
    }
    printed
}

/// Only one side of a game thinks at a time.
fn default_concurrency(plan: &Plan) -> usize {
    let threads = plan.entrants().iter().map(|entrant| match &entrant.brain {
        Brain::BuiltIn(options) => options.threads,
        Brain::Outside(_) => 1,
    });
    (EngineOptions::default().threads / threads.max().unwrap_or(1)).max(1)
}

fn progress_bar(session: &Session, finished: u64) -> ProgressBar {
    if session.trace || !std::io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let total = session.games_left().map(|left| left.saturating_add(finished));
    let template = match total {
        Some(_) => "[{bar:20}] {pos}/{len} games, {eta} left  {wide_msg}",
        None => "{pos} games in {elapsed}  {wide_msg}",
    };
    let bar = progress::bar(total, template);
    bar.set_position(finished);
    bar.reset_eta();
    bar.enable_steady_tick(Duration::from_millis(500));
    bar
}

fn merge(args: &Args, sprt: Option<Sprt>) -> Result<(), Failure> {
    let mut standings = Standings::default();
    let (mut kept, mut doubles, mut refused) = (Vec::new(), 0, 0);
    for path in &args.merge {
        let reading = read_journal(path)?;
        for fault in reading.faults.iter().take(FAULTS_SHOWN) {
            output::aside(&format!("error: {path:?}: {fault}"));
        }
        refused += reading.faults.len() as u64;
        if reading.is_torn {
            output::aside(&format!("note: {path:?} ends in an unfinished line, which is left out"));
        }
        for (line, record) in reading.records {
            match standings.add(&record) {
                Ok(true) => kept.extend(args.out.is_some().then_some(record)),
                Ok(false) => doubles += 1,
                Err(fault) => return Err(Failure::Usage(format!("{path:?}: line {line} {fault}"))),
            }
        }
    }
    if sprt.is_some() && standings.ranking().len() > 2 {
        return Err(Failure::usage(TWO_PLAYERS_ONLY));
    }
    if doubles > 0 {
        output::aside(&format!(
            "note: {} given again and counted once",
            wording::count(doubles, "game")
        ));
    }
    if standings.missing() > 0 {
        let missing = wording::count(standings.missing(), "game");
        output::aside(&format!("note: {missing} missing; is a shard left out or unfinished?"));
    }
    if let Some(path) = &args.out {
        let mut journal = Journal::create(path)?;
        kept.sort_by_key(plyforge_arena::Record::number);
        kept.iter().try_for_each(|record| journal.append(record))?;
    }
    print(args, &standings, sprt)?;
    Failure::unless_none_refused(refused, "line")
}

fn print(args: &Args, standings: &Standings, sprt: Option<Sprt>) -> Result<(), Failure> {
    if args.json {
        output::json(&json::report(standings, sprt))
    } else {
        output::line(&report::page(standings, sprt))
    }
}
