//! `plyforge completions`.

use std::any::TypeId;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;
use plyforge::record::Format;
use plyforge::{EngineKind, Game};
use plyforge_protocols::Protocol;

use crate::failure::Failure;
use crate::output;

const ENGINES: [&str; 2] = ["main", "classic"];
const FORMATS: [&str; 10] =
    ["jsonl", "moves", "sgf", "ggf", "pgn", "obf", "psq", "sav", "svg", "lib"];
const PROTOCOLS: [&str; 5] = ["ugi", "gomocup", "nboard", "gtp", "kgp"];

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(plyforge completions bash)
  plyforge completions zsh > ~/.zfunc/_plyforge
  plyforge completions fish > ~/.config/fish/completions/plyforge.fish")]
pub struct Args {
    /// The shell that is to read the script
    shell: Shell,
}

pub fn run(args: &Args, program: Command) -> Result<(), Failure> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut suggesting(program), "plyforge", &mut script);
    output::write(&String::from_utf8_lossy(&script))
}

/// Lists the usual values of arguments. Only the script sees these lists, so a game may have keys.
fn suggesting(command: Command) -> Command {
    let suggest = |arg: Arg| {
        let names = match arg.get_value_parser().type_id() {
            kind if kind == TypeId::of::<Game>() => Game::names().collect(),
            kind if kind == TypeId::of::<EngineKind>() => ENGINES.to_vec(),
            kind if kind == TypeId::of::<Format>() => FORMATS.to_vec(),
            kind if kind == TypeId::of::<Protocol>() => PROTOCOLS.to_vec(),
            _ => return arg,
        };
        arg.value_parser(PossibleValuesParser::new(names))
    };
    command.mut_args(suggest).mut_subcommands(suggesting)
}

#[cfg(test)]
mod tests {
    use std::fmt::Display;
    use std::str::FromStr;

    use super::*;

    /// A refusal ends with every name that is accepted.
    fn assert_complete<T: FromStr<Err: Display>>(names: &[&str]) {
        let refusal = "?".parse::<T>().err().unwrap().to_string();
        assert!(refusal.ends_with(&format!(": {}", names.join(", "))), "{refusal}");
    }

    #[test]
    fn the_names_suggested_are_those_accepted() {
        assert_complete::<EngineKind>(&ENGINES);
        assert_complete::<Format>(&FORMATS);
        assert_complete::<Protocol>(&PROTOCOLS);
    }
}
