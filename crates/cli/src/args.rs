//! The command line.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::commands::{
    analyze, bench, book, completions, convert, db, engine, man, matches, perft, play, puzzles,
    review, saved, serve, show, solve, split, tables, verify,
};
use crate::help::{ENVIRONMENT, EXAMPLES, games_help};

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
    /// Cut a large solve into jobs, for many processes or machines
    Split(split::Args),
    /// Check a proof file with the rules alone
    Verify(verify::Args),
    /// Count the move sequences of a given length
    Perft(perft::Args),
    /// Judge every move of a game, and show where it was lost
    Review(review::Args),
    /// Solve the mistakes of your reviewed games, as they fall due
    Puzzles(puzzles::Args),
    /// Write the games of a file in another format
    Convert(convert::Args),
    /// Keep games in a database, and explore their openings
    Db(db::Args),
    /// List, comment on, export, delete or restore saved games and studies
    Saved(saved::Args),
    /// Be the engine of a GUI or a tournament manager
    Engine(engine::Args),
    /// Play engines against each other, and measure their strength
    Match(matches::Args),
    /// Build, show or merge opening books
    Book(book::Args),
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
pub fn parse(arguments: impl Iterator<Item = OsString>) -> Cli {
    let mut arguments: Vec<OsString> = arguments.map(escape_position).collect();
    if matches!(&arguments[..], [program] if is_gomocup_name(program)) {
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
fn is_gomocup_name(program: &OsStr) -> bool {
    let name = Path::new(program).file_name().unwrap_or_default();
    name.to_string_lossy().to_ascii_lowercase().starts_with("pbrain-")
}

/// Puts a space before a position that starts with `-`, so that it is not taken for a flag.
fn escape_position(argument: OsString) -> OsString {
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
            assert_eq!(escape_position(flag.into()), flag);
        }
        for position in ["-3:4", "--XO-- X", "-----ox", "-1:0,0:0"] {
            assert_eq!(escape_position(position.into()), format!(" {position}").as_str());
        }
    }
}
