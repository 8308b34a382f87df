//! The Smart Game Format, for Reversi (`GM[2]`) and Gomoku (`GM[4]`).

use std::collections::BTreeMap;

use plyforge_game::text::excerpt;
use plyforge_game::{GameResult, Player};

use crate::limits::{MAX_NESTING, TOO_DEEP};
use crate::properties::Properties;
use crate::raw::RawRecord;
use crate::syntax::brackets::{
    BracketToken, colour, date_field, first_values, is_key, letter, player_of, property,
    standard_date, tokens,
};
use crate::syntax::fields::{final_counts, key, one_line, read_points};
use crate::syntax::points::{BoardSize, letters, rule_named};
use crate::tree::{MOVER, Node, Record, SETUP};
use crate::written::{OVER_NESTING_LIMIT, WritableTree, Written};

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
/// The properties that are written from the record itself, besides those of the tags.
const OWN_KEYS: [&str; 14] =
    ["FF", "GM", "CA", "SZ", "RU", "PB", "PW", "DT", "RE", "GC", "C", "B", "W", PASS];
/// Our own property for a pass in Reversi that cannot be left out, such as one with a comment.
/// Edax and Quarry refuse every spelling of a pass as a move, but skip a property that is new to them.
const PASS: &str = "PA";
/// The property that stands where a node without a move began.
const NODE: &str = "sgf.node";
const REVERSI: BoardSize = BoardSize::square(8);

#[derive(Clone, Copy)]
enum SgfGame {
    Reversi,
    Gomoku(BoardSize),
}

/// Stones by column and row from the top.
type Stones = BTreeMap<(i32, i32), Player>;

/// `chosen` is the game that the user names. Real files of Gomoku often say that they are Go.
pub(crate) fn read(text: &str, chosen: Option<&str>) -> Result<RawRecord, String> {
    let firsts = first_values(text, ["GM", "SZ", "RU", "B", "KM"]);
    let [game, size, rule_name, first_move, komi] = firsts.each_ref().map(Option::as_deref);
    let board = size.map(|size| {
        BoardSize::read(size, ':').ok_or_else(|| format!("SZ[{}] is not a size", excerpt(size)))
    });
    let board = board.transpose()?.unwrap_or(BoardSize::square(15));
    let rule = rule_name.and_then(rule_named);
    let has_squares = first_move.is_some_and(|mv| mv.ends_with(|it: char| it.is_ascii_digit()));
    let has_komi = komi.and_then(|it| it.parse::<f64>().ok()).is_some_and(|it| it != 0.0);
    let is_reversi = match game {
        Some(game) => game == "2",
        None => chosen.map_or(has_squares || size == Some("8"), |it| it == "reversi"),
    };
    let is_gomoku = match (game, size) {
        _ if chosen == Some("gomoku") || rule.is_some() => true,
        (Some("4"), _) | (None | Some("1" | "5"), Some("15")) => true,
        (None, _) | (Some("1" | "5"), None) => !has_komi,
        _ => false,
    };
    match (is_reversi, size) {
        (true, None | Some("8")) => SgfGame::Reversi.read_nodes(text, RawRecord::of("reversi")),
        (true, _) => Err("Reversi is played on SZ[8]".to_owned()),
        _ if is_gomoku => {
            SgfGame::Gomoku(board).read_nodes(text, RawRecord::new(board.rules(rule)))
        }
        _ => Err(format!(
            "GM[{}] is neither Reversi (2) nor Gomoku (4)",
            excerpt(game.unwrap_or("1"))
        )),
    }
}

/// What has been read of one of the file's nodes, in which the move may come last.
#[derive(Default)]
struct OpenNode {
    comment: String,
    properties: Properties,
    has_move: bool,
}

impl OpenNode {
    /// Gives all to the node of the last move.
    fn close(&mut self, raw: &mut RawRecord, node: usize) {
        let Self { comment, properties, has_move } = std::mem::take(self);
        raw.add_comment(node, &comment);
        if !has_move && !properties.is_empty() && !raw.nodes[node].properties.is_empty() {
            raw.keep(node, NODE, "");
        }
        raw.nodes[node].properties.append(properties);
    }
}

