//! Points (`h8`) and setups (`p1=h8,i9 p2=h9 turn=2`) as text.

use plyforge_game::Player;
use plyforge_game::text::{excerpt, split_coordinates};
use plyforge_game::view::{Axes, Cell, EditedBoard, make};

/// Why a move to a point with a stone on it is refused.
pub const TAKEN: &str = "is taken; a stone goes on an empty point";

/// A board with edges whose columns are named by letters and whose rows count up from 1.
#[derive(Clone, Copy, Debug)]
pub struct Lettering {
    /// The letter of each column, in the case in which it is written.
    pub columns: &'static str,
    /// The number of rows.
    pub rows: i32,
}

impl Lettering {
    /// The point that `text` names. A refusal continues a sentence whose subject is the text.
    pub fn read(self, text: &str) -> Result<Cell, String> {
        let refuse = |fault: &str| {
            let (first, last) = (&self.columns[..1], &self.columns[self.columns.len() - 1..]);
            let skips_i = self.columns.len() > 8 && !self.columns.contains(['i', 'I']);
            let gap = if skips_i { " without I" } else { "" };
            format!(
                "{fault}; a point is a column {first} to {last}{gap} and a row 1 to {}",
                self.rows
            )
        };
        let (letter, digits) = match text.as_bytes() {
            [letter, digits @ ..] if letter.is_ascii_alphabetic() => (letter, digits),
            _ => return Err(refuse("is not a point")),
        };
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Err(refuse("is not a point"));
        }
        let column = self.columns.bytes().position(|it| it.eq_ignore_ascii_case(letter));
        match (column, text[1..].parse()) {
            (Some(x), Ok(row)) if (1..=self.rows).contains(&row) => {
                Ok(Cell { x: x as i32, y: row - 1 })
            }
            _ => Err(refuse("is off the board")),
        }
    }

    /// The name of a point on the board.
    pub fn write(self, cell: Cell) -> String {
        format!("{}{}", char::from(self.columns.as_bytes()[cell.x as usize]), cell.y + 1)
    }

    /// The names along the edges.
    pub fn axes(self) -> Axes {
        make::axes(
            self.columns.chars().map(String::from).collect(),
            (1..=self.rows).map(|row| row.to_string()).collect(),
        )
    }
}

/// A setup as it was written. No two of its stones share a point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The stones.
    pub stones: Vec<(Cell, Player)>,
    /// Who moves.
    pub mover: Player,
    /// The stones that each player has taken, in a game with captures.
    pub captured: Option<[u32; 2]>,
    /// The plies played, while an opening rule applies.
    pub ply: Option<u32>,
}

/// Whether `text` is meant as a setup.
pub fn is_setup(text: &str) -> bool {
    text.contains('=')
}

impl Setup {
    /// Reads the keys in any order. `captured=` and `ply=` are accepted only if it `is_pente`.
    pub fn read(
        text: &str,
        is_pente: bool,
        read_point: impl Fn(&str) -> Result<Cell, String>,
    ) -> Result<Self, String> {
        const KEYS: [&str; 5] = ["p1", "p2", "turn", "captured", "ply"];
        let keys = &KEYS[..if is_pente { 5 } else { 3 }];
        let values = split_keys(text, keys)?;
        let required = |key: usize| {
            values[key].as_deref().ok_or_else(|| {
                format!("`{}=` is missing; a setup is `p1=POINTS p2=POINTS turn=1`", keys[key])
            })
        };
        let mut stones = Vec::new();
        for player in Player::BOTH {
            for text in split_coordinates(required(player.index())?) {
                let cell = read_point(text).map_err(|reason| {
                    format!("`{}` in p{} {reason}", excerpt(text), player.number())
                })?;
                stones.push((cell, player, text));
            }
        }
        stones.sort_unstable();
        if let Some(pair) = stones.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(format!("{} is given twice; a point holds one stone", excerpt(pair[1].2)));
        }
        let mover = match required(2)?.trim() {
            "1" => Player::First,
            "2" => Player::Second,
            other => {
                return Err(format!("`turn={}` is not accepted; turn is 1 or 2", excerpt(other)));
            }
        };
        let captured = values.get(3).and_then(Option::as_deref).map(read_captured).transpose()?;
        let ply = values.get(4).and_then(Option::as_deref).map(read_ply).transpose()?;
        let stones = stones.into_iter().map(|(cell, player, _)| (cell, player)).collect();
        Ok(Self { stones, mover, captured, ply })
    }

    /// The stones and the mover of an editor's board.
    pub fn edited(board: &EditedBoard) -> Self {
        let stones = board.stones.iter().map(|(&cell, &player)| (cell, player)).collect();
        Self { stones, mover: board.mover, captured: None, ply: None }
    }

    /// The standard text, with the stones in order of column and row.
    pub fn write(mut self, write_point: impl Fn(Cell) -> String) -> String {
        self.stones.sort_unstable();
        let [first, second] = Player::BOTH.map(|player| {
            let own = self.stones.iter().filter(|stone| stone.1 == player);
            own.map(|stone| write_point(stone.0)).collect::<Vec<_>>().join(",")
        });
        let mut text = format!("p1={first} p2={second} turn={}", self.mover.number());
        text.extend(self.captured.map(|[first, second]| format!(" captured={first},{second}")));
        text.extend(self.ply.map(|ply| format!(" ply={ply}")));
        text
    }
}

/// The value of each key. It runs up to the next key, so a list may have spaces in it.
fn split_keys(text: &str, keys: &[&str]) -> Result<Vec<Option<String>>, String> {
    let mut values: Vec<Option<String>> = vec![None; keys.len()];
    let mut current = None;
    for word in text.split_whitespace() {
        let (key, value) = match (word.split_once('='), current) {
            (None, Some(key)) => (key, word),
            (pair, _) => {
                let (name, value) = pair.unwrap_or((word, ""));
                let key = keys.iter().position(|key| key.eq_ignore_ascii_case(name));
                let Some(key) = key.filter(|_| pair.is_some()) else {
                    let (name, keys) = (excerpt(name), keys.join("=, "));
                    return Err(format!("`{name}` is not a key; the keys are {keys}="));
                };
                if values[key].is_some() {
                    return Err(format!("`{}=` is given twice", keys[key]));
                }
                (key, value)
            }
        };
        values[key].get_or_insert_default().extend([value, " "]);
        current = Some(key);
    }
    Ok(values)
}

fn read_captured(text: &str) -> Result<[u32; 2], String> {
    let counts = text.split_once(',').and_then(|(first, second)| {
        Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
    });
    counts.ok_or_else(|| {
        format!(
            "`captured={}` is not accepted; captured is the stones taken by player 1 and by \
             player 2, such as 2,0",
            excerpt(text.trim())
        )
    })
}

fn read_ply(text: &str) -> Result<u32, String> {
    let text = text.trim();
    text.parse().map_err(|_| {
        format!("`ply={}` is not accepted; ply is the number of moves played", excerpt(text))
    })
}
