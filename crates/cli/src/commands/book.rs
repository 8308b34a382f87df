//! `plyforge book`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use plyforge::book::{Book, BookBuilder};
use plyforge::report::VerdictReport;
use plyforge::{Engine, Game, Goal, Limits, Position, Request};
use plyforge_session::wording;
use serde::Serialize;

use crate::failure::Failure;
use crate::help::{POSITION_HELP, game_help};
use crate::records::Records;
use crate::settings::Settings;
use crate::{columns, interrupt, output};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The most work that a kill loses, besides the search in hand.
const SAVE_PERIOD: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
#[command(after_help = "\
A book's values are estimates, backed up by minimax. Name one with --book FILE to play from it.

Examples:
  plyforge book build my.book reversi --positions 500
  plyforge book build my.book reversi f5d6c3 --positions 600 --time 5s
  plyforge book build my.book reversi --games mine.ggf
  plyforge book show reversi f5 --book my.book
  plyforge book merge my.book other.book")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a book or add to it; each search takes one second unless it has a limit
    Build(BuildArgs),
    /// List a book's moves in a position
    Show {
        #[command(flatten)]
        place: BookPosition,
        /// The book [default: the embedded one]
        #[arg(long, value_name = "FILE")]
        book: Option<PathBuf>,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Add the positions of other books to one
    Merge {
        /// The book to add to, which need not exist
        book: PathBuf,
        /// The other books
        #[arg(value_name = "FILE", required = true)]
        others: Vec<PathBuf>,
    },
}

#[derive(clap::Args)]
struct BookPosition {
    #[arg(help = game_help())]
    game: Game,
    #[arg(help = POSITION_HELP)]
    position: Vec<String>,
}

impl BookPosition {
    fn read(&self) -> Result<Position, Failure> {
        self.game.position(&self.position.join(" ")).map_err(Failure::usage)
    }
}

#[derive(clap::Args)]
struct BuildArgs {
    /// The book's file
    book: PathBuf,
    #[command(flatten)]
    place: BookPosition,
    /// Grow it below the position until it has this many [default: 100; with --games, no more]
    #[arg(long, value_name = "N")]
    positions: Option<usize>,
    /// First add the openings of the games in this file; may be repeated
    #[arg(long, value_name = "FILE")]
    games: Vec<PathBuf>,
    /// The plies to take from each game
    #[arg(long, value_name = "N", default_value_t = 20, requires = "games")]
    plies: usize,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    match &args.action {
        Action::Build(args) => build(args),
        Action::Show { place, book, json } => show(&place.read()?, book.as_deref(), *json),
        Action::Merge { book: path, others } => {
            let mut book = open(if path.exists() { path } else { &others[0] })?;
            for other in others {
                book = book.merged(&open(other)?).map_err(|why| unusable(other, why))?;
            }
            save(&book, path)?;
            output::line(&summary(&book))
        }
    }
}

fn unusable(path: &Path, why: impl std::fmt::Display) -> Failure {
    Failure::Usage(format!("cannot use {path:?}: {why}"))
}

fn open(path: &Path) -> Result<Book, Failure> {
    Book::open(path).map_err(|why| unusable(path, why))
}

fn open_for(game: &Game, path: &Path) -> Result<Book, Failure> {
    let book = open(path)?;
    if book.game() != game {
        return Err(unusable(path, format!("it is for {}, not for {game}", book.game())));
    }
    Ok(book)
}

fn save(book: &Book, path: &Path) -> Result<(), Failure> {
    book.save(path).map_err(|why| Failure::Running(format!("cannot write {path:?}: {why}")))
}

/// Saves the book together with what another process may have added to the file.
fn save_merged(mut book: Book, path: &Path) -> Result<Book, Failure> {
    if path.exists() {
        book = book.merged(&open(path)?).map_err(|why| unusable(path, why))?;
    }
    save(&book, path).map(|()| book)
}

