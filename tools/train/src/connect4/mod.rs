//! The move ordering and the opening book of Connect Four on 7×6.

mod book;
mod model;
mod policy;
mod proof_log;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Connect4Command {
    /// Learn the order in which the solver tries moves
    Policy(policy::PolicyArgs),
    /// Solve the openings ply by ply and write the book. Run it again to go on
    OpeningBook(book::BuildArgs),
    /// Solve random entries of a book again without it
    CheckBook(book::CheckArgs),
}

pub fn run(command: &Connect4Command) -> Result<()> {
    match command {
        Connect4Command::Policy(args) => policy::run(args),
        Connect4Command::OpeningBook(args) => book::build(args),
        Connect4Command::CheckBook(args) => book::check(args),
    }
}
