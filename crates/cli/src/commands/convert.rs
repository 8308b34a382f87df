//! `plyforge convert`.

use plyforge::record::Format;

use crate::failure::Failure;
use crate::records::Records;

#[derive(clap::Args)]
#[command(after_help = "\
It reads JSON Lines, lists of moves, GGF, SGF, PGN, OBF, WTHOR, PSQ, RenLib, RenjuNet's XML,
Kalah's .sav logs and the files of several sites, and tells them apart by their content.

Examples:
  plyforge convert games.ggf --to jsonl
  plyforge convert WTH_2024.wtb WTH_2025.wtb --to pgn > games.pgn
  plyforge convert games.sgf --number 2 --to svg > diagram.svg
  plyforge convert 'h8 i9 g7' --game gomoku:rule=renju --to sgf")]
pub struct Args {
    #[command(flatten)]
    records: Records,
    /// The format to write: jsonl, moves, sgf, ggf, pgn, obf, psq, lib, sav or svg
    #[arg(long, value_name = "FORMAT")]
    to: Format,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut printer = args.records.printer(args.to);
    args.records.each(args.to == Format::Jsonl, |entry| printer.print(&entry.record))
}
