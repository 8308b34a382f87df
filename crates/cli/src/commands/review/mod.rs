//! `plyforge review`.

mod page;
mod table;

use std::time::Duration;

use plyforge::record::{Entry, Format, Record};
use plyforge::report::ReviewReport;
use plyforge::review::Review;
use plyforge::{Engine, Game, Level, Limits, Player, Stop};
use plyforge_database::Database;
use plyforge_session::review::move_time;
use plyforge_session::{GameFolder, Timestamp, study};

use crate::failure::Failure;
use crate::records::Records;
use crate::settings::{BookChoice, EngineChoice, Settings, read_duration};
use crate::{interrupt, output, progress};

#[derive(clap::Args)]
#[command(after_help = "\
--time, --depth and --nodes are for the average move. Ctrl-C prints the moves judged so far.

Examples:
  plyforge review game.sgf
  plyforge review 'f5d6c3d3c4b3' --game reversi --budget 5s
  plyforge review games.pgn --number 3 --html > review.html
  plyforge review game.psq --to sgf > annotated.sgf")]
pub struct Args {
    #[command(flatten)]
    records: Records,
    /// The time to spend on each game [default: 20s, or 1s a move if that is less]
    #[arg(long, value_name = "TIME", value_parser = read_duration, conflicts_with = "time")]
    budget: Option<Duration>,
    /// Print one JSON object for each game
    #[arg(long, group = "form")]
    json: bool,
    /// Print one web page, with a graph and diagrams
    #[arg(long, group = "form")]
    html: bool,
    /// Print the record as jsonl or sgf, with comments and the better lines
    #[arg(long, value_name = "FORMAT", group = "form")]
    to: Option<Format>,
    /// Add mistakes to the puzzles: player 1's or 2's [default: yours in a saved game, else all]
    #[arg(long, value_name = "PLAYER", require_equals = true)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=2))]
    puzzles: Option<Option<u8>>,
    #[command(flatten)]
    choice: EngineChoice,
    #[command(flatten)]
    book: BookChoice,
    #[command(flatten)]
    settings: Settings,
}

/// A review, with its game's place in the file.
#[derive(serde::Serialize)]
struct NumberedReport {
    number: usize,
    #[serde(flatten)]
    report: ReviewReport,
}

impl NumberedReport {
    fn new(entry: &Entry, review: &Review) -> Self {
        Self { number: entry.number, report: ReviewReport::new(&entry.record, review) }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let stop = Stop::new();
    let mut printer = args.to.map(|format| args.records.printer(format));
    let mut engine: Option<(Game, Engine)> = None;
    let mut sections = Vec::new();
    let finished =
        args.records.each(args.json || args.to == Some(Format::Jsonl), |mut entry: Entry| {
            let game = entry.record.game();
            if let Some(Err(error)) = args.to.map(|format| entry.record.write(format)) {
                return Ok(Err(error.to_string()));
            }
            let (_, engine) = match engine.take().filter(|(served, _)| served == game) {
                Some(kept) => engine.insert(kept),
                None => engine.insert((game.clone(), args.engine(game)?)),
            };
            let review = args.stored_review(&entry.record).unwrap_or_else(|| {
                review(engine, &entry.record, args.limits(&entry.record), &stop)
            });
            if let Some(note) =
                table::unsearched(&review).filter(|_| args.json || args.to.is_some())
            {
                output::warn(&format!("game {}: {note}", entry.number));
            }
            let mut printed = Ok(());
            if let Some(printer) = &mut printer {
                review.annotate(&mut entry.record);
                printed = printer.print(&entry.record)?;
            } else if args.json {
                output::json(&NumberedReport::new(&entry, &review))?;
            } else if args.html {
                sections.push(page::section(&entry.record, &review));
            } else {
                output::write(&table::text(&entry, &review))?;
            }
            if let Some(player) = args.puzzles {
                add_puzzles(&entry, &review, player)?;
            }
            match stop.is_raised() {
                true => Err(Failure::Running(format!("interrupted in game {}", entry.number))),
                false => Ok(printed),
            }
        });
    if !sections.is_empty() {
        output::line(&page::document(&sections))?;
    }
    finished
}

impl Args {
    fn engine(&self, game: &Game) -> Result<Engine, Failure> {
        let options = self.settings.options(game, &self.choice, &self.book, Level::MAX)?;
        Engine::new(options).map_err(Failure::usage)
    }

    /// The whole review that the usual database has, if it is what these flags ask for.
    fn stored_review(&self, record: &Record) -> Option<Review> {
        let usual = (&Settings::default(), &EngineChoice::default(), &BookChoice::default());
        if (&self.settings, &self.choice, &self.book) != usual {
            return None;
        }
        // A database that cannot be read costs only the time of a new review.
        let stored =
            Database::open_named(None).ok()?.review(record, move_time(record, self.budget));
        stored.ok()?.filter(|review| review.moves.iter().all(|it| it.is_searched))
    }

    fn limits(&self, record: &Record) -> Limits {
        let given = self.settings.limits();
        match self.budget {
            None if given != Limits::default() => given,
            budget => given.with_time(move_time(record, budget)),
        }
    }
}

fn add_puzzles(entry: &Entry, review: &Review, player: Option<u8>) -> Result<(), Failure> {
    let players = match player {
        Some(number) => vec![Player::BOTH[usize::from(number) - 1]],
        None => study::people(&entry.record).unwrap_or(Player::BOTH.into()),
    };
    let library = GameFolder::from_env().library();
    let added = library.puzzles().add(&entry.record, review, &players, Timestamp::now());
    output::aside(&format!("Game {}. {}", entry.number, added.map_err(Failure::running)?));
    Ok(())
}

fn review(engine: &mut Engine, record: &Record, limits: Limits, stop: &Stop) -> Review {
    let bar = progress::bar(Some(record.moves().len() as u64), "[{wide_bar}] {pos}/{len} moves");
    let review = interrupt::stopping(stop, || engine.review(record, limits, stop, |_| bar.inc(1)));
    bar.finish_and_clear();
    review
}
