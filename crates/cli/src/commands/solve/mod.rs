//! `plyforge solve`.

mod defences;
mod proof;

use std::path::PathBuf;

use plyforge::report::AnalysisReport;
use plyforge::{Analysis, Checkpoint, Goal, Request};
use plyforge_session::settings::{UNSOLVABLE_TIME, solve_limits};
use serde::Serialize;

use crate::batch::{Form, PositionInput};
use crate::failure::Failure;
use crate::settings::Settings;
use crate::{answer, interrupt, json, output, progress};

#[derive(clap::Args)]
#[command(after_help = "\
Values are seen from the side to move. An exact solver has no limit unless one is given. In Gomoku,
Pente and on the largest Connect Four boards it seeks a forced win, for 10s unless a limit is given.
At a limit, or on Ctrl-C, it prints what is known so far.

Examples:
  plyforge solve connect4 4455 --all
  plyforge solve connect4:width=6,height=5 --weak
  plyforge solve kalah:stones=3 --at-least 2
  plyforge solve connect4:width=5,height=4 --proof draw.proof
  plyforge solve kalah:stones=5 --hash 4096 --checkpoint kalah-6x5.work
  plyforge solve reversi --batch endgames.obf --shard 1/4 --json")]
pub struct Args {
    #[command(flatten)]
    input: PositionInput,
    /// Prove only who wins, and not by how much
    #[arg(long)]
    weak: bool,
    /// Prove the value of every move
    #[arg(long)]
    all: bool,
    /// Prove only whether the value is N or more
    #[arg(long, value_name = "N", value_parser = read_value, conflicts_with_all = ["weak", "all"])]
    at_least: Option<i32>,
    /// Save the work in FILE now and then, and go on from what FILE already holds
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    checkpoint: Option<PathBuf>,
    /// Write the strategy behind the result to FILE, for plyforge verify
    #[arg(long, value_name = "FILE", conflicts_with_all = ["batch", "all"])]
    proof: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

/// A negative number comes with the space that keeps a position from being taken for a flag.
pub fn read_value(text: &str) -> Result<i32, &'static str> {
    text.trim().parse().map_err(|_| "give a whole number")
}

/// The answer to `--at-least`.
#[derive(Serialize)]
struct AtLeastReport {
    #[serde(flatten)]
    analysis: AnalysisReport,
    at_least: i32,
    holds: Option<bool>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let goal = if args.weak { Goal::Outcome } else { Goal::Value };
    let goal = args.at_least.map_or(goal, Goal::AtLeast);
    let lines = if args.all { usize::MAX } else { 1 };
    let (game, given) = (&args.input.game, args.settings.limits());
    let limits = solve_limits(game, given);
    let request = Request::new(goal).with_limits(limits).with_lines(lines);
    let mut engine = args.settings.engine(game)?;
    let mut has_advised = limits == given;
    args.input.answer_each(&request.stop, |position, form| {
        args.proof.iter().try_for_each(|path| proof::check(path, position))?;
        let opened = args.checkpoint.as_ref().map(|path| Checkpoint::open(path, position));
        let mut checkpoint = opened.transpose().map_err(Failure::usage)?;
        let mut analysis = interrupt::stopping(&request.stop, || match args.input.is_batch() {
            true => progress::run(&mut engine, position, &request),
            false => progress::solve(&mut engine, position, &request, checkpoint.as_mut()),
        });
        let conclusion = args.conclusion(&analysis);
        match (form, args.at_least) {
            (Form::Json(line), Some(at_least)) => {
                let holds = analysis.is_at_least(at_least);
                let analysis = AnalysisReport::new(position, &analysis);
                json::answer(line, &AtLeastReport { analysis, at_least, holds })?;
            }
            (Form::Json(_), None) => answer::print(position, &analysis, form)?,
            (Form::Row, _) => {
                let start = conclusion.map(|it| format!("{}; ", it.to_lowercase()));
                output::line(&(start.unwrap_or_default() + &answer::row(position, &analysis)))?;
            }
            (Form::Page, _) => {
                output::line(&answer::page(position, &analysis))?;
                let list = || defences::table(&mut engine, position, &mut analysis, &request.stop);
                let table = (!args.all).then(|| interrupt::stopping(&request.stop, list));
                let parts = [table.flatten(), Some(answer::effort(&analysis)), conclusion];
                let mut parts = parts.into_iter().flatten().filter(|it| !it.is_empty());
                parts.try_for_each(|it| output::line(&it))?;
            }
        }
        let is_open = analysis.lines.iter().any(|line| line.verdict.outcome().is_none());
        let is_open = is_open || analysis.verdict.outcome().is_none();
        if is_open && !request.stop.is_raised() && !std::mem::replace(&mut has_advised, true) {
            output::aside(&advice());
        }
        checkpoint.map_or(Ok(()), Checkpoint::close).map_err(Failure::running)?;
        let write = |path: &PathBuf| proof::write(path, &mut engine, position, &request, &analysis);
        args.proof.iter().try_for_each(write)
    })
}

impl Args {
    /// The answer to `--at-least`, or that there is no answer.
    fn conclusion(&self, analysis: &Analysis) -> Option<String> {
        match self.at_least.map(|value| (value, analysis.is_at_least(value))) {
            Some((value, Some(true))) => Some(format!("Yes: the value is at least {value}")),
            Some((value, Some(false))) => Some(format!("No: the value is less than {value}")),
            None if analysis.verdict.outcome().is_some() => None,
            _ => Some("Unknown: the search ended without a proof".to_owned()),
        }
    }
}

fn advice() -> String {
    let time = humantime::format_duration(UNSOLVABLE_TIME);
    format!(
        "note: these rules have no exact solver, so solve stops after {time}. \
         To go on for longer, give a limit, such as --time 10m"
    )
}
