//! Gomoku as other programs name it: points counted from the top left, and rules by any word.

use plyforge_registry::Game;

use crate::raw::StatedRules;
use crate::syntax::fields::key;

/// A board with edges.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BoardSize {
    pub width: i32,
    pub height: i32,
}

impl BoardSize {
    pub const fn square(side: i32) -> Self {
        Self { width: side, height: side }
    }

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

    /// The column and the row from the top of a move on the board, in the standard spelling.
    pub fn point(self, mv: &str) -> Option<(i32, i32)> {
        let (column, row) =
            (mv.bytes().next()?.checked_sub(b'a')?, mv.get(1..)?.parse::<u8>().ok()?);
        Some((column.into(), self.height - i32::from(row))).filter(|&it| self.contains(it))
    }

    pub fn contains(self, (x, y): (i32, i32)) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    /// A point as SGF writes it: `aa` is the top left.
    pub fn read_letters(self, text: &str) -> Option<(i32, i32)> {
        let letter = |byte: u8| byte.is_ascii_alphabetic().then(|| ((byte | 0x20) - b'a').into());
        let &[x, y] = text.as_bytes() else { return None };
        Some((letter(x)?, letter(y)?)).filter(|&it| self.contains(it))
    }

    /// The rules on this board. If none is named, the moves show whether an overline wins.
    pub fn rules(self, rule: Option<&str>) -> StatedRules {
        let game = format!("gomoku:size={}x{}", self.width, self.height);
        match rule {
            Some(rule) => StatedRules::new(format!("{game},rule={rule}"), &[]),
            None => StatedRules::new(game, &["rule=freestyle", "rule=standard"]),
        }
    }
}

/// The rule that a name or a Gomocup number stands for.
pub(crate) fn rule_named(text: &str) -> Option<&'static str> {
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

/// A point on the board as SGF writes it.
pub(crate) fn letters((x, y): (i32, i32)) -> String {
    [x, y].map(|it| char::from(b'a' + it as u8)).iter().collect()
}

/// The two numbers of a move in Piskvork's formats, and its time if it has one: `x,y,time`.
pub(crate) fn timed_point(line: &str) -> Option<(i32, i32, &str)> {
    let mut fields = line.splitn(3, ',').map(str::trim);
    let mut number = || fields.next()?.parse::<i16>().ok().map(i32::from);
    let (x, y) = (number()?, number()?);
    Some((x, y, fields.next().filter(|&it| it != "0").unwrap_or("")))
}
