//! Gomoku as other programs name it: points counted from the top left, and rules by any word.

use super::key;
use crate::draft::Rules;
use plyforge_registry::Game;

/// A board with edges.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub width: i32,
    pub height: i32,
}

impl Extent {
    /// Reads `15`, or a width and a height with `separator` between them.
    pub fn read(text: &str, separator: char) -> Option<Self> {
        let (width, height) = text.split_once(separator).unwrap_or((text, text));
        let side = |text: &str| text.trim().parse::<u16>().ok().map(i32::from);
        Some(Self { width: side(width)?, height: side(height)? })
    }

    pub fn of(game: &Game) -> Result<Self, &'static str> {
        Self::read(key(game, "size"), 'x').ok_or("the infinite board")
    }

    /// The move at a column and a row from the top, both from 0. It may be off the board.
    pub fn name(self, x: i32, y: i32) -> String {
        let column = u8::try_from(x).ok().filter(|&x| x < 26).map_or('?', |x| (b'a' + x).into());
        format!("{column}{}", self.height.saturating_sub(y))
    }

    /// The column and the row from the top of a move in the standard spelling.
    pub fn point(self, mv: &str) -> (i32, i32) {
        let row: i32 = mv[1..].parse().expect("a point is a letter and a number");
        ((mv.as_bytes()[0] - b'a').into(), self.height - row)
    }

    /// The rules on this board. If none is named, the moves show whether an overline wins.
    pub fn rules(self, rule: Option<&str>) -> Rules {
        let game = format!("gomoku:size={}x{}", self.width, self.height);
        match rule {
            Some(rule) => Rules::new(format!("{game},rule={rule}"), &[]),
            None => Rules::new(game, &["rule=freestyle", "rule=standard"]),
        }
    }
}

/// The rule that a name or a Gomocup number stands for.
pub(super) fn rule_named(text: &str) -> Option<&'static str> {
    const NUMBERS: [(&str, &str); 6] = [
        ("0", "freestyle"),
        ("1", "standard"),
        ("2", "renju"),
        ("4", "renju"),
        ("8", "caro"),
        ("9", "caro-exact"),
    ];
    const WORDS: [(&str, &str); 9] = [
        ("caro-exact", "caro-exact"),
        ("caro", "caro"),
        ("free", "freestyle"),
        ("renju", "renju"),
        ("rif", "renju"),
        ("soos", "renju"),
        ("taraguchi", "renju"),
        ("yamaguchi", "renju"),
        ("standard", "standard"),
    ];
    let text = text.trim().to_ascii_lowercase();
    let by_number = NUMBERS.into_iter().find(|&(number, _)| text == number);
    by_number.or_else(|| WORDS.into_iter().find(|(word, _)| text.contains(word))).map(|it| it.1)
}
