//! `plyforge perft`.

use std::time::Instant;

use plyforge::Stop;

use crate::batch::{Form, Input};
use crate::failure::Failure;
use crate::{json, output, wording};

#[derive(clap::Args)]
#[command(after_help = "\
A pass is a ply, and a finished game has no moves.

Examples:
  plyforge perft reversi --depth 9
  plyforge perft kalah:stones=4 3 6 --depth 8 --json")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The length of the sequences, in plies
    #[arg(long, value_name = "N")]
    depth: u32,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let countless = || Failure::usage("the infinite board has countless moves; give it a size");
    args.input.game.start().perft(0).ok_or_else(countless)?;
    args.input.answer_each(&Stop::new(), |position, form| {
        let started = Instant::now();
        let nodes = position.perft(args.depth).ok_or_else(countless)?;
        let elapsed = started.elapsed();
        match form {
            Form::Json => output::json(&json::Counted { nodes, seconds: elapsed.as_secs_f64() }),
            Form::Row => output::line(&nodes.to_string()),
            Form::Page => output::line(&wording::effort(nodes, elapsed)),
        }
    })
}
