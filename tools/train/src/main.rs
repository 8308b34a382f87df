//! Internal to Plyforge: builds the weights and books that the games embed.

mod connect4;
mod kalah;
mod learning;
mod lines;
mod reversi;

use std::process::ExitCode;

use clap::Parser;

/// Builds the weights and books that Plyforge embeds.
#[derive(Parser)]
#[command(name = "train")]
enum Command {
    /// Learn Connect Four's move ordering, and build its opening book
    #[command(subcommand)]
    Connect4(connect4::Command),
    /// Learn Kalah's evaluation by self-play
    Kalah(learning::Run),
    /// Learn Gomoku's network by self-play
    Gomoku(learning::Run),
    /// Learn Pente's network by self-play
    Pente(learning::Run),
    /// Build Pente's opening book
    PenteBook(lines::book::Args),
    /// Learn Reversi's evaluation by self-play, and calibrate its search
    Reversi(reversi::Args),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Connect4(command) => connect4::run(&command),
        Command::Kalah(run) => kalah::run(&run),
        Command::Gomoku(run) => lines::run::<lines::Gomoku>(&run),
        Command::Pente(run) => lines::run::<lines::Pente>(&run),
        Command::PenteBook(args) => lines::book::run(&args),
        Command::Reversi(args) => reversi::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
