//! `plyforge engine`: the engine of a GUI, a match manager or a game server.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::{env, io};

use plyforge::{Game, Level};
use plyforge_input::Lines;
use plyforge_protocols::Protocol;
use plyforge_protocols::serve::{self, KgpLogin, KgpMode, KgpToken, ServeConfig, ServeError};

use crate::failure::Failure;
use crate::help::game_help;
use crate::output;
use crate::settings::{BookChoice, EngineChoice, Settings, read_level};

const TOKEN_VARIABLE: &str = "PLYFORGE_KGP_TOKEN";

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
    /// Play Kalah on this KGP server: HOST:PORT, or a ws:// or wss:// URL
    #[arg(long, value_name = "ADDRESS")]
    connect: Option<String>,
    /// Identify to the KGP server by the token in FILE [default: $PLYFORGE_KGP_TOKEN, if set]
    #[arg(long, value_name = "FILE", requires = "connect")]
    token_file: Option<PathBuf>,
    /// freeplay plays games; verify has the KGP server test the rules [default: freeplay]
    #[arg(long, value_enum, hide_possible_values = true, requires = "connect")]
    mode: Option<ModeArg>,
    /// The engine's strength
    #[arg(long, value_name = "1..10", default_value = "10", value_parser = read_level)]
    level: Level,
    #[command(flatten)]
    choice: EngineChoice,
    #[command(flatten)]
    book: BookChoice,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ModeArg {
    Freeplay,
    Verify,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let options = args.settings.options(&args.game, &args.choice, &args.book, args.level)?;
    let config = ServeConfig { game: args.game.clone(), options, limits: args.settings.limits() };
    match (&args.connect, args.protocol) {
        (None, protocol) => {
            let protocol = protocol.unwrap_or(Protocol::Ugi);
            serve::answer(protocol, config, io::stdin(), io::stdout()).map_err(failure)
        }
        (Some(address), None | Some(Protocol::Kgp)) => connect(address, args, config),
        (Some(_), Some(protocol)) => Err(Failure::usage(format!(
            "--connect is for kgp; {protocol} is spoken on standard input and output"
        ))),
    }
}

fn connect(address: &str, args: &Args, config: ServeConfig) -> Result<(), Failure> {
    let (mode, requests) = match args.mode {
        None | Some(ModeArg::Freeplay) => (KgpMode::Freeplay, "positions"),
        Some(ModeArg::Verify) => (KgpMode::Verify, "problems"),
    };
    let token = token(args).map_err(Failure::Usage)?;
    let login = KgpLogin { address, mode, token: token.as_ref() };
    let answered = serve::connect(login, config, &mut output::warn).map_err(failure)?;
    output::line(&format!("{requests} answered: {answered}"))
}

/// No flag takes the token itself, since other users can read a command line.
fn token(args: &Args) -> Result<Option<KgpToken>, String> {
    match (&args.token_file, env::var(TOKEN_VARIABLE)) {
        // The path is not repeated: it may be the token, given by mistake.
        (Some(path), _) => read_token(path).map(Some).map_err(|it| format!("--token-file: {it}")),
        (None, Ok(text)) => text.parse().map(Some).map_err(|it| format!("{TOKEN_VARIABLE}: {it}")),
        (None, Err(env::VarError::NotPresent)) => Ok(None),
        (None, Err(_)) => Err(format!("{TOKEN_VARIABLE} is not Unicode")),
    }
}

fn read_token(path: &Path) -> Result<KgpToken, String> {
    let mut token = String::new();
    for line in Lines::new(File::open(path).map_err(|error| error.to_string())?) {
        match line.map_err(|it| it.to_string())?.text.map_err(|it| it.to_string())? {
            text if token.is_empty() => token = text,
            text if text.is_empty() => {}
            _ => return Err("the file has more than one line; it must hold only the token".into()),
        }
    }
    token.parse()
}

fn failure(error: ServeError) -> Failure {
    match error {
        ServeError::Usage(_) | ServeError::Engine(_) => Failure::usage(error),
        _ => Failure::running(error),
    }
}
