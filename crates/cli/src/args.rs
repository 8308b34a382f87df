//! The command line.

use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::path::Path;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use plyforge::Game;
use plyforge_session::view::supplied;

use crate::commands::{
    analyze, bench, completions, convert, engine, man, matches, perft, play, review, serve, show,
    solve, tables,
};

pub const POSITION_HELP: &str =
    "`start`, a list of moves, a setup, or `SETUP moves LIST` [default: start]";

pub const EXAMPLES: &str =
    "  plyforge                                   open the board in the browser
  plyforge play connect4                     play against the engine
  plyforge show reversi f5d6c3               draw a position
  plyforge analyze gomoku h8 i9 --lines 3    the three best moves
  plyforge solve connect4 4455 --all         the exact value of every move
  plyforge solve kalah --batch FILE --json   one answer for each line of FILE
  plyforge review game.sgf                   where the game was lost";

pub const ENVIRONMENT: &str = "  PLYFORGE_HOME   the folder for saved games and endgame tables
  PLYFORGE_SIMD   `scalar` turns off the SIMD code
  NO_COLOR        turns off colour";

/// Plays, analyses and solves Connect Four, Kalah, Reversi, Gomoku and Pente.
#[derive(Parser)]
#[command(name = "plyforge", bin_name = "plyforge", version, override_usage = "plyforge [COMMAND]")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open the board in the browser (the default)
    Serve(serve::Args),
    /// Play in the terminal: on a full-screen board, or a move a line
    Play(play::Args),
    /// Draw a position, with its legal moves and result
    Show(show::Args),
    /// Find the best moves, in one second or within the limits given
    #[command(alias = "analyse")]
    Analyze(analyze::Args),
    /// Prove the value of a position
    Solve(solve::Args),
    /// Count the move sequences of a given length
    Perft(perft::Args),
    /// Judge every move of a game, and show where it was lost
    Review(review::Args),
    /// Write the games of a file in another format
    Convert(convert::Args),
    /// Be the engine of a GUI or a tournament manager
    Engine(engine::Args),
    /// Play engines against each other, and measure their strength
    Match(matches::Args),
    /// Build, list, verify or remove Kalah's endgame tables
    Tables(tables::Args),
    /// Measure each game's speed on fixed positions
    Bench(bench::Args),
    /// Print a script that completes commands, flags and games in a shell
    Completions(completions::Args),
    /// Print the manual page
    Man(man::Args),
}

/// Reads the arguments, or exits with help or an error.
pub fn parse() -> Cli {
    let mut arguments: Vec<OsString> = std::env::args_os().map(shield_position).collect();
    if matches!(&arguments[..], [program] if is_brain(program)) {
        // Managers count on one thread an engine, and say so when they allow more.
        let implied = ["engine", "gomoku", "--protocol", "gomocup", "--threads", "1"];
        arguments.extend(implied.map(OsString::from));
    } else if arguments.len() == 1 {
        arguments.push("serve".into());
    }
    let mut command = Cli::command();
    // Listing the keys builds every game, which a command that names its game should not pay for.
    if arguments.get(1).and_then(|it| command.find_subcommand(it)).is_none() {
        command = command.after_help(format!(
            "Examples:\n{EXAMPLES}\n\n{}\n\nEnvironment:\n{ENVIRONMENT}",
            games_help()
        ));
    }
    Cli::from_arg_matches(&command.get_matches_from(arguments)).unwrap_or_else(|error| error.exit())
}

/// Gomocup managers pass no arguments, and know an engine by its name.
fn is_brain(program: &OsStr) -> bool {
    let name = Path::new(program).file_name().unwrap_or_default();
    name.to_string_lossy().to_ascii_lowercase().starts_with("pbrain-")
}

/// The help of an argument that names a game.
pub fn game_help() -> String {
    let mut names: Vec<_> = Game::names().collect();
    let last = names.pop().unwrap_or_default();
    format!("{} or {last}, with any keys: connect4:width=8,height=7", names.join(", "))
}

/// How games and positions are written.
pub fn games_help() -> String {
    let mut help =
        "A game is NAME or NAME:key=value,key=value. The games and their keys:".to_owned();
    let mut positions =
        "A position is `start`, a list of moves, a setup, or `SETUP moves LIST`. Moves and setups:"
            .to_owned();
    for game in Game::names().filter_map(|name| name.parse::<Game>().ok()) {
        let _ = write!(help, "\n  {}", game.name());
        for key in game.keys() {
            let _ =
                write!(help, "\n      {:<9} {} [default: {}]", key.name, key.accepts, key.default);
        }
        let (moves, setup) = supplied::card(&game).notation;
        let _ = write!(positions, "\n  {:<10} {moves:<14} {setup}", game.name());
    }
    format!("{help}\n\n{positions}")
}

/// Puts a space before a position that starts with `-`, so that it is not taken for a flag.
fn shield_position(argument: OsString) -> OsString {
    let Some(text) = argument.to_str().filter(|text| text.starts_with('-')) else {
        return argument;
    };
    let first_word = text.split([' ', ',', ';']).next().unwrap_or(text);
    let is_board = first_word.len() > 2 && first_word.chars().all(|c| "-xXoO*.".contains(c));
    let is_number = text[1..].starts_with(|c: char| c.is_ascii_digit());
    if is_board || is_number { format!(" {text}").into() } else { argument }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arguments_are_consistent() {
        Cli::command().debug_assert();
    }

    #[test]
    fn flags_are_told_from_positions() {
        for flag in ["-", "--", "-h", "--json", "--time=1s", "--no-book"] {
            assert_eq!(shield_position(flag.into()), flag);
        }
        for position in ["-3:4", "--XO-- X", "-----ox", "-1:0,0:0"] {
            assert_eq!(shield_position(position.into()), format!(" {position}").as_str());
        }
    }
}
