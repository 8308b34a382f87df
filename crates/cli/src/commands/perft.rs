//! `plyforge perft`.

use std::time::Instant;

use plyforge::Stop;
use plyforge_session::wording;

use crate::batch::{Form, PositionInput};
use crate::failure::Failure;
use crate::{json, output};

#[derive(clap::Args)]
#[command(after_help = "\
A pass is a ply, and a finished game has no moves.

Examples:
  plyforge perft reversi --depth 9
  plyforge perft kalah:stones=4 3 6 --depth 8 --json")]
pub struct Args {
    #[command(flatten)]
    input: PositionInput,
    /// The length of the sequences, in plies
    #[arg(long, value_name = "N")]
    depth: u32,
}

#[derive(serde::Serialize)]
struct PerftReport {
    game: String,
    position: String,
    nodes: u64,
    seconds: f64,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let countless = || Failure::usage("the infinite board has countless moves; give it a size");
    args.input.game.start().perft(0).ok_or_else(countless)?;
    args.input.answer_each(&Stop::new(), |position, form| {
        let started = Instant::now();
        let nodes = position.perft(args.depth).ok_or_else(countless)?;
        let elapsed = started.elapsed();
        match form {
            Form::Json(line) => {
                let (game, position) = (position.game().to_string(), position.to_string());
                let seconds = elapsed.as_secs_f64();
                json::answer(line, &PerftReport { game, position, nodes, seconds })
            }
            Form::Row => output::line(&nodes.to_string()),
            Form::Page => output::line(&wording::effort(nodes, elapsed)),
        }
    })
}
