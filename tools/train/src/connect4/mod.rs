//! The move ordering and the opening book of Connect Four on 7×6.

mod book;
mod ledger;
mod model;
mod policy;

use std::path::Path;

use anyhow::{Context, Result};

use crate::learning::write_whole;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Learn the order in which the solver tries moves
    Policy(policy::Args),
    /// Solve the openings ply by ply and write the book. Run it again to go on
    Book(book::BuildArgs),
    /// Solve random entries of a book again without it
    CheckBook(book::CheckArgs),
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Policy(args) => policy::run(args),
        Command::Book(args) => book::build(args),
        Command::CheckBook(args) => book::check(args),
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}
