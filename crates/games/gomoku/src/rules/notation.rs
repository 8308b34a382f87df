//! Keys, setups and moves as text.

use plyforge_game::Game;
use plyforge_game::text::{KeyValues, Notation, Options, RulesError, split_coordinates};
use plyforge_game::view::Cell;
use plyforge_lines::rules::grid::Content;
use plyforge_lines::rules::notation::{Lettering, Setup, TAKEN, is_setup};

use crate::rules::{Foul, Gomoku, GomokuRule, MAX_COORDINATE};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";
pub(super) const RULES: [(&str, GomokuRule); 5] = [
    ("freestyle", GomokuRule::Freestyle),
    ("standard", GomokuRule::Standard),
    ("renju", GomokuRule::Renju),
    ("caro", GomokuRule::Caro),
    ("caro-exact", GomokuRule::CaroExact),
];

impl Gomoku {
    /// How the points are named, on a board with edges.
    pub(crate) fn lettering(&self) -> Option<Lettering> {
        let (width, rows) = self.stones.size()?;
        Some(Lettering { columns: &LETTERS[..width as usize], rows })
    }

    fn read_point(&self, text: &str) -> Result<Cell, String> {
        if let Some(lettering) = self.lettering() {
            return lettering.read(text);
        }
        let read = |text: &str| {
            text.parse().ok().filter(|it| (-MAX_COORDINATE..=MAX_COORDINATE).contains(it))
        };
        text.split_once(':').and_then(|(x, y)| Some(Cell { x: read(x)?, y: read(y)? })).ok_or_else(|| {
            format!("is not a point; a point is x:y, each from -{MAX_COORDINATE} to {MAX_COORDINATE}")
        })
    }
}

/// The width and height, unless the board is infinite, and their standard spelling.
fn read_size(text: &str) -> Option<(Option<(i32, i32)>, String)> {
    if text == "infinite" {
        return Some((None, text.to_owned()));
    }
    let side = |text: &str| text.parse().ok().filter(|side| (5..=26).contains(side));
    let (width, height) = text.split_once('x').unwrap_or((text, text));
    let (width, height) = (side(width)?, side(height)?);
    let spelling = if width == height { format!("{width}") } else { format!("{width}x{height}") };
    Some((Some((width, height)), spelling))
}

impl Notation for Gomoku {
    const NAMES: &'static [&'static str] = &["gomoku"];
    const TITLE: &'static str = "Gomoku";

    fn start(options: &mut Options) -> Result<Self, RulesError> {
        let common = KeyValues::Text(&["9", "15", "19", "infinite"]);
        let size = options.custom("size", "15", "5 to 26, WxH or infinite", common, read_size)?;
        Ok(Self::new(options.choice("rule", &RULES)?, size))
    }

    fn is_setup(text: &str) -> bool {
        is_setup(text)
    }

    fn read_setup(&self, text: &str) -> Result<Self, String> {
        let setup = Setup::read(text, false, |text| self.read_point(text))?;
        self.with_stones(&setup.stones, setup.mover)
    }

    fn setup(&self) -> String {
        Setup { stones: self.stones.list(), mover: self.mover(), captured: None, ply: None }
            .write(|cell| self.write_move(cell))
    }

    fn split_moves<'a>(&self, text: &'a str) -> Result<Vec<&'a str>, String> {
        Ok(split_coordinates(text))
    }

    fn read_move(&self, text: &str) -> Result<Cell, String> {
        let cell = self.read_point(text)?;
        if self.stones.at(cell) != Content::Empty {
            return Err(TAKEN.to_owned());
        }
        let foul = match self.foul(cell) {
            None => return Ok(cell),
            Some(Foul::Overline) => "an overline",
            Some(Foul::DoubleFour) => "a double four",
            Some(Foul::DoubleThree) => "a double three",
        };
        Err(format!("makes {foul}, a foul for the first player under Renju"))
    }

    fn write_move(&self, cell: Cell) -> String {
        self.lettering().map_or_else(|| format!("{}:{}", cell.x, cell.y), |it| it.write(cell))
    }
}
