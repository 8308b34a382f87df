//! Help that several commands, and the manual page, share.

use std::fmt::Write;

use plyforge::Game;
use plyforge_session::view::supplied;

pub const POSITION_HELP: &str =
    "`start`, a list of moves, a setup, or `SETUP moves LIST` [default: start]";

pub const EXAMPLES: &str =
    "  plyforge                                   open the board in the browser
  plyforge play connect4                     play against the engine
  plyforge show reversi f5d6c3               draw a position
  plyforge analyze gomoku h8 i9 --lines 3    the three best moves
  plyforge solve connect4 4455 --all         the exact value of every move
  plyforge solve kalah --batch FILE --json   one answer for each line of FILE
  plyforge review game.sgf                   where the game was lost";

pub const ENVIRONMENT: &str = "  PLYFORGE_HOME   the folder for saved games and endgame tables
  PLYFORGE_SIMD   `scalar` turns off the SIMD code
  NO_COLOR        turns off colour";

/// The help of an argument that names a game.
pub fn game_help() -> String {
    let mut names: Vec<_> = Game::names().collect();
    let last = names.pop().unwrap_or_default();
    format!("{} or {last}, with any keys: connect4:width=8,height=7", names.join(", "))
}

/// How games and positions are written.
pub fn games_help() -> String {
    let mut help =
        "A game is NAME or NAME:key=value,key=value. The games and their keys:".to_owned();
    let mut positions =
        "A position is `start`, a list of moves, a setup, or `SETUP moves LIST`. Moves and setups:"
            .to_owned();
    for game in Game::names().filter_map(|name| name.parse::<Game>().ok()) {
        let _ = write!(help, "\n  {}", game.name());
        for key in game.keys() {
            let _ =
                write!(help, "\n      {:<9} {} [default: {}]", key.name, key.accepts, key.default);
        }
        let (moves, setup) = supplied::card(&game).notation;
        let _ = write!(positions, "\n  {:<10} {moves:<14} {setup}", game.name());
    }
    format!("{help}\n\n{positions}")
}
