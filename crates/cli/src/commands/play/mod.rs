//! `plyforge play`: a game in the terminal.

mod plain;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use plyforge::{Game, Level};
use plyforge_session::{GameFolder, GameId, GameSession, StoreError};
use plyforge_tui::controller::{Controller, GameStart, PlayOptions, Seating};
use plyforge_tui::draw;
use plyforge_tui::screen;

use crate::failure::Failure;
use crate::help::{POSITION_HELP, game_help};
use crate::output;
use crate::settings::{BookChoice, EngineChoice, Settings, read_level};

#[derive(clap::Args)]
#[command(after_help = "\
On a terminal the game fills the screen, and ? lists the keys. Through a pipe, or with --plain,
it reads a move or a command a line, and `help` lists those. Games are saved after every move.

Examples:
  plyforge play
  plyforge play reversi --level 3 --colour white
  plyforge play reversi --random-opening
  plyforge play --resume
  plyforge play kalah --engine classic --report --log games.sav
  printf '4\\n4\\n' | plyforge play connect4 --depth 8 --threads 1")]
pub struct Args {
    #[arg(help = format!("{} [default: a menu]", game_help()))]
    game: Option<Game>,
    #[arg(help = POSITION_HELP, conflicts_with = "resume")]
    position: Vec<String>,
    /// Start after a few random moves that leave the game balanced, as XOT does in Reversi
    #[arg(long, alias = "xot", requires = "game", conflicts_with_all = ["position", "resume"])]
    random_opening: bool,
    /// The engine's strength; at 10 a move takes a second, unless a limit is given [default: 10]
    #[arg(long, value_name = "1..10", value_parser = read_level)]
    level: Option<Level>,
    /// Who makes the next move: human or computer [default: human]
    #[arg(long, value_enum, value_name = "WHO", hide_possible_values = true)]
    first: Option<First>,
    /// Your side: 1 or 2, or as the game names it: black, white, red, yellow, south, north
    #[arg(long, alias = "color", value_name = "SIDE")]
    colour: Option<String>,
    /// Two people play each other
    #[arg(long, conflicts_with_all = ["first", "colour", "auto"])]
    manual: bool,
    /// The engine plays itself
    #[arg(long, conflicts_with_all = ["first", "colour"])]
    auto: bool,
    /// With --engine classic, show its value for each move, the positions seen and the ties
    #[arg(long)]
    report: bool,
    /// Take up the last unfinished game (of GAME, if given), or the saved game with this name
    #[arg(long, value_name = "NAME", require_equals = true)]
    resume: Option<Option<GameId>>,
    /// Append each finished game to FILE, in the format of its extension, such as .sgf
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Go line by line, even on a terminal
    #[arg(long)]
    plain: bool,
    /// Go line by line, and print the position after each move as `show --json` does
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    choice: EngineChoice,
    #[command(flatten)]
    book: BookChoice,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum First {
    Human,
    Computer,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let options = args.options();
    let controller = args.start(&options)?.map(|start| Controller::new(&options, start));
    let controller = controller.transpose().map_err(Failure::Usage)?;
    let is_plain = args.plain || args.json || !has_screen();
    let ended = match is_plain {
        true => plain::run(&options, controller, args.json)?,
        false => screen::run(options, controller, output::aside).map_err(Failure::Running)?,
    };
    let Some(controller) = ended else { return Ok(()) };
    if !is_plain {
        output::line(&draw::page(controller.position()))?;
    }
    if !args.json {
        // Through a pipe, the same moves and seed are to print the same text.
        output::line(&controller.summary(io::stdout().is_terminal()).join("\n"))?;
    }
    controller.log_error().map_or(Ok(()), |error| Err(Failure::running(error)))
}

fn has_screen() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|it| it == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

impl Args {
    fn options(&self) -> PlayOptions {
        let seating = match (self.first, &self.colour) {
            _ if self.manual => Some(Seating::Manual),
            _ if self.auto => Some(Seating::Auto),
            (None, None) => None,
            (first, colour) => Some(Seating::Against {
                is_human_next: first.map(|it| it == First::Human),
                colour: colour.clone(),
            }),
        };
        let engine = self.settings.unchecked_options(&self.choice, &self.book, Level::MAX);
        PlayOptions {
            seating,
            level: self.level,
            engine,
            limits: self.settings.limits(),
            report: self.report,
            folder: GameFolder::from_env(),
            log: self.log.clone(),
        }
    }

    /// The game that the arguments name; `None` leaves it to a menu.
    fn start(&self, options: &PlayOptions) -> Result<Option<GameStart>, Failure> {
        if let Some(game) = self.game.as_ref().filter(|_| self.random_opening) {
            let seed = options.engine.seed.unwrap_or_else(|| fastrand::u64(..));
            let opening = plyforge_arena::random_opening(game, seed).map_err(Failure::usage)?;
            return Ok(Some(GameStart::New(opening)));
        }
        let Some(name) = &self.resume else {
            let position = self.game.as_ref().map(|it| it.position(&self.position.join(" ")));
            return Ok(position.transpose().map_err(Failure::usage)?.map(GameStart::New));
        };
        let folder = &options.folder;
        let start = match (name, &self.game) {
            (Some(_), Some(_)) => Err(Failure::usage("give either GAME or the NAME to resume")),
            (Some(id), None) => match GameSession::open(folder, id) {
                Ok(session) => Ok(GameStart::Saved(Box::new(session))),
                Err(error @ StoreError::Missing(_)) => Err(Failure::usage(error)),
                Err(error) => Err(Failure::running(error)),
            },
            (None, game) => {
                GameStart::latest(folder, game.as_ref(), output::warn).map_err(Failure::Running)
            }
        };
        start.map(Some)
    }
}
