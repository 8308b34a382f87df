//! `plyforge bench`.

use std::time::Duration;

use plyforge::Game;
use plyforge_session::wording;
use serde::Serialize;

use crate::failure::Failure;
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "\
It runs on one thread. The node counts are the same on every machine, and change only when a
search does.

Examples:
  plyforge bench
  PLYFORGE_SIMD=scalar plyforge bench reversi")]
pub struct Args {
    /// The games to measure, without keys [default: all]
    #[arg(value_name = "GAME", value_parser = read_plain_game)]
    games: Vec<Game>,
    /// Print one JSON object for each game, and one for the total
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    game: &'static str,
    nodes: u64,
    seconds: f64,
    simd: Option<&'static str>,
}

fn read_plain_game(text: &str) -> Result<Game, String> {
    if text.contains(':') {
        return Err("the positions are fixed, so give the game's name without keys".to_owned());
    }
    text.parse().map_err(|error: plyforge::GameError| error.to_string())
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let print = |game, nodes, elapsed: Duration, simd: Option<&'static str>| {
        let seconds = elapsed.as_secs_f64();
        if args.json {
            return output::json(&Row { game, nodes, seconds, simd });
        }
        let (speed, simd) = (wording::speed(nodes, elapsed), simd.unwrap_or(""));
        output::line(&format!("{game:<9}{nodes:>12} nodes {seconds:>7.3} s {speed:>16}  {simd}"))
    };
    let mut games = args.games.clone();
    if games.is_empty() {
        games.extend(Game::names().filter_map(|name| name.parse().ok()));
    }
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for game in games {
        let result = plyforge::bench(&game).map_err(Failure::usage)?;
        print(game.name(), result.nodes, result.elapsed, Some(result.simd))?;
        nodes += result.nodes;
        elapsed += result.elapsed;
    }
    print("total", nodes, elapsed, None)
}
