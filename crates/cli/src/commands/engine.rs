//! `plyforge engine`: the engine of a GUI, a match manager or a game server.

use std::io;

use plyforge::{Game, Level};
use plyforge_protocols::Protocol;
use plyforge_protocols::serve::{self, Config, KgpMode};

use crate::args::game_help;
use crate::failure::Failure;
use crate::output;
use crate::settings::{Choice, Settings, read_level};

#[derive(clap::Args)]
#[command(after_help = "\
The limits given here hold on top of the client's. With none from either, a move takes a second.
A copy of this program whose name starts with pbrain- speaks gomocup without arguments.

Examples:
  plyforge engine connect4
  plyforge engine reversi --protocol nboard --threads 2
  plyforge engine kalah --connect localhost:2671 --time 4s")]
pub struct Args {
    #[arg(help = game_help())]
    game: Game,
    /// ugi (any game), gomocup (gomoku), nboard or gtp (reversi), kgp (kalah)
    /// [default: ugi, or kgp with --connect]
    #[arg(long, value_name = "NAME")]
    protocol: Option<Protocol>,
    /// Play Kalah on this KGP server
    #[arg(long, value_name = "HOST:PORT")]
    connect: Option<String>,
    /// freeplay plays games; verify has the KGP server test the rules [default: freeplay]
    #[arg(long, value_enum, hide_possible_values = true, requires = "connect")]
    mode: Option<Mode>,
    /// The engine's strength
    #[arg(long, value_name = "1..10", default_value = "10", value_parser = read_level)]
    level: Level,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mode {
    Freeplay,
    Verify,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let options = args.settings.options(&args.game, &args.choice, args.level)?;
    let config = Config { game: args.game.clone(), options, limits: args.settings.limits() };
    match (&args.connect, args.protocol) {
        (None, protocol) => {
            let protocol = protocol.unwrap_or(Protocol::Ugi);
            serve::answer(protocol, config, io::stdin(), io::stdout()).map_err(failure)
        }
        (Some(address), None | Some(Protocol::Kgp)) => connect(address, args.mode, config),
        (Some(_), Some(protocol)) => Err(Failure::usage(format!(
            "--connect is for kgp; {protocol} is spoken on standard input and output"
        ))),
    }
}

fn connect(address: &str, mode: Option<Mode>, config: Config) -> Result<(), Failure> {
    let (mode, requests) = match mode {
        None | Some(Mode::Freeplay) => (KgpMode::Freeplay, "positions"),
        Some(Mode::Verify) => (KgpMode::Verify, "problems"),
    };
    let answered = serve::connect(address, mode, config, &mut output::warn).map_err(failure)?;
    output::line(&format!("{requests} answered: {answered}"))
}

fn failure(error: serve::Error) -> Failure {
    match error {
        serve::Error::Unfit(_) | serve::Error::Engine(_) => Failure::usage(error),
        _ => Failure::running(error),
    }
}
