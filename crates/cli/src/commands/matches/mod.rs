//! `plyforge match`.

mod args;
mod report;

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use indicatif::ProgressBar;
use plyforge::{Game, Stop};
use plyforge_arena::stats::Sprt;
use plyforge_arena::{
    DEFAULT_GAMES, Identity, IdentityCheck, MatchConfig, MatchError, MatchFile, MatchGame,
    MatchRun, Openings, Standings, StoredGame, json_report, player_configs, read_match_file,
};
use plyforge_session::wording;

use crate::failure::Failure;
use crate::{interrupt, output, progress};
pub use args::Args;

const TWO_PLAYERS_ONLY: &str = "--sprt tests one player against another, so it takes only two";

impl From<MatchError> for Failure {
    fn from(error: MatchError) -> Self {
        match error {
            MatchError::Setup(message) => Self::Usage(message),
            MatchError::Running(message) => Self::Running(message),
        }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let sprt = args.test.sprt().map_err(Failure::Usage)?;
    match &args.game {
        Some(game) => play(args, &config(args, game, sprt)?, sprt),
        None => merge(args, sprt),
    }
}

fn config(args: &Args, game: &Game, sprt: Option<Sprt>) -> Result<MatchConfig, Failure> {
    let schedule = &args.schedule;
    if sprt.is_some() && args.players.len() > 2 {
        return Err(Failure::usage(TWO_PLAYERS_ONLY));
    }
    if sprt.is_some() && schedule.shard.is_some() {
        return Err(Failure::usage("a shard sees too few games to test; give --sprt to --merge"));
    }
    let players = player_configs(&args.players, &args.shared.keys()).map_err(Failure::Usage)?;
    let openings = match &schedule.openings {
        Some(path) => Openings::read(path, game)?,
        None => Openings::random(game, schedule.opening_plies),
    };
    Ok(MatchConfig::new(game.clone(), players, openings, schedule.seed, schedule.max_plies)?)
}

fn play(args: &Args, config: &MatchConfig, sprt: Option<Sprt>) -> Result<(), Failure> {
    let schedule = &args.schedule;
    let (mut file, stored) = match &args.out {
        Some(path) if schedule.resume => {
            MatchFile::resume(path, config).map(|(it, games)| (Some(it), games))?
        }
        Some(path) => (Some(MatchFile::create(path)?), Vec::new()),
        None => (None, Vec::new()),
    };
    let (lines, finished): (Vec<_>, Vec<_>) =
        stored.into_iter().map(|it| (it.line, it.game)).unzip();
    let mut standings = Standings::default();
    for game in &finished {
        standings.add(game).map_err(Failure::Usage)?;
    }
    let run = MatchRun {
        config,
        identity: &Identity::of(config, schedule.trace)?,
        allows_mixed: args.allow_mixed,
        rounds: schedule.games.or(sprt.is_none().then_some(DEFAULT_GAMES)).map(|games| games / 2),
        shard: schedule.shard.map_or((1, 1), |shard| (shard.index, shard.count)),
        finished: &finished,
        concurrency: schedule.concurrency.unwrap_or_else(|| config.default_concurrency()),
        trace: schedule.trace,
        stop: &Stop::new(),
    };
    let is_decided =
        |it: &Standings| sprt.and_then(|sprt| sprt.decision(it.lead().pairs)).is_some();
    let is_complete = is_decided(&standings) || run.games_left() == Some(0);
    if let Some(path) = &args.out {
        // Games without digests can be reported on, as long as none is added to them.
        let is_only_read = is_complete && !finished.iter().any(MatchGame::has_digests);
        let check = if is_only_read {
            IdentityCheck::default()
        } else {
            IdentityCheck::against(run.identity)
        };
        let mut guard = MixGuard::new(check, args, "start a new file with --out");
        lines.iter().zip(&finished).try_for_each(|(line, game)| guard.add(path, *line, game))?;
    }
    if is_complete {
        return print(args, &standings, sprt);
    }
    let bar = progress_bar(&run, standings.games());
    let outcome = interrupt::stopping(run.stop, || {
        plyforge_arena::run(&run, |game| {
            if let Some(file) = &mut file {
                file.append(game)?;
            }
            standings.add(game).map_err(MatchError::Running)?;
            if let Some(forfeit) = game.forfeit() {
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
    if run.stop.is_raised() && !is_decided(&standings) {
        let hint = if file.is_some() { "; --resume plays the rest" } else { "" };
        return Err(Failure::Running(format!("interrupted{hint}")));
    }
    printed
}

/// Refuses a stored game of other engines or openings or, with `--allow-mixed`, mentions the first.
struct MixGuard {
    /// `None` once a difference has been mentioned.
    check: Option<IdentityCheck>,
    allows_mixed: bool,
    remedy: &'static str,
}

impl MixGuard {
    fn new(check: IdentityCheck, args: &Args, remedy: &'static str) -> Self {
        Self { check: Some(check), allows_mixed: args.allow_mixed, remedy }
    }

    fn add(&mut self, path: &Path, line: u64, game: &MatchGame) -> Result<(), Failure> {
        let Some(Err(difference)) = self.check.as_mut().map(|it| it.add(game)) else {
            return Ok(());
        };
        let message = format!("{path:?}: line {line} {difference}");
        if !self.allows_mixed {
            let hint = "or add --allow-mixed to count the games together";
            return Err(Failure::Usage(format!("{message}; {}, {hint}", self.remedy)));
        }
        output::aside(&format!("note: {message}"));
        self.check = None;
        Ok(())
    }
}

fn progress_bar(run: &MatchRun, finished: u64) -> ProgressBar {
    if run.trace || !std::io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let total = run.games_left().map(|left| left.saturating_add(finished));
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
    let mut guard = MixGuard::new(IdentityCheck::default(), args, "leave it out");
    for path in &args.merge {
        let contents = read_match_file(path)?;
        for fault in &contents.faults {
            output::aside(&format!("error: {path:?}: {fault}"));
        }
        refused += contents.fault_count;
        if contents.is_truncated {
            output::aside(&format!("note: {path:?} ends in an unfinished line, which is left out"));
        }
        for StoredGame { line, text, game } in contents.games {
            match standings.add(&game) {
                Ok(true) => kept.extend(args.out.is_some().then_some((game.number(), text))),
                Ok(false) => doubles += 1,
                Err(fault) => return Err(Failure::Usage(format!("{path:?}: line {line} {fault}"))),
            }
            guard.add(path, line, &game)?;
        }
    }
    if sprt.is_some() && standings.ranking().len() > 2 {
        return Err(Failure::usage(TWO_PLAYERS_ONLY));
    }
    if doubles > 0 {
        output::aside(&format!(
            "note: {} given again; only the first of each number is kept",
            wording::count(doubles, "game")
        ));
    }
    if standings.missing() > 0 {
        let missing = wording::count(standings.missing(), "game");
        output::aside(&format!("note: {missing} missing; is a shard left out or unfinished?"));
    }
    if let Some(path) = &args.out {
        let mut file = MatchFile::create(path)?;
        kept.sort_unstable();
        kept.into_iter().try_for_each(|(_, text)| file.append_line(text))?;
    }
    print(args, &standings, sprt)?;
    Failure::unless_none_refused(refused, "line")
}

fn print(args: &Args, standings: &Standings, sprt: Option<Sprt>) -> Result<(), Failure> {
    if args.json {
        output::json(&json_report(standings, sprt))
    } else {
        output::line(&report::page(standings, sprt))
    }
}
