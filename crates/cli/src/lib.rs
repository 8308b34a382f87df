//! Internal to Plyforge: the `plyforge` command, as a library so that a binary can add a game.

mod answer;
mod args;
mod batch;
mod columns;
mod commands;
mod failure;
mod help;
mod interrupt;
mod json;
mod output;
mod progress;
mod records;
mod settings;

use std::ffi::OsString;
use std::process::ExitCode;

use args::{Cli, Command};
use clap::CommandFactory;
use failure::Failure;

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    ExitCode::from(run(std::env::args_os()))
}

/// Runs a command line, the program's name first, and gives its exit status. It may also end the
/// process itself.
pub fn run(arguments: impl Iterator<Item = OsString>) -> u8 {
    output::show_warnings();
    let outcome = match args::parse(arguments).command {
        Command::Serve(args) => commands::serve::run(&args),
        Command::Play(args) => commands::play::run(&args),
        Command::Show(args) => commands::show::run(&args),
        Command::Analyze(args) => commands::analyze::run(&args),
        Command::Solve(args) => commands::solve::run(&args),
        Command::Split(args) => commands::split::run(&args),
        Command::Verify(args) => commands::verify::run(&args),
        Command::Perft(args) => commands::perft::run(&args),
        Command::Review(args) => commands::review::run(&args),
        Command::Puzzles(args) => commands::puzzles::run(&args),
        Command::Convert(args) => commands::convert::run(&args),
        Command::Db(args) => commands::db::run(&args),
        Command::Saved(args) => commands::saved::run(&args),
        Command::Engine(args) => commands::engine::run(&args),
        Command::Match(args) => commands::matches::run(&args),
        Command::Book(args) => commands::book::run(&args),
        Command::Tables(args) => commands::tables::run(&args),
        Command::Bench(args) => commands::bench::run(&args),
        Command::Completions(args) => commands::completions::run(&args, Cli::command()),
        Command::Man(_) => commands::man::run(Cli::command()),
    };
    let Err(failure) = outcome else { return 0 };
    if let Failure::Usage(message) | Failure::Running(message) = &failure {
        output::aside(&format!("error: {message}"));
    }
    failure.exit_status()
}
