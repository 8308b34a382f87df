//! The flags that all searching commands take.

use std::sync::Arc;
use std::time::Duration;

use clap::builder::{PathBufValueParser, TypedValueParser};
use plyforge::book::Book;
use plyforge::{Engine, EngineKind, EngineOptions, Game, Level, Limits, Weights};

pub use plyforge_session::settings::{read_duration, read_level};

use crate::failure::Failure;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Search")]
pub struct Settings {
    /// Stop after this long: 100ms, 5s, 2m, 1h
    #[arg(long, value_parser = read_duration)]
    time: Option<Duration>,
    /// Stop at this depth, in plies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Stop after visiting this many positions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    #[command(flatten)]
    resources: Resources,
    /// Evaluate with this network, and not with the embedded one
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Weights::open))]
    weights: Option<Weights>,
    /// Make random choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(clap::Args, Default, PartialEq)]
pub struct Resources {
    /// Search on this many threads [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// The size of the hash table [default: 256, or half the free memory if that is less]
    #[arg(long, value_name = "MB")]
    hash: Option<usize>,
    /// Use no opening book
    #[arg(long)]
    no_book: bool,
}

/// The flags of commands in which an engine plays or analyses.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Engine")]
pub struct EngineChoice {
    /// main, or classic: textbook alpha-beta to a fixed depth
    #[arg(long, value_name = "NAME", default_value = "main")]
    pub engine: EngineKind,
    /// The classic Kalah engine's evaluation: squares, margin or deny [default: squares]
    #[arg(long, value_name = "NAME")]
    eval: Option<String>,
}

/// The flag of commands in which an engine may use a book.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Engine")]
pub struct BookChoice {
    /// Use this opening book, and not the embedded one
    #[arg(long, value_name = "FILE", conflicts_with = "no_book",
        value_parser = PathBufValueParser::new().try_map(|path| Book::open(path).map(Arc::new)))]
    book: Option<Arc<Book>>,
}

impl Resources {
    pub fn options(&self) -> EngineOptions {
        let mut options = EngineOptions::default();
        options.threads = self.threads.unwrap_or(options.threads);
        (options.hash_mb, options.book) = (self.hash, !self.no_book);
        options
    }
}

impl Settings {
    pub fn limits(&self) -> Limits {
        Limits::default().with_time(self.time).with_depth(self.depth).with_nodes(self.nodes)
    }

    /// The options as they were given, for a command that does not know its game yet.
    pub fn unchecked_options(
        &self,
        choice: &EngineChoice,
        book: &BookChoice,
        level: Level,
    ) -> EngineOptions {
        let mut options = self.resources.options();
        options.kind = choice.engine;
        options.eval = choice.eval.as_deref().map(str::to_ascii_lowercase);
        options.level = level;
        options.weights = self.weights.clone();
        options.seed = self.seed;
        options.own_book = book.book.clone();
        options
    }

    pub fn options(
        &self,
        game: &Game,
        choice: &EngineChoice,
        book: &BookChoice,
        level: Level,
    ) -> Result<EngineOptions, Failure> {
        let options = self.unchecked_options(choice, book, level);
        options.check(game).map_err(Failure::usage)?;
        Ok(options)
    }

    /// The main engine at full strength.
    pub fn engine(&self, game: &Game) -> Result<Engine, Failure> {
        let options =
            self.options(game, &EngineChoice::default(), &BookChoice::default(), Level::MAX)?;
        Engine::new(options).map_err(Failure::usage)
    }
}
