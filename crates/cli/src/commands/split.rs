//! `plyforge split`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use plyforge::report::SplitReport;
use plyforge::split::{Job, SplitError, SplitSolve, SplitStatus};
use plyforge::{Engine, Game, Goal, Stop};
use plyforge_input::{Lines, Shard};
use plyforge_session::wording;

use crate::commands::solve::read_value;
use crate::failure::Failure;
use crate::help::{POSITION_HELP, game_help};
use crate::settings::{Resources, read_duration};
use crate::{batch, interrupt, output};

/// How often `work` reports while the proven bounds stay the same.
const REPORT_PERIOD: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(after_help = "\
A job asks whether one position is worth at least N. Results can be merged in any order, and a
process that is killed loses only the job in hand. For Connect Four, Kalah and Reversi.

Examples:
  plyforge split init work kalah:stones=5
  plyforge split work work --shard 1/2 & plyforge split work work --shard 2/2
  plyforge split jobs work | plyforge split run | plyforge split merge work
  plyforge split status work")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a work folder for a position
    Init {
        /// The work folder
        folder: PathBuf,
        #[arg(help = game_help())]
        game: Game,
        #[arg(help = POSITION_HELP)]
        position: Vec<String>,
        /// The plies from the position to a job: the more, the smaller the jobs
        #[arg(long, value_name = "N", default_value_t = SplitSolve::DEFAULT_DEPTH)]
        depth: u32,
    },
    /// Run a folder's jobs here until the solve is done
    Work {
        #[command(flatten)]
        question: Question,
        /// Be the Ith of N processes on this folder, and prefer its share of the jobs
        #[arg(long, value_name = "I/N", default_value = "1/1")]
        shard: Shard,
        #[command(flatten)]
        runner: Runner,
        /// Print the last status as a JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print the jobs that are needed next, as JSON Lines; none once the solve is done
    Jobs(Question),
    /// Run jobs with no folder, and print their results as JSON Lines
    Run {
        /// A file of jobs; - is standard input
        #[arg(default_value = "-")]
        file: PathBuf,
        #[command(flatten)]
        runner: Runner,
    },
    /// Add results, or another folder's bounds.txt, to a folder
    Merge {
        /// The work folder
        folder: PathBuf,
        /// Files of results; - is standard input
        #[arg(value_name = "FILE", default_value = "-")]
        files: Vec<PathBuf>,
    },
    /// Print what is proven, and about how much work is left
    Status {
        /// The work folder
        folder: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
}

#[derive(clap::Args)]
struct Question {
    /// The work folder
    folder: PathBuf,
    /// Prove only who wins, and not by how much
    #[arg(long)]
    weak: bool,
    /// Prove only whether the value is N or more
    #[arg(long, value_name = "N", value_parser = read_value, conflicts_with = "weak")]
    at_least: Option<i32>,
}

impl Question {
    fn goal(&self) -> Goal {
        self.at_least.map_or(if self.weak { Goal::Outcome } else { Goal::Value }, Goal::AtLeast)
    }
}

#[derive(clap::Args)]
struct Runner {
    /// Give up a job after this long, so that it is split into its moves
    #[arg(long, value_name = "TIME", value_parser = read_duration)]
    job_time: Option<Duration>,
    #[command(flatten)]
    resources: Resources,
}

impl Runner {
    fn engine(&self) -> Result<Engine, Failure> {
        Engine::new(self.resources.options()).map_err(Failure::usage)
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    match &args.action {
        Action::Init { folder, game, position, depth } => {
            let position = game.position(&position.join(" ")).map_err(Failure::usage)?;
            print_status(
                &mut SplitSolve::create(folder, &position, *depth).map_err(refusal)?,
                false,
            )
        }
        Action::Work { question, shard, runner, json } => {
            let (mut solve, stop) = (open(&question.folder)?, Stop::new());
            interrupt::stopping(&stop, || {
                work(&mut solve, question.goal(), *shard, runner, &stop)
            })?;
            print_status(&mut solve, *json)
        }
        Action::Jobs(question) => {
            let jobs = open(&question.folder)?.jobs(question.goal()).map_err(Failure::running)?;
            jobs.iter().try_for_each(|job| output::line(&job.to_string()))
        }
        Action::Run { file, runner } => run_jobs(file, runner),
        Action::Merge { folder, files } => {
            let mut solve = open(folder)?;
            for path in files {
                let merged = solve.merge_file(source(path)?);
                let count = merged
                    .map_err(|it| Failure::Running(format!("{path:?} is not merged: {it}")))?;
                output::line(&format!("{path:?}: {}", wording::count(count as u64, "new result")))?;
            }
            print_status(&mut solve, false)
        }
        Action::Status { folder, json } => print_status(&mut open(folder)?, *json),
    }
}

fn refusal(error: SplitError) -> Failure {
    match error {
        SplitError::Contradiction { .. } => Failure::running(error),
        _ => Failure::usage(error),
    }
}

fn open(folder: &Path) -> Result<SplitSolve, Failure> {
    SplitSolve::open(folder).map_err(refusal)
}

fn source(path: &Path) -> Result<impl std::io::Read, Failure> {
    batch::open(path).map_err(|error| Failure::Usage(format!("cannot read {path:?}: {error}")))
}

fn work(
    solve: &mut SplitSolve,
    goal: Goal,
    shard: Shard,
    runner: &Runner,
    stop: &Stop,
) -> Result<(), Failure> {
    let (mut engine, mut told) = (runner.engine()?, (Instant::now(), None));
    while !stop.is_raised() {
        let jobs = solve.jobs(goal).map_err(Failure::running)?;
        // With its own share done, a process takes what the others would come to last. So it needs
        // no word from them, and finishes the solve even if they are gone.
        let own = jobs.iter().find(|job| shard.contains(job.position.key() >> 1));
        let Some(job) = own.or(jobs.last()) else { break };
        solve.merge(job.run(&mut engine, runner.job_time, stop)).map_err(Failure::running)?;
        let status = solve.status().map_err(Failure::running)?;
        if status.jobs_left > 0
            && (told.1 != Some(status.bounds) || told.0.elapsed() >= REPORT_PERIOD)
        {
            output::aside(&summary(status));
            told = (Instant::now(), Some(status.bounds));
        }
    }
    Ok(())
}

fn run_jobs(path: &Path, runner: &Runner) -> Result<(), Failure> {
    let (lines, mut engine, mut refused) = (Lines::new(source(path)?), runner.engine()?, 0);
    for line in lines {
        let line =
            line.map_err(|error| Failure::Running(format!("cannot read {path:?}: {error}")))?;
        if line.text.as_ref().is_ok_and(|text| text.is_empty() || text.starts_with('#')) {
            continue;
        }
        let text = line.text.map_err(|error| error.to_string());
        match text.and_then(|it| it.parse::<Job>().map_err(|error| error.to_string())) {
            Ok(job) => {
                let result = job.run(&mut engine, runner.job_time, &Stop::new());
                result.iter().try_for_each(|it| output::line(&it.to_string()))?;
            }
            Err(error) => {
                refused += 1;
                output::aside(&format!("error: line {}: {error}", line.number));
            }
        }
    }
    Failure::unless_none_refused(refused, "line")
}

fn summary(status: SplitStatus) -> String {
    let (jobs, nodes) =
        (wording::count(status.jobs_done, "job"), wording::count(status.nodes, "node"));
    if status.bounds.lower == status.bounds.upper {
        let value = wording::signed(status.bounds.lower.into(), 0);
        return format!("Proven: the value is {value}; {jobs}, {nodes}");
    }
    let (range, estimate) = (wording::range(status.bounds), wording::signed(status.estimate, 1));
    let cost = status.nodes_left.map(|it| format!(", {}", wording::count(it, "node")));
    let left = wording::count(status.jobs_left, "job") + &cost.unwrap_or_default();
    format!("Proven: {range} (likely {estimate}); done: {jobs}, {nodes}; left: about {left}")
}

fn print_status(solve: &mut SplitSolve, as_json: bool) -> Result<(), Failure> {
    let (status, position) = (solve.status().map_err(Failure::running)?, solve.position());
    match as_json {
        true => output::json(&SplitReport::new(position, status)),
        false => output::line(&format!("{} {position}\n{}", position.game(), summary(status))),
    }
}
