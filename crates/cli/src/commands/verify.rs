//! `plyforge verify`.

use std::path::PathBuf;

use plyforge::proof::{ProofError, ProofFile};
use plyforge::record::Format;
use plyforge::{Bounds, Unit};
use plyforge_session::wording;
use serde::Serialize;

use crate::failure::Failure;
use crate::{batch, json, output};

#[derive(clap::Args)]
#[command(after_help = "\
It plays the file's strategy against every legal defence, with the rules alone and no engine. The
exit status is 0 only if every defence is answered.

Examples:
  plyforge solve gomoku h8 a1 i8 a15 h9 o1 --proof win.proof
  plyforge verify win.proof
  plyforge verify win.proof --to sgf > win.sgf")]
pub struct Args {
    /// A file that solve --proof wrote; - is standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Print each strategy as a record with variations: jsonl, sgf or lib
    #[arg(long, value_name = "FORMAT", conflicts_with = "json")]
    to: Option<Format>,
    /// Refuse a proof that takes more than N moves to check
    #[arg(long, value_name = "N", default_value_t = ProofFile::MAX_MOVES)]
    max_moves: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct VerifyReport {
    game: String,
    position: String,
    player: u8,
    at_least: Option<i32>,
    at_most: Option<i32>,
    nodes: usize,
    moves_checked: u64,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let source = batch::open(&args.file).map_err(ProofError::from);
    let proof = match source.and_then(|it| ProofFile::verify_within(it, args.max_moves)) {
        Ok(proof) => proof,
        Err(ProofError::Io(error)) => {
            return Err(Failure::Usage(format!("cannot read {:?}: {error}", args.file)));
        }
        Err(error) => {
            let error = error.to_string();
            if args.json {
                // A reader that has gone must not turn a refusal into the status 0.
                let _ = output::json(&json::Refusal { error: &error, line: None, number: None });
            }
            return Err(Failure::Running(error));
        }
    };
    let position = proof.position();
    if let Some(format) = args.to {
        export(&proof, format)
    } else if args.json {
        output::json(&VerifyReport {
            game: position.game().to_string(),
            position: position.to_string(),
            player: position.viewpoint().number(),
            at_least: proof.at_least(),
            at_most: proof.at_most(),
            nodes: proof.nodes(),
            moves_checked: proof.moves_checked(),
        })
    } else {
        let (game, claim, size) = (position.game(), claim(&proof), size(&proof));
        output::line(&format!("{game} {position}\nVerified: {claim}\n{size}"))
    }
}

fn export(proof: &ProofFile, format: Format) -> Result<(), Failure> {
    let records = proof.records().map_err(Failure::running)?;
    if matches!(format, Format::Lib | Format::Svg) && records.len() > 1 {
        return Err(Failure::Usage(format!(
            "{format} holds one game, and there are two strategies"
        )));
    }
    let written: Result<Vec<_>, _> = records.iter().map(|it| it.write(format)).collect();
    let written = written.map_err(Failure::running)?;
    if written.iter().any(|it| it.left_out.contains(&"variations")) {
        return Err(Failure::Usage(format!("{format} has no place for variations; use jsonl")));
    }
    written.iter().try_for_each(|it| output::write_bytes(it.bytes()))
}

/// What a proof shows, in words.
fn claim(proof: &ProofFile) -> String {
    let (position, mover) = (proof.position(), proof.position().viewpoint());
    let (own, other) = (position.side(mover), position.side(mover.other()));
    let has_values = position.game().unit() != Unit::Engine;
    match (proof.at_least(), proof.at_most()) {
        (Some(0), Some(0)) => "a draw".to_owned(),
        (Some(lower), Some(upper)) if has_values && lower == upper => {
            format!("the value for {own} is exactly {}", wording::signed(lower.into(), 0))
        }
        (Some(lower), Some(upper)) if has_values => {
            format!("for {own}, {}", wording::range(Bounds { lower, upper }))
        }
        (Some(1), _) => format!("{own} wins"),
        (_, Some(-1)) => format!("{other} wins"),
        (Some(0), _) => format!("{own} does not lose"),
        (_, Some(0)) => format!("{other} does not lose"),
        (Some(lower), _) => format!("the value for {own} is at least {lower}"),
        (None, upper) => format!("the value for {own} is at most {}", upper.unwrap_or(i32::MAX)),
    }
}

/// How large a proof is, in words.
pub fn size(proof: &ProofFile) -> String {
    let nodes = wording::count(proof.nodes() as u64, "node");
    format!("{nodes}, checked by playing {}", wording::count(proof.moves_checked(), "move"))
}
