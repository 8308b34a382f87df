//! The Smart Game Format, for Reversi (`GM[2]`) and Gomoku (`GM[4]`).

use std::collections::BTreeMap;

use plyforge_game::text::excerpt;

use super::brackets::{Token, next_game, property};
use super::points::{Extent, rule_named};
use super::{Fault, Parser, ggf, key, one_line};
use crate::draft::{Draft, Rules, SETUP};
use crate::source::Source;
use crate::{MAX_NESTING, Node, Record, Written};
use plyforge_game::{GameResult, Player};

const TAGS: [(&str, &str); 9] = [
    ("GN", "title"),
    ("EV", "event"),
    ("PC", "site"),
    ("RO", "round"),
    ("BR", "rating1"),
    ("WR", "rating2"),
    ("TM", "time_control"),
    ("ON", "opening"),
    ("SO", "source"),
];
const REVERSI: Extent = Extent { width: 8, height: 8 };

/// SGF and GGF, which are told apart game by game.
pub(super) struct Games {
    /// The game that the user names. Real files of Gomoku often say that they are Go.
    pub chosen: Option<&'static str>,
}

impl Parser for Games {
    fn next(&mut self, source: &mut Source<'_>) -> Result<Option<Draft>, Fault> {
        let Some(tokens) = next_game(source)? else { return Ok(None) };
        let mut draft = self.draft(&tokens.list)?;
        draft.warnings.extend(tokens.warning);
        Ok(Some(draft))
    }
}

impl Games {
    fn draft(&self, tokens: &[Token]) -> Result<Draft, String> {
        let first = |wanted: &str| {
            tokens.iter().find_map(|token| match token {
                Token::Value(key, value) if key == wanted => Some(value.trim()),
                _ => None,
            })
        };
        let (game, size) = (first("GM"), first("SZ"));
        if game.map_or(first("BO").is_some(), |it| it.eq_ignore_ascii_case("othello")) {
            return ggf::draft(tokens);
        }
        let extent = size.map(|size| {
            Extent::read(size, ':').ok_or_else(|| format!("SZ[{}] is not a size", excerpt(size)))
        });
        let extent = extent.transpose()?.unwrap_or(Extent { width: 15, height: 15 });
        let rule = first("RU").and_then(rule_named);
        let has_squares = first("B").is_some_and(|mv| mv.ends_with(|it: char| it.is_ascii_digit()));
        let has_komi =
            first("KM").and_then(|it| it.parse::<f64>().ok()).is_some_and(|it| it != 0.0);
        let is_reversi = match game {
            Some(game) => game == "2",
            None => self.chosen.map_or(has_squares || size == Some("8"), |it| it == "reversi"),
        };
        let is_gomoku = match (game, size) {
            _ if self.chosen == Some("gomoku") || rule.is_some() => true,
            (Some("4"), _) | (None | Some("1" | "5"), Some("15")) => true,
            (None, _) | (Some("1" | "5"), None) => !has_komi,
            _ => false,
        };
        match (is_reversi, size) {
            (true, None | Some("8")) => {
                Dialect::Reversi.draft(tokens, Draft::new(Rules::new("reversi", &[])))
            }
            (true, _) => Err("Reversi is played on SZ[8]".to_owned()),
            _ if is_gomoku => Dialect::Gomoku(extent).draft(tokens, Draft::new(extent.rules(rule))),
            _ => Err(format!(
                "GM[{}] is neither Reversi (2) nor Gomoku (4)",
                excerpt(game.unwrap_or("1"))
            )),
        }
    }
}

#[derive(Clone, Copy)]
enum Dialect {
    Reversi,
    Gomoku(Extent),
}

/// Stones by column and row from the top.
type Stones = BTreeMap<(i32, i32), Player>;

