//! The `plyforge` command: arguments in, text out.

mod args;
mod batch;
mod commands;
mod defences;
mod failure;
mod games;
mod interrupt;
mod json;
mod output;
mod progress;
mod settings;

use std::process::ExitCode;

use args::Command;
use failure::Failure;
use plyforge_tui::text::{draw, turns, wording};

fn main() -> ExitCode {
    output::show_warnings();
    let outcome = match args::parse().command {
        Command::Serve(args) => commands::serve::run(&args),
        Command::Play(args) => commands::play::run(&args),
        Command::Show(args) => commands::show::run(&args),
        Command::Analyze(args) => commands::search::analyze(&args),
        Command::Solve(args) => commands::search::solve(&args),
        Command::Perft(args) => commands::perft::run(&args),
        Command::Review(args) => commands::review::run(&args),
        Command::Convert(args) => commands::convert::run(&args),
        Command::Engine(args) => commands::engine::run(&args),
        Command::Match(args) => commands::matches::run(&args),
        Command::Tables(args) => commands::tables::run(&args),
        Command::Bench(args) => commands::bench::run(&args),
    };
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    if let Failure::Usage(message) | Failure::Running(message) = &failure {
        output::aside(&format!("error: {message}"));
    }
    failure.exit_code()
}