/// Reads a property of the game as a whole, and says whether it is one.
fn read_game_info(raw: &mut RawRecord, key: &str, text: &str) -> bool {
    match key {
        "FF" | "GM" | "CA" | "SZ" => {}
        "PB" | "PW" => raw.set_player(player_of(key), text),
        "RU" => raw.keep_unless_derived("sgf.RU", text, |it| self::key(it.game(), "rule").into()),
        "DT" => {
            raw.set_date(text);
            raw.keep_unless_derived("sgf.DT", text, standard_date);
        }
        "RE" => {
            raw.stated_result = read_result(text);
            raw.keep_unless_derived("sgf.RE", text, standard_result);
        }
        _ => return TAGS.iter().find(|it| it.0 == key).map(|it| raw.set_tag(it.1, text)).is_some(),
    }
    true
}

impl SgfGame {
    fn read_nodes(self, text: &str, mut raw: RawRecord) -> Result<RawRecord, String> {
        let (mut stones, mut mover) = (None, None);
        let (mut node, mut branches, mut open) = (0, Vec::new(), OpenNode::default());
        let mut nodes_begun = 0;
        for token in tokens(text).chain([BracketToken::Node]) {
            let BracketToken::Value(key, value) = token else {
                open.close(&mut raw, node);
                match token {
                    BracketToken::Open if branches.len() + 1 >= MAX_NESTING => {
                        return Err(TOO_DEEP.to_owned());
                    }
                    BracketToken::Open => branches.push(node),
                    BracketToken::Close => node = branches.pop().unwrap_or(node),
                    _ => nodes_begun += 1,
                }
                continue;
            };
            match (key.as_str(), value.trim()) {
                ("B" | "W" | PASS, mv) if key != PASS || mv.is_empty() => {
                    // Edax puts the first move in the root, after what it says of the game.
                    if nodes_begun == 1 {
                        raw.nodes[node].properties.append(std::mem::take(&mut open.properties));
                    }
                    (node, open.has_move) =
                        (raw.add(node, self.read_move(mv), colour(&key))?, true);
                }
                ("C" | "GC", _) => {
                    crate::tree::add_paragraph(&mut open.comment, &value);
                    if key == "GC" {
                        open.properties.push("sgf.GC", &value);
                    }
                }
                ("AB" | "AW" | "AE", points) if raw.last() == 0 => {
                    self.set_up(stones.get_or_insert_default(), &key, points)?;
                }
                ("PL", side) if raw.last() == 0 => mover = colour(&side.to_ascii_uppercase()),
                (_, text) if read_game_info(&mut raw, &key, text) => {}
                _ => {
                    let is_in_setup = open.has_move && raw.nodes[node].mv == SETUP;
                    if is_setup_key(&key) && !is_in_setup {
                        if open.has_move {
                            open.close(&mut raw, node);
                        }
                        (node, open.has_move) = (raw.add(node, SETUP.to_owned(), None)?, true);
                    }
                    open.properties.push(&format!("sgf.{key}"), &value);
                }
            }
        }
        let mover = mover.or(raw.first_mover()).unwrap_or(Player::First);
        let is_black_first = mover == Player::First || matches!(self, Self::Reversi);
        if stones.is_some() || !is_black_first {
            raw.setup = Some(self.setup(&stones.unwrap_or_default(), mover));
        }
        Ok(raw)
    }

    fn board(self) -> BoardSize {
        if let Self::Gomoku(board) = self { board } else { REVERSI }
    }

    fn read_point(self, text: &str) -> Option<(i32, i32)> {
        match (self, text.as_bytes()) {
            (Self::Reversi, &[_, b'1'..=b'8']) => {
                REVERSI.point(&text.to_ascii_lowercase()).map(|(x, y)| (x, 7 - y))
            }
            _ => self.board().read_letters(text),
        }
    }

