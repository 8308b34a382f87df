//! `plyforge show`.

use plyforge::{Position, Stop};

use crate::batch::{Form, Input};
use crate::failure::Failure;
use crate::{draw, json, output, turns, wording};

/// Beyond this many, the legal moves are counted and not listed.
const MOST_LISTED: usize = 64;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  plyforge show reversi f5d6c3
  plyforge show kalah '0,8,0,0,0,0:19/0,0,0,0,3,1:17 2'
  plyforge show gomoku:rule=renju 'p1=g8,i8,h7,h9 p2=a1 turn=1' --json")]
pub struct Args {
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    args.input.answer_each(&Stop::new(), |position, form| match form {
        Form::Json => output::json(&json::Shown::new(position)),
        Form::Row => output::line(&format!("{}  {}", position.setup(), wording::status(position))),
        Form::Page => output::line(&page(position)),
    })
}

fn page(position: &Position) -> String {
    let legal = match position.legal_moves() {
        Some(moves) if moves.len() <= MOST_LISTED => moves.join(" "),
        Some(moves) => wording::count(moves.len() as u64, "move"),
        None if position.result().is_some() => String::new(),
        None => "any empty point".to_owned(),
    };
    let facts = [
        ("Legal", legal),
        ("Forbidden", position.forbidden().join(" ")),
        ("Moves", turns::history(position)),
        ("Setup", position.setup()),
    ];
    let facts = facts.iter().filter(|(_, text)| !text.is_empty());
    facts.fold(draw::page(position), |page, (name, text)| format!("{page}\n{name}: {text}"))
}
