//! The formats, and telling one from another.

mod brackets;
pub(super) mod ggf;
pub(super) mod jsonl;
mod looks;
pub(super) mod moves;
pub(super) mod pente_org;
pub(super) mod pgn;
mod points;
pub(super) mod psq;
mod renjunet;
pub(super) mod sav;
pub(super) mod sgf;
pub(super) mod svg;
mod wthor;

use std::path::Path;

use plyforge_input::is_padding;

use super::draft::Draft;
use super::source::Source;
use plyforge_registry::Game;

/// How much of a file is looked at to tell its format.
const SAMPLE_BYTES: usize = 16 << 10;

pub(super) enum Fault {
    /// This game is bad, and has been passed over.
    Game(String),
    /// There is no going on.
    File(String),
    Ambiguous(Vec<String>),
}

impl From<String> for Fault {
    fn from(reason: String) -> Self {
        Self::Game(reason)
    }
}

/// Cuts a file into games.
pub(super) trait Parser: Send {
    /// The next game, if there is one. Unless the fault ends the file, some input is consumed.
    fn next(&mut self, source: &mut Source<'_>) -> Result<Option<Draft>, Fault>;
}

struct Refusal(&'static str);

impl Parser for Refusal {
    fn next(&mut self, _: &mut Source<'_>) -> Result<Option<Draft>, Fault> {
        Err(Fault::File(self.0.to_owned()))
    }
}

/// The parser for the first line that is typical of a format. A title may stand above it.
pub(super) fn recognise(
    source: &mut Source<'_>,
    game: Option<&Game>,
    path: Option<&Path>,
) -> Box<dyn Parser> {
    let sample = source.peek(SAMPLE_BYTES);
    if wthor::is_header(sample) {
        return Box::new(wthor::Games::new(path));
    } else if sample.contains(&0) {
        return Box::new(Refusal("it is binary, and the only binary format read is WTHOR"));
    }
    let sample = String::from_utf8_lossy(sample);
    let lines = sample.split(['\n', '\r']).map(|line| line.trim_matches(is_padding));
    let mut previous = "";
    for line in lines.filter(|line| !line.is_empty() && !is_remark(line)) {
        if line.starts_with('{') && line.contains('"') {
            return Box::new(jsonl::Games);
        } else if line.starts_with("<?xml") || line.starts_with("<database") {
            return Box::new(renjunet::Games::default());
        } else if pgn::tag(line).is_some() {
            return Box::new(pgn::Games);
        } else if psq::is_header(line) {
            return Box::new(psq::Games);
        } else if sav::is_game(line) {
            return Box::new(sav::Games::new(path));
        } else if brackets::has_opening(line) || previous.ends_with('(') && line.starts_with(';') {
            return Box::new(sgf::Games { chosen: game.map(Game::name) });
        }
        previous = line;
    }
    Box::new(moves::Games::new(game))
}

fn is_remark(line: &str) -> bool {
    line.starts_with(['#', '%'])
}

/// Text for a field that must stay on one line.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The value of one of a game's keys.
fn key<'a>(game: &'a Game, name: &str) -> &'a str {
    game.keys().iter().find(|key| key.name == name).map_or("", |key| &key.value)
}

/// Words joined into lines of at most 80 characters, where no word is longer.
fn wrap(words: impl IntoIterator<Item = String>, line_end: &str) -> String {
    const WIDTH: usize = 80;
    let (mut text, mut width) = (String::new(), 0);
    for word in words {
        if width > 0 && width + 1 + word.len() > WIDTH {
            text += line_end;
            width = 0;
        } else if width > 0 {
            text.push(' ');
            width += 1;
        }
        text += &word;
        width += word.len();
    }
    text + line_end
}