fn summary(book: &Book) -> String {
    format!("{}: {}", book.game(), wording::count(book.positions() as u64, "position"))
}

impl BuildArgs {
    /// The ends of the lines that are to be in the book, and the outcome of reading them.
    fn lines(&self, below: &Position) -> (Vec<Position>, Result<(), Failure>) {
        let mut lines = vec![below.clone()];
        let read = Records::of(&self.games, below.game()).each(false, |entry| {
            let record = &entry.record;
            if record.game() != below.game() {
                return Ok(Err(format!("it is a game of {}", record.game())));
            }
            let end = record.main_line().take(self.plies).last();
            lines.extend(end.map(|node| record.position(node)));
            Ok(Ok(()))
        });
        (lines, read)
    }
}

fn build(args: &BuildArgs) -> Result<(), Failure> {
    let (below, path) = (args.place.read()?, &args.book);
    if below.result().is_some() {
        return Err(Failure::usage("the game is over in that position"));
    }
    let game = below.game();
    let mut book = if path.exists() { open_for(game, path)? } else { Book::new(game) };
    let mut engine = args.settings.engine(game)?;
    let (lines, read) = args.lines(&below);
    if let Err(Failure::Usage(_)) = read {
        return read;
    }
    // A file that cannot be written must fail before the work.
    save(&book, path)?;

    let limits = args.settings.limits();
    let limits = if limits == Limits::default() { limits.with_time(DEFAULT_TIME) } else { limits };
    let request = Request::new(Goal::BestMove).with_limits(limits);
    let wanted = args.positions.unwrap_or(if args.games.is_empty() { 100 } else { 0 });
    let mut lines = lines.iter();
    let mut step = |builder: &mut BookBuilder, engine: &mut Engine| match lines.next() {
        Some(line) => builder.add_line(line, engine, &request),
        None if builder.positions() < wanted => builder.grow(&below, engine, &request),
        None => {
            builder.complete(engine, &request);
            false
        }
    };
    interrupt::stopping(&request.stop, || {
        loop {
            let (mut builder, started, mut goes_on) =
                (BookBuilder::new(book), Instant::now(), true);
            while goes_on && started.elapsed() < SAVE_PERIOD {
                goes_on = step(&mut builder, &mut engine);
            }
            book = save_merged(builder.finish(), path)?;
            if !goes_on {
                return output::line(&summary(&book)).and(read);
            }
            output::aside(&summary(&book));
        }
    })
}

#[derive(Serialize)]
struct BookMoveReport {
    r#move: String,
    #[serde(flatten)]
    verdict: VerdictReport,
    depth: u32,
}

#[derive(Serialize)]
struct BookReport {
    game: String,
    position: String,
    positions: usize,
    moves: Vec<BookMoveReport>,
}

fn show(position: &Position, path: Option<&Path>, as_json: bool) -> Result<(), Failure> {
    let game = position.game();
    let book = match path {
        Some(path) => Arc::new(open_for(game, path)?),
        None => Book::embedded(game).ok_or_else(|| {
            Failure::Usage(format!("no book of estimates comes with {game}; name one with --book"))
        })?,
    };
    let moves = book.moves(position).into_iter();
    if as_json {
        let moves = moves.map(|it| BookMoveReport {
            r#move: it.mv,
            verdict: it.verdict.into(),
            depth: it.depth,
        });
        let (game, position) = (game.to_string(), position.to_string());
        let (positions, moves) = (book.positions(), moves.collect());
        return output::json(&BookReport { game, position, positions, moves });
    }
    let rows: Vec<_> = moves
        .map(|it| [it.mv, wording::verdict(it.verdict, game.unit()), format!("depth {}", it.depth)])
        .collect();
    let listed = match rows.is_empty() {
        true => "This position is not in the book.".to_owned(),
        false => columns::align(&rows, |_| false),
    };
    output::line(&format!("{}\n{listed}", summary(&book)))
}
