//! `plyforge db`.

mod csv;
mod explore;
mod filter;
mod games;
mod import;
mod report;
mod review;
mod tally;

use std::path::PathBuf;

use plyforge_database::{Database, DatabaseError};
use plyforge_explorer::ExplorerError;

use crate::failure::Failure;

#[derive(clap::Args)]
#[command(after_help = "\
A name matches without regard to case or accents. One that is not spelled in full matches every
name that has all its words.

Examples:
  plyforge db import wthor/ games.pgn
  plyforge db explore reversi f5d6c3 --years 2020-
  plyforge db games --player NAME --colour white --result loss --to pgn > losses.pgn
  plyforge db review --player NAME --years 2025 --budget 5s
  plyforge db report NAME")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    /// The database [default: games.sqlite, beside the saved games]
    #[arg(long, value_name = "FILE", global = true)]
    db: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add the games of files and folders, in any format
    Import(import::ImportArgs),
    /// List the imports
    Imports(import::ListArgs),
    /// Remove an import, with the games that no other has
    Remove(import::RemoveArgs),
    /// List or export games
    Games(games::Args),
    /// Show what was played in a position, and how it went
    Explore(explore::Args),
    /// Review the games that have no stored review
    Review(review::Args),
    /// Sum up a player's results, openings and accuracy
    Report(report::Args),
}

impl From<DatabaseError> for Failure {
    fn from(error: DatabaseError) -> Self {
        match error {
            DatabaseError::Sqlite(_) => Self::running(error),
            _ => Self::usage(error),
        }
    }
}

impl From<ExplorerError> for Failure {
    fn from(error: ExplorerError) -> Self {
        match error {
            ExplorerError::Question(reason) => Self::Usage(reason),
            ExplorerError::Source(reason) => Self::Running(reason),
        }
    }
}

pub fn run(Args { action, db }: &Args) -> Result<(), Failure> {
    let database = &match action {
        Action::Import(_) => Database::create_named(db.as_deref()),
        Action::Explore(args) if args.stores() && db.is_none() => Database::create_named(None),
        _ => Database::open_named(db.as_deref()),
    }?;
    match action {
        Action::Import(args) => import::import(args, database),
        Action::Imports(args) => import::list(args, database),
        Action::Remove(args) => import::remove(args, database),
        Action::Games(args) => games::run(args, database),
        Action::Explore(args) => explore::run(args, database),
        Action::Review(args) => review::run(args, database),
        Action::Report(args) => report::run(args, database),
    }
}
