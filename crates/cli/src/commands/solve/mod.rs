//! `plyforge solve`.

mod defences;

use std::path::PathBuf;

use plyforge::{Checkpoint, Goal, Level, Request};

use crate::batch::{Form, Input};
use crate::failure::Failure;
use crate::settings::{Choice, Settings};
use crate::{answer, interrupt, output, progress};

#[derive(clap::Args)]
#[command(after_help = "\
Values are seen from the side to move. There is no limit unless one is given; at a limit, or on
Ctrl-C, it prints what is known so far. In Gomoku and Pente it seeks a forced win: give it a limit.

Examples:
  plyforge solve connect4 4455 --all
  plyforge solve connect4:width=6,height=5 --weak
  plyforge solve kalah:stones=5 --hash 4096 --checkpoint kalah-6x5.work
  plyforge solve reversi --batch endgames.obf --shard 1/4 --json")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Prove only who wins, and not by how much
    #[arg(long)]
    weak: bool,
    /// Prove the value of every move
    #[arg(long)]
    all: bool,
    /// Save the work in FILE now and then, and go on from what FILE already holds
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let goal = if args.weak { Goal::Outcome } else { Goal::Value };
    let lines = if args.all { usize::MAX } else { 1 };
    let request = Request::new(goal).with_limits(args.settings.limits()).with_lines(lines);
    let game = &args.input.game;
    let mut engine = args.settings.engine(game, &Choice::default(), Level::MAX)?;
    args.input.answer_each(&request.stop, |position, form| {
        let opened = args.checkpoint.as_ref().map(|path| Checkpoint::open(path, position));
        let mut checkpoint = opened.transpose().map_err(Failure::usage)?;
        let analysis = interrupt::stopping(&request.stop, || match args.input.is_batch() {
            true => progress::run(&mut engine, position, &request),
            false => progress::solve(&mut engine, position, &request, checkpoint.as_mut()),
        });
        answer::print(position, &analysis, form)?;
        if form == Form::Page && !args.all {
            let list = || defences::table(&mut engine, position, &analysis, &request);
            interrupt::stopping(&request.stop, list).map_or(Ok(()), |it| output::line(&it))?;
        }
        checkpoint.map_or(Ok(()), Checkpoint::close).map_err(Failure::running)
    })
}