impl Dialect {
    fn draft(self, tokens: &[Token], mut draft: Draft) -> Result<Draft, String> {
        let (mut stones, mut mover) = (None, None);
        let (mut step, mut branches) = (0, Vec::new());
        // A node's comment may stand before its move.
        let mut comments: Vec<&str> = Vec::new();
        for token in tokens.iter().chain([&Token::Node]) {
            let Token::Value(key, value) = token else {
                comments.drain(..).for_each(|comment| draft.add_comment(step, comment));
                match token {
                    Token::Open => branches.push(step),
                    Token::Close => step = branches.pop().unwrap_or(step),
                    _ => {}
                }
                continue;
            };
            match (key.as_str(), value.trim()) {
                ("B" | "W", mv) => step = draft.add(step, self.read_move(mv), colour(key))?,
                ("C" | "GC", _) => comments.push(value),
                ("AB" | "AW" | "AE", points) if draft.first_mover().is_none() => {
                    self.set_up(stones.get_or_insert_default(), key, points)?;
                }
                ("AB" | "AW" | "AE", _) => step = draft.add(step, SETUP.to_owned(), None)?,
                ("PL", side) if step == 0 => mover = colour(&side.to_ascii_uppercase()),
                ("PB" | "PW", name) => draft.set_player(player_of(key), name),
                ("DT", date) => draft.set_date(date),
                ("RE", text) => draft.stated_result = result(text),
                (_, text) => {
                    TAGS.iter().filter(|it| it.0 == key).for_each(|it| draft.set_tag(it.1, text));
                }
            }
        }
        let mover = mover.or(draft.first_mover()).unwrap_or(Player::First);
        let is_black_first = mover == Player::First || matches!(self, Self::Reversi);
        if stones.is_some() || !is_black_first {
            draft.setup = Some(self.setup(&stones.unwrap_or_default(), mover));
        }
        Ok(draft)
    }

    fn extent(self) -> Extent {
        if let Self::Gomoku(extent) = self { extent } else { REVERSI }
    }

    fn read_point(self, text: &str) -> Option<(i32, i32)> {
        let letter = |byte: u8| byte.is_ascii_alphabetic().then(|| (byte | 0x20) - b'a');
        let (x, y) = match (self, text.as_bytes()) {
            (Self::Reversi, &[x, row @ b'1'..=b'8']) => (letter(x)?, row - b'1'),
            (_, &[x, y]) => (letter(x)?, letter(y)?),
            _ => return None,
        };
        let (point, extent) = ((i32::from(x), i32::from(y)), self.extent());
        (point.0 < extent.width && point.1 < extent.height).then_some(point)
    }

    fn read_move(self, text: &str) -> String {
        match (self, self.read_point(text)) {
            (Self::Reversi, Some((x, y))) => REVERSI.name(x, 7 - y),
            (Self::Gomoku(extent), Some((x, y))) => extent.name(x, y),
            _ if ["", "tt", "pa", "@@@@"].contains(&&*text.to_ascii_lowercase()) => "pass".into(),
            _ => text.to_owned(),
        }
    }

    /// Applies one value of `AB`, `AW` or `AE`: a point, or a rectangle.
    fn set_up(self, stones: &mut Stones, key: &str, text: &str) -> Result<(), String> {
        if text.is_empty() {
            return Ok(());
        }
        let (first, last) = text.split_once(':').unwrap_or((text, text));
        let corners = self.read_point(first).zip(self.read_point(last));
        let (first, last) =
            corners.ok_or_else(|| format!("{key}[{}] is not on the board", excerpt(text)))?;
        for point in (first.0..=last.0).flat_map(|x| (first.1..=last.1).map(move |y| (x, y))) {
            match colour(&key[1..]) {
                Some(player) => stones.insert(point, player),
                None => stones.remove(&point),
            };
        }
        Ok(())
    }

    fn setup(self, stones: &Stones, mover: Player) -> String {
        let Self::Gomoku(extent) = self else {
            let disc = |player: &Player| ['X', 'O'][player.index()];
            let square = |at: i32| stones.get(&(at % 8, at / 8)).map_or('-', disc);
            return format!("{} {}", (0..64).map(square).collect::<String>(), disc(&mover));
        };
        let [first, second] = Player::BOTH.map(|player| {
            let own = stones.iter().filter(|&(_, &owner)| owner == player);
            own.map(|(&(x, y), _)| extent.name(x, y)).collect::<Vec<_>>().join(",")
        });
        format!("p1={first} p2={second} turn={}", mover.number())
    }

    fn write_point(self, (x, y): (i32, i32)) -> String {
        let row = if let Self::Reversi = self { b'1' } else { b'a' };
        [b'a' + x as u8, row + y as u8].map(char::from).iter().collect()
    }

    fn write_move(self, mv: &str) -> String {
        match self {
            Self::Gomoku(extent) => self.write_point(extent.point(mv)),
            Self::Reversi if mv == "pass" => "PA".to_owned(),
            Self::Reversi => mv.to_owned(),
        }
    }
}

