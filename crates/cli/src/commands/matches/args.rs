//! The flags of `plyforge match`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use plyforge::Game;
use plyforge_arena::stats::{EloModel, Sprt};
use plyforge_arena::{MAX_CONCURRENCY, MAX_OPENING_PLIES, MAX_PLIES, PlayerSpec, read_games};
use plyforge_input::Shard;

use crate::help::game_help;

const USAGE: &str = "\
plyforge match [OPTIONS] <GAME> --player <SPEC> --player <SPEC>...
       plyforge match [OPTIONS] --merge <FILE>...";

const PLAYERS: &str = "\
A SPEC is KIND or KIND:key=value,key=value.
  main, classic               built in; keys: threads, hash, book=on|off|FILE, level, eval, weights
  ugi, gomocup, nboard, gtp   another program; keys: cmd, dir, timeout, option.NAME
  any of those                keys: name, time, clock, depth, nodes, margin
  mcts                        plain Monte Carlo tree search; keys: name, time, clock, nodes, margin
  random                      any legal move; key: name

Examples:
  plyforge match kalah --player main --player classic --time 20ms
  plyforge match reversi --player main:time=50ms --player 'nboard:cmd=./ntest x,depth=4'
  plyforge match pente --player ugi:cmd=./new --player ugi:cmd=./old --sprt 0,10 --out t.jsonl
  plyforge match --merge shard-*.jsonl";

#[derive(clap::Args)]
#[command(after_help = PLAYERS, override_usage = USAGE)]
pub struct Args {
    #[arg(help = game_help(), required_unless_present = "merge")]
    pub game: Option<Game>,
    /// A player; give two for a match, or more for a round robin
    #[arg(long = "player", value_name = "SPEC", required_unless_present = "merge")]
    pub players: Vec<PlayerSpec>,
    /// Print the report as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Write each game to this JSON Lines file as it ends
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Play nothing, and report on the games in these match files
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["game", "players", "GamesArgs", "SharedArgs"])]
    pub merge: Vec<PathBuf>,
    /// Count games as one match although an engine or the random openings have changed, or may have
    #[arg(long)]
    pub allow_mixed: bool,
    #[command(flatten)]
    pub schedule: GamesArgs,
    #[command(flatten)]
    pub shared: SharedArgs,
    #[command(flatten)]
    pub test: SprtArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Games")]
pub struct GamesArgs {
    /// The games between every two players, an even number [default: 100; no end with --sprt]
    #[arg(long, value_name = "N", value_parser = read_games)]
    pub games: Option<u64>,
    /// Start from the positions or Gomocup offsets in FILE [default: random and balanced]
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// The length of the random openings; 0 plays from the start [default: 4 to 8, by game]
    #[arg(long, value_name = "N", conflicts_with = "openings", value_parser = within(0, MAX_OPENING_PLIES))]
    pub opening_plies: Option<usize>,
    /// Make the random openings and the built-in players' choices from this seed
    #[arg(long, value_name = "N", default_value = "0")]
    pub seed: u64,
    /// Call a game drawn at this length [default: 400 on the infinite board, else no limit]
    #[arg(long, value_name = "N", value_parser = within(1, MAX_PLIES))]
    pub max_plies: Option<usize>,
    /// Play this many games at once [default: the cores, divided by a player's threads]
    #[arg(long, value_name = "N", value_parser = within(1, MAX_CONCURRENCY))]
    pub concurrency: Option<usize>,
    /// Keep the games that --out already holds, and play the rest
    #[arg(long, requires = "out")]
    pub resume: bool,
    /// Play every Nth pair of games, from the Ith
    #[arg(long, value_name = "I/N", requires = "out")]
    pub shard: Option<Shard>,
    /// Copy the lines exchanged with external engines to standard error
    #[arg(long)]
    pub trace: bool,
}

/// These stay text, to be read with the keys of the same names.
#[derive(clap::Args)]
#[command(next_help_heading = "For players that do not set their own")]
pub struct SharedArgs {
    /// The time for each move: 100ms, 5s [default: 100ms, if an engine needs a limit]
    #[arg(long)]
    time: Option<String>,
    /// The time for a game, with any increment: 1m, 10s+100ms
    #[arg(long, value_name = "TIME")]
    clock: Option<String>,
    /// The depth for each move, in plies
    #[arg(long, value_name = "N")]
    depth: Option<String>,
    /// The positions to visit for each move
    #[arg(long, value_name = "N")]
    nodes: Option<String>,
    /// How far a time or a clock may be overrun without losing the game [default: 250ms]
    #[arg(long, value_name = "TIME")]
    margin: Option<String>,
    /// The threads of a built-in player [default: 1]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// The hash table of a built-in player [default: 64]
    #[arg(long, value_name = "MB")]
    hash: Option<String>,
    /// Built-in players use no opening book
    #[arg(long)]
    no_book: bool,
}

impl SharedArgs {
    pub fn keys(&self) -> Vec<(&'static str, String)> {
        let book = self.no_book.then(|| "off".to_owned());
        let keys = [
            ("time", &self.time),
            ("clock", &self.clock),
            ("depth", &self.depth),
            ("nodes", &self.nodes),
            ("margin", &self.margin),
            ("threads", &self.threads),
            ("hash", &self.hash),
            ("book", &book),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key, value.clone()?))).collect()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Sequential test")]
pub struct SprtArgs {
    /// Stop once the first player's lead is shown to be nearer ELO0 or ELO1
    #[arg(long, value_name = "ELO0,ELO1", value_parser = read_bounds)]
    sprt: Option<[f64; 2]>,
    /// The Elo of the bounds: normalized or logistic [default: normalized]
    #[arg(long, value_name = "NAME", requires = "sprt", value_parser = read_model)]
    sprt_model: Option<EloModel>,
    /// The chance of accepting ELO1 when ELO0 is true
    #[arg(long, value_name = "P", default_value = "0.05", requires = "sprt")]
    alpha: f64,
    /// The chance of accepting ELO0 when ELO1 is true
    #[arg(long, value_name = "P", default_value = "0.05", requires = "sprt")]
    beta: f64,
}

impl SprtArgs {
    pub fn sprt(&self) -> Result<Option<Sprt>, String> {
        let Some(elo) = self.sprt else { return Ok(None) };
        let model = self.sprt_model.unwrap_or(EloModel::Normalized);
        let sprt = Sprt { model, elo, alpha: self.alpha, beta: self.beta };
        sprt.check().map(|()| Some(sprt))
    }
}

fn within(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    (least..=most).into()
}

fn read_bounds(text: &str) -> Result<[f64; 2], &'static str> {
    match text.split(',').map(|it| it.trim().parse()).collect::<Vec<_>>()[..] {
        [Ok(low), Ok(high)] => Ok([low, high]),
        _ => Err("the bounds are two numbers, such as 0,10"),
    }
}

fn read_model(text: &str) -> Result<EloModel, &'static str> {
    let is_named = |model: &EloModel| model.name().eq_ignore_ascii_case(text);
    [EloModel::Normalized, EloModel::Logistic]
        .into_iter()
        .find(is_named)
        .ok_or("the models: normalized, logistic")
}