    fn read_move(self, text: &str) -> String {
        match (self, self.read_point(text)) {
            (Self::Reversi, Some((x, y))) => REVERSI.name(x, 7 - y),
            (Self::Gomoku(board), Some((x, y))) => board.name(x, y),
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
        let Self::Gomoku(board) = self else {
            let disc = |player: &Player| ['X', 'O'][player.index()];
            let square = |at: i32| stones.get(&(at % 8, at / 8)).map_or('-', disc);
            return format!("{} {}", (0..64).map(square).collect::<String>(), disc(&mover));
        };
        let [first, second] = Player::BOTH.map(|player| {
            let own = stones.iter().filter(|&(_, &owner)| owner == player);
            own.map(|(&(x, y), _)| board.name(x, y)).collect::<Vec<_>>().join(",")
        });
        format!("p1={first} p2={second} turn={}", mover.number())
    }

    fn write_point(self, (x, y): (i32, i32)) -> String {
        if let Self::Reversi = self { REVERSI.name(x, 7 - y) } else { letters((x, y)) }
    }

    fn write_move(self, mv: &str, mover: Player) -> String {
        match (self, mv) {
            (_, SETUP) => String::new(),
            (Self::Reversi, "pass") => property(PASS, ""),
            (Self::Gomoku(_), "pass") => property(letter(mover), ""),
            (Self::Gomoku(board), _) => {
                property(letter(mover), &board.point(mv).map_or(mv.to_owned(), letters))
            }
            (Self::Reversi, _) => property(letter(mover), mv),
        }
    }
}

fn is_setup_key(key: &str) -> bool {
    matches!(key, "AB" | "AW" | "AE")
}

/// PlayStrategy writes results as in chess, with Black first.
fn read_result(text: &str) -> Option<GameResult> {
    match text.to_ascii_uppercase().as_str() {
        "0" | "DRAW" => Some(GameResult::Draw),
        text => read_points(text).or_else(|| colour(text.split_once('+')?.0).map(GameResult::Win)),
    }
}

fn standard_result(record: &Record) -> String {
    let counts = final_counts(&record.position(record.end()));
    let margin = counts.map(|[black, white]| black.abs_diff(white).to_string());
    match record.result() {
        Some(GameResult::Win(winner)) => {
            format!("{}+{}", letter(winner), margin.unwrap_or_default())
        }
        Some(GameResult::Draw) => "0".to_owned(),
        None => String::new(),
    }
}

/// The file's own name for the rule, if that still reads as the rule.
fn kept_rule(record: &Record) -> Option<&str> {
    let rule = key(record.game(), "rule");
    let is_right = |name: &&str| rule.is_empty() || rule_named(name).unwrap_or("freestyle") == rule;
    record.root_property("sgf.RU").filter(is_right)
}

/// The root's comment, cut into that on the game as a whole and that on the starting position.
fn root_comments(record: &Record) -> [&str; 2] {
    let whole = record.comment(Node::START);
    let cut = record.root_property("sgf.GC").and_then(|game| {
        let after = whole
            .strip_prefix(game)
            .and_then(|it| it.strip_prefix('\n').or(it.is_empty().then_some("")));
        Some([game, after.or_else(|| whole.strip_suffix(game)?.strip_suffix('\n'))?])
    });
    cut.unwrap_or(["", whole])
}

fn root(record: &Record, game: SgfGame) -> String {
    let (board, start) = (game.board(), record.start());
    let mut text = match game {
        SgfGame::Reversi => "FF[4]GM[2]CA[UTF-8]SZ[8]".to_owned(),
        _ => format!("FF[4]GM[4]CA[UTF-8]SZ[{}]", key(record.game(), "size").replace('x', ":")),
    };
    let [black, white] = record.players.each_ref().map(Option::as_deref);
    let rule = kept_rule(record).or(Some(key(record.game(), "rule")));
    let standard = standard_result(record);
    let result = record.root_property("sgf.RE").filter(|it| read_result(it) == record.result());
    let fields =
        [("RU", rule), ("PB", black), ("PW", white), ("DT", date_field(record, "sgf.DT").0)];
    let tags = TAGS.map(|(key, tag)| (key, record.tags.get(tag).map(String::as_str)));
    for (key, value) in fields.into_iter().chain(tags).chain([("RE", result.or(Some(&standard)))]) {
        text.extend(value.filter(|it| !it.is_empty()).map(|value| property(key, &one_line(value))));
    }
    let Some(mut grid) = start.grid() else { return text };
    grid.stones.sort_unstable();
    for player in Player::BOTH {
        let cells = grid.stones.iter().filter(|stone| stone.1 == player);
        let points = cells.map(|(cell, _)| game.write_point((cell.x, board.height - 1 - cell.y)));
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

/// The key under which a kept property is written at a node, if it can be.
fn kept_key<'a>(record: &Record, node: Node, name: &'a str) -> Option<&'a str> {
    name.strip_prefix("sgf.").filter(|&key| match key {
        "PL" => node != Node::START,
        _ if is_setup_key(key) => record.text(node) == SETUP,
        _ => is_key(key) && !OWN_KEYS.contains(&key) && TAGS.iter().all(|it| it.0 != key),
    })
}

/// Adds a node's comment and the properties that it kept.
fn write_notes(record: &Record, node: Node, text: &mut String) {
    let comments =
        if node == Node::START { root_comments(record) } else { ["", record.comment(node)] };
    for (key, comment) in ["GC", "C"].into_iter().zip(comments).filter(|it| !it.1.is_empty()) {
        *text += &property(key, comment);
    }
    let mut previous = "";
    for (name, value) in record.properties(node).iter() {
        if name == NODE {
            text.push(';');
            previous = "";
        } else if let Some(key) = kept_key(record, node, name) {
            *text += &property(if key == previous { "" } else { key }, value);
            previous = key;
        }
    }
}

pub(crate) fn write(record: &Record) -> Result<Written, &'static str> {
    const NODES_A_LINE: usize = 12;
    let game = match record.game().name() {
        "reversi" => SgfGame::Reversi,
        _ => SgfGame::Gomoku(BoardSize::of(record.game())?),
    };
    let (tree, mut text) = (WritableTree::new(record, |_| true), String::new());
    // A node with its mover and whether it opens a variation; `None` closes one.
    let mut stack = vec![Some((Node::START, record.start().viewpoint().other(), true))];
    let (mut depth, mut count) = (0, 0);
    while let Some(item) = stack.pop() {
        let Some((node, mover, opens)) = item else {
            text.push(')');
            depth -= 1;
            continue;
        };
        let stated = record.properties(node).get(MOVER).filter(|_| record.is_illegal(node));
        let mover = stated.map_or(mover, |it| Player::BOTH[usize::from(it == "2")]);
        let branches = tree.branches(node);
        // With passes counted, turns alternate in both games.
        stack.extend(opens.then_some(None));
        stack
            .extend(branches.iter().rev().map(|&it| Some((it, mover.other(), branches.len() > 1))));
        let is_implied = record.text(node) == "pass"
            && !opens
            && record.comment(node).is_empty()
            && kept_keys(record, node) == 0
            && !branches.is_empty()
            && !branches.iter().any(|&it| record.is_illegal(it));
        if is_implied {
            continue;
        }
        count += 1;
        if opens {
            text += if node == Node::START { "(" } else { "\n(" };
            (depth, count) = (depth + 1, 1);
        } else if count % NODES_A_LINE == 0 {
            text.push('\n');
        }
        if depth > MAX_NESTING {
            return Err(OVER_NESTING_LIMIT);
        }
        text.push(';');
        text += &record
            .last_move(node)
            .map_or_else(|| root(record, game), |mv| game.write_move(mv, mover));
        write_notes(record, node, &mut text);
    }
    let holds = |node, name: &str, _: &str| match name {
        "sgf.RU" => kept_rule(record).is_some(),
        _ => name == "sgf.RE" || kept_key(record, node, name).is_some(),
    };
    let has_time = date_field(record, "sgf.DT").1;
    let is_held = |tag: &String| TAGS.iter().any(|it| it.1 == tag) || has_time && tag == "time";
    let written = Written::new(record, text + "\n", &[], holds);
    Ok(tree.report(written).lacking("tags", !record.tags.keys().all(is_held)))
}

fn kept_keys(record: &Record, node: Node) -> usize {
    record.properties(node).iter().filter_map(|it| kept_key(record, node, it.0)).count()
}
