//! Internal to Plyforge: builds the weights and books that the games embed.

mod connect4;
mod critic;
mod files;
mod gate;
mod kalah;
mod learning;
mod lines;
mod progress;
mod reversi;
mod soap;
mod vector;

use std::process::ExitCode;

use clap::Parser;

/// Builds the weights and books that Plyforge embeds.
#[derive(Parser)]
#[command(name = "train")]
enum TrainCommand {
    /// Learn Connect Four's move ordering, and build its opening book
    #[command(subcommand)]
    Connect4(connect4::Connect4Command),
    /// Learn Kalah's evaluation by self-play
    Kalah(learning::TrainArgs),
    /// Learn the order in which Kalah's solver tries moves
    KalahCritic(kalah::ordering::OrderingArgs),
    /// Learn Gomoku's network by self-play
    Gomoku(learning::TrainArgs),
    /// Learn Pente's network by self-play
    Pente(learning::TrainArgs),
    /// Learn the network of Boat- and O-Pente by self-play
    Boat(learning::TrainArgs),
    /// Learn Poof-Pente's network by self-play
    Poof(learning::TrainArgs),
    /// Tune the search of Gomoku or Pente to a network, by SPSA
    Tune(lines::tune::TuneArgs),
    /// Learn Reversi's evaluation by self-play, and calibrate its search
    Reversi(reversi::ReversiArgs),
}

fn main() -> ExitCode {
    let result = match TrainCommand::parse() {
        TrainCommand::Connect4(command) => connect4::run(&command),
        TrainCommand::Kalah(args) => kalah::run(&args),
        TrainCommand::KalahCritic(args) => kalah::ordering::run(&args),
        TrainCommand::Gomoku(args) => lines::run::<lines::curriculum::GomokuCurriculum>(&args),
        TrainCommand::Pente(args) => lines::run::<lines::curriculum::PenteCurriculum>(&args),
        TrainCommand::Boat(args) => lines::run::<lines::curriculum::BoatCurriculum>(&args),
        TrainCommand::Poof(args) => lines::run::<lines::curriculum::PoofCurriculum>(&args),
        TrainCommand::Tune(args) => lines::tune::run(&args),
        TrainCommand::Reversi(args) => reversi::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
