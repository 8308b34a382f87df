//! `plyforge db games`.

use plyforge::record::Format;
use plyforge_database::Database;
use plyforge_explorer::{Explorer, GameRef, GameSummary};
use plyforge_records::ResultName;
use plyforge_session::wording::{count, grouped};

use super::csv;
use super::filter::GameChoice;
use crate::failure::Failure;
use crate::records::Printer;
use crate::{columns, output};

const DEFAULT_ROWS: usize = 50;

#[derive(clap::Args)]
pub struct Args {
    /// Print the games as csv, jsonl, moves, sgf, ggf, pgn, obf, psq, lib, sav or svg
    #[arg(long, value_name = "FORMAT", value_parser = read_format)]
    to: Option<ExportFormat>,
    /// Print one JSON object for each game, without its moves
    #[arg(long, conflicts_with = "to")]
    json: bool,
    /// Take only the first N games [default: all, or 50 in the table]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    choice: GameChoice,
}

#[derive(Clone, Copy)]
enum ExportFormat {
    Csv,
    Record(Format),
}

fn read_format(text: &str) -> Result<ExportFormat, String> {
    match text.eq_ignore_ascii_case("csv") {
        true => Ok(ExportFormat::Csv),
        false => text.parse().map(ExportFormat::Record).map_err(|error| format!("{error}, csv")),
    }
}

pub fn run(args: &Args, database: &Database) -> Result<(), Failure> {
    let snapshot = database.snapshot()?;
    let explorer = Explorer::new(vec![&snapshot]);
    let (all, position) = (args.choice.games(&explorer)?, args.choice.position()?);
    let usual = if args.json || args.to.is_some() { usize::MAX } else { DEFAULT_ROWS };
    let games = &all[..all.len().min(args.limit.unwrap_or(usual))];
    let mut summaries = games.iter().map(|&game| explorer.summary(game, position.as_ref()));
    match args.to {
        Some(ExportFormat::Record(format)) => export(&explorer, games, format),
        Some(ExportFormat::Csv) => {
            output::write(csv::HEADER)?;
            summaries.try_for_each(|it| {
                let (summary, record) = it?;
                output::write_bytes(&csv::row(&summary, &record))
            })
        }
        None if args.json => summaries.try_for_each(|it| output::json(&it?.0)),
        None => {
            let listed = summaries.map(|it| Ok(it?.0)).collect::<Result<Vec<_>, Failure>>()?;
            let total = count(all.len() as u64, "game");
            output::line(&match listed.len() {
                0 => format!("{total}."),
                shown if shown == all.len() => format!("{}\n\n{total}.", table(&listed)),
                shown => format!("{}\n\n{} of {total}.", table(&listed), grouped(shown as u64)),
            })
        }
    }
}

fn export(explorer: &Explorer<'_>, games: &[GameRef], format: Format) -> Result<(), Failure> {
    if Printer::holds_one(format) && games.len() > 1 {
        let reason = format!("{format} holds one game; choose it with --id or --limit 1");
        return Err(Failure::Usage(reason));
    }
    let (mut printer, mut refused) = (Printer::new(format, None), 0);
    for (&game, number) in games.iter().zip(1..) {
        if let Err(reason) = printer.print(&explorer.record(game)?)? {
            output::aside(&format!("error: game {number}: {reason}"));
            refused += 1;
        }
    }
    Failure::unless_none_refused(refused, "game")
}

pub fn table(games: &[GameSummary]) -> String {
    let headings = ["Game", "Date", "Player 1", "Player 2", "Result", "Moves", "Event"];
    let mut rows = vec![headings.map(str::to_owned)];
    rows.extend(games.iter().map(|it| {
        let [date, first, second, event] = [&it.date, &it.players[0], &it.players[1], &it.event]
            .map(|text| output::printable(text.as_deref().unwrap_or_default()));
        let result = it.result.map_or("", |result| match result {
            ResultName::P1 => "1-0",
            ResultName::P2 => "0-1",
            ResultName::Draw => "draw",
        });
        [it.game.clone(), date, first, second, result.to_owned(), it.plies.to_string(), event]
    }));
    columns::align(&rows, |column| headings[column] == "Moves")
}
