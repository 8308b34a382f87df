//! The positions that a command is asked about: one from the arguments, or a file of them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use plyforge::{Game, Position, Stop};
use plyforge_input::{Lines, Shard};

use crate::failure::Failure;
use crate::help::{POSITION_HELP, game_help};
use crate::{json, output};

#[derive(clap::Args)]
pub struct PositionInput {
    #[arg(help = game_help())]
    pub game: Game,
    #[arg(help = POSITION_HELP)]
    position: Vec<String>,
    /// Read a position from each line of FILE and print an answer a line; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    batch: Option<PathBuf>,
    /// Take every Nth position of the batch, from the Ith: 1/4 to 4/4 cover it
    #[arg(long, value_name = "I/N", requires = "batch")]
    shard: Option<Shard>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

/// How an answer is to be printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// For a person, with a board.
    Page,
    /// For a person, on one line.
    Row,
    /// For a program, with the line of the batch that asked.
    Json(Option<u64>),
}

impl PositionInput {
    pub fn is_batch(&self) -> bool {
        self.batch.is_some()
    }

    /// Calls `answer` for each position, until `stop` is raised.
    pub fn answer_each(
        &self,
        stop: &Stop,
        mut answer: impl FnMut(&Position, Form) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let Some(path) = &self.batch else {
            let form = if self.json { Form::Json(None) } else { Form::Page };
            return answer(&self.single_position()?, form);
        };
        let shard = self.shard.unwrap_or(Shard { index: 1, count: 1 });
        let unreadable = |error| format!("cannot read {path:?}: {error}");
        let source = open(path).map_err(|error| Failure::Usage(unreadable(error)))?;
        let (mut positions, mut refused) = (0, 0);
        for line in Lines::new(source) {
            let line = line.map_err(|error| Failure::Running(unreadable(error)))?;
            if line.text.as_ref().is_ok_and(|text| text.is_empty() || text.starts_with(['#', '%']))
            {
                continue;
            }
            positions += 1;
            if !shard.contains(positions - 1) {
                continue;
            }
            let form = if self.json { Form::Json(Some(line.number)) } else { Form::Row };
            let text = line.text.map_err(|error| error.to_string());
            match text.and_then(|it| self.game.position(&it).map_err(|e| e.to_string())) {
                Ok(position) => answer(&position, form)?,
                Err(error) => {
                    refused += 1;
                    refuse(&error, line.number, self.json)?;
                }
            }
            if stop.is_raised() {
                return Err(Failure::Running(format!("interrupted at line {}", line.number)));
            }
        }
        Failure::unless_none_refused(refused, "line")
    }

    /// A program that asked for JSON gets its refusal as JSON too.
    fn single_position(&self) -> Result<Position, Failure> {
        self.game.position(&self.position.join(" ")).or_else(|error| {
            if self.json {
                refuse(&error.to_string(), 1, true)?;
            }
            Err(Failure::usage(error))
        })
    }
}

/// Prints the answer to a bad line.
pub fn refuse(error: &str, line: u64, as_json: bool) -> Result<(), Failure> {
    if as_json {
        output::json(&json::Refusal { error, line: Some(line), number: None })
    } else {
        output::line(&format!("error: line {line}: {error}"))
    }
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}
