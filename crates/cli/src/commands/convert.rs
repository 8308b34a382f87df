//! `plyforge convert`.

use plyforge::record::Format;

use crate::failure::Failure;
use crate::records::{Printer, Records};

#[derive(clap::Args)]
#[command(after_help = "\
It reads JSON Lines, lists of moves, GGF, SGF, PGN, OBF, WTHOR, PSQ, RenjuNet's XML and Kalah's
.sav logs, and tells them apart by their content.

Examples:
  plyforge convert games.ggf --to jsonl
  plyforge convert WTH_2025.wtb --to pgn > 2025.pgn
  plyforge convert games.sgf --number 2 --to svg > diagram.svg
  plyforge convert 'h8 i9 g7' --game gomoku:rule=renju --to sgf")]
pub struct Args {
    #[command(flatten)]
    records: Records,
    /// The format to write: jsonl, moves, sgf, ggf, pgn, obf, psq, sav or svg
    #[arg(long, value_name = "FORMAT")]
    to: Format,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut printer = Printer::new(args.to);
    args.records.each(args.to == Format::Jsonl, |entry| printer.print(&entry))
}