pub(super) fn colour(letter: &str) -> Option<Player> {
    Player::BOTH.into_iter().find(|&player| self::letter(player) == letter)
}

pub(super) fn letter(player: Player) -> &'static str {
    ["B", "W"][player.index()]
}

/// The player that `PB` or `PW` names.
pub(super) fn player_of(key: &str) -> Player {
    if key == "PB" { Player::First } else { Player::Second }
}

fn result(text: &str) -> Option<GameResult> {
    match text.to_ascii_uppercase().as_str() {
        "0" | "DRAW" => Some(GameResult::Draw),
        text => colour(text.split_once('+')?.0).map(GameResult::Win),
    }
}

fn root(record: &Record, dialect: Dialect) -> String {
    let (extent, start) = (dialect.extent(), record.start());
    let mut text = match (dialect, key(record.game(), "size").replace('x', ":")) {
        (Dialect::Reversi, _) => "FF[4]GM[2]CA[UTF-8]SZ[8]".to_owned(),
        (_, size) => format!("FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{}]", key(record.game(), "rule")),
    };
    let [black, white] = record.players.each_ref().map(Option::as_ref);
    let fields = [("PB", black), ("PW", white), ("DT", record.date.as_ref())];
    for (key, value) in fields.into_iter().chain(TAGS.map(|(key, tag)| (key, record.tags.get(tag))))
    {
        text.extend(value.map(|value| property(key, &one_line(value))));
    }
    let counts = ggf::final_counts(&record.position(record.end()));
    let margin = counts.map(|[black, white]| black.abs_diff(white).to_string());
    text.extend(record.result().map(|result| match result {
        GameResult::Win(winner) => format!("RE[{}+{}]", letter(winner), margin.unwrap_or_default()),
        GameResult::Draw => "RE[0]".to_owned(),
    }));
    let Some(mut grid) = start.grid() else { return text };
    grid.stones.sort_unstable();
    for player in Player::BOTH {
        let cells = grid.stones.iter().filter(|stone| stone.1 == player);
        let points =
            cells.map(|(cell, _)| dialect.write_point((cell.x, extent.height - 1 - cell.y)));
        let values: String = points.map(|point| format!("[{point}]")).collect();
        text.extend((!values.is_empty()).then(|| format!("A{}{values}", letter(player))));
    }
    if grid.stones.is_empty() && start.origin().is_some() {
        text += "AE[aa]";
    }
    if !grid.stones.is_empty() || start.origin().is_some() {
        text += &property("PL", letter(start.viewpoint()));
    }
    text
}

pub(crate) fn write(record: &Record) -> Result<Written, &'static str> {
    const NODES_A_LINE: usize = 12;
    let dialect = match record.game().name() {
        "reversi" => Dialect::Reversi,
        _ => Dialect::Gomoku(Extent::of(record.game())?),
    };
    let mut text = String::new();
    // A node with its mover and whether it opens a variation; `None` closes one.
    let mut waiting = vec![Some((Node::START, record.start().viewpoint().other(), true))];
    let (mut depth, mut count) = (0, 0);
    while let Some(item) = waiting.pop() {
        let Some((node, mover, opens)) = item else {
            text.push(')');
            depth -= 1;
            continue;
        };
        count += 1;
        if opens {
            text += if node == Node::START { "(" } else { "\n(" };
            waiting.push(None);
            (depth, count) = (depth + 1, 1);
        } else if count % NODES_A_LINE == 0 {
            text.push('\n');
        }
        if depth > MAX_NESTING {
            return Err("variations nested more than 10,000 deep");
        }
        text.push(';');
        text += &match record.last_move(node) {
            Some(mv) => property(letter(mover), &dialect.write_move(mv)),
            None => root(record, dialect),
        };
        text.extend(
            Some(record.comment(node)).filter(|it| !it.is_empty()).map(|it| property("C", it)),
        );
        // With passes written out, turns alternate in both games.
        let children = record.children(node);
        waiting
            .extend(children.iter().rev().map(|&it| Some((it, mover.other(), children.len() > 1))));
    }
    let is_held = |tag: &String| TAGS.iter().any(|it| it.1 == tag);
    Ok(Written::without(record, text + "\n", &[]).lacking("tags", !record.tags.keys().all(is_held)))
}
