//! PGN as Reversi sites and Edax write it.

use plyforge_game::{GameResult, Player};

use crate::date;
use crate::raw::RawRecord;
use crate::syntax::fields::{final_counts, one_line, write_points};
use crate::syntax::movetext;
use crate::syntax::points::BoardSize;
use crate::syntax::tag_pairs::{COMMON_TAGS, PgnGame, REPEATED, all_tags, is_free_name, keep_tag};
use crate::tree::{MOVER, Node, Record};
use crate::written::{WritableTree, Written};

const RATINGS: [(&str, &str); 2] = [("BlackElo", "rating1"), ("WhiteElo", "rating2")];
/// The tag that holds `1-0` or `0-1` where that names no winner.
const RESULT_TEXT: &str = "result_text";
/// Longer than any position's.
const MAX_FEN_BYTES: usize = 200;

pub(crate) fn read(game: &PgnGame) -> Result<RawRecord, String> {
    let mut raw = RawRecord::of("reversi");
    for (name, value) in game.tags.iter() {
        match (name.to_ascii_lowercase().as_str(), unescape(value).trim()) {
            ("black", name) => raw.set_player(Player::First, name),
            ("white", name) => raw.set_player(Player::Second, name),
            ("blackelo", rating) => raw.set_tag("rating1", rating),
            ("whiteelo", rating) => raw.set_tag("rating2", rating),
            ("date", date) => raw.set_date(date),
            ("fen", fen) if fen.len() > MAX_FEN_BYTES => {
                return Err("its FEN is too long".to_owned());
            }
            ("fen", fen) => raw.setup = Some(read_fen(fen)),
            ("result", _) => {}
            ("winner", "Black" | "White") => {}
            ("game" | "gametype" | "winner", value) if is_plain(value) => {
                raw.keep(0, &format!("pgn.tag.{name}"), value);
            }
            (_, value) => keep_tag(&mut raw, name, value),
        }
    }
    let is_edax = game.tag("Site").is_some_and(|it| it.eq_ignore_ascii_case("edax"));
    let result = game.tag("Result").unwrap_or("");
    raw.stated_result = match (game.tag("Winner"), result) {
        (Some("Black"), _) => Some(GameResult::Win(Player::First)),
        (Some("White"), _) => Some(GameResult::Win(Player::Second)),
        (_, "1/2-1/2") => Some(GameResult::Draw),
        // Writers do not agree on which colour comes first.
        (_, "1-0" | "0-1") if !is_edax => {
            raw.set_tag(RESULT_TEXT, result);
            None
        }
        _ => read_score(result),
    };
    if read_score(result).is_some() && !matches!(result, "1-0" | "0-1") {
        raw.keep_unless_derived("pgn.Result", result, standard_result);
    }
    movetext::read(&game.movetext, &mut raw, |mv, _, _| {
        let is_pass = ["--", "pa", "ps", "pass"].iter().any(|it| it.eq_ignore_ascii_case(mv));
        Some(if is_pass { "pass" } else { mv }.to_owned())
    })?;
    Ok(raw)
}

/// Whether the value of a tag such as `Game` can be kept without making the game another.
fn is_plain(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    !value.contains(',')
        && !["pente", "keryo", "gomoku", "black", "white"].iter().any(|it| lower.contains(it))
}

fn unescape(value: &str) -> String {
    let (mut rest, mut text) = (value.chars().peekable(), String::new());
    while let Some(character) = rest.next() {
        let escaped = rest.next_if(|&next| character == '\\' && matches!(next, '\\' | '"'));
        text.push(escaped.unwrap_or(character));
    }
    text
}

/// The discs of Black and of White: `47-17`.
fn read_score(text: &str) -> Option<GameResult> {
    let (black, white) = text.split_once('-')?;
    let counts = [black, white].map(|it| it.parse().ok().filter(|_| !it.starts_with('+')));
    Some([counts[0]?, counts[1]?]).filter(|&it| it != [0, 0]).map(GameResult::by_majority)
}

fn standard_result(record: &Record) -> String {
    match final_counts(&record.position(record.end())) {
        Some([black, white]) => format!("{black}-{white}"),
        None => record.stated_result.map_or("*", write_points).to_owned(),
    }
}

/// Edax's FEN has row 8 first, `p` for Black, and digits for runs of empty squares.
fn read_fen(fen: &str) -> String {
    let (rows, mover) = fen.split_once(' ').unwrap_or((fen, "b"));
    let square = |letter: char| match letter {
        'p' => "X".to_owned(),
        'P' => "O".to_owned(),
        _ => letter.to_digit(10).map_or("?".to_owned(), |run| "-".repeat(run as usize)),
    };
    let board: String = rows.rsplit('/').flat_map(str::chars).map(square).collect();
    format!("{board} {}", if mover.trim_start().starts_with('w') { 'O' } else { 'X' })
}

fn write_fen(setup: &str) -> String {
    let rows: Vec<&str> = (0..8).rev().map(|row| &setup[8 * row..][..8]).collect();
    let board = rows.join("/").replace('X', "p").replace('O', "P");
    let board = (1..=8).rev().fold(board, |it, run| it.replace(&"-".repeat(run), &run.to_string()));
    format!("{board} {}", if setup.ends_with('X') { 'b' } else { 'w' })
}

/// The name of the reserved tag that a property holds, if it can be written.
fn reserved_tag<'a>(name: &'a str, value: &str) -> Option<&'a str> {
    let is_listed =
        |name: &&str| ["game", "gametype", "winner"].contains(&&*name.to_ascii_lowercase());
    name.strip_prefix("pgn.tag.").filter(|it| is_listed(it) && is_plain(value))
}

pub(crate) fn write(record: &Record) -> Result<Written, &'static str> {
    let score = record
        .root_property("pgn.Result")
        .filter(|it| read_score(it).is_some() && read_score(it) == record.result());
    let unsettled = record.tags.get(RESULT_TEXT).map(String::as_str);
    let unsettled =
        unsettled.filter(|it| matches!(*it, "1-0" | "0-1") && record.result().is_none());
    let result = score.or(unsettled).map_or_else(|| standard_result(record), str::to_owned);
    let mut text = String::new();
    let mut put = |name: &str, value: &str| {
        let value = one_line(value).replace('\\', "\\\\").replace('"', "\\\"");
        text += &format!("[{name} \"{value}\"]\n");
    };
    let events = all_tags(record).filter(|it| it.0 == "event").map(|it| it.1);
    events
        .chain((!record.tags.contains_key("event")).then_some("?"))
        .for_each(|it| put("Event", it));
    let dotted = |date: &String| date::dotted(date).unwrap_or_else(|| date.clone());
    put("Date", &record.date.as_ref().map_or("????.??.??".to_owned(), dotted));
    put("Black", record.players[0].as_deref().unwrap_or("?"));
    put("White", record.players[1].as_deref().unwrap_or("?"));
    put("Result", &result);
    if let (Some(GameResult::Win(winner)), "1-0" | "0-1") = (record.result(), &*result) {
        put("Winner", record.game().side(winner));
    }
    record.start().origin().into_iter().for_each(|setup| put("FEN", &write_fen(&setup)));
    for (name, value) in record.properties(Node::START).iter() {
        reserved_tag(name, value).into_iter().for_each(|name| put(name, value));
    }
    let mut is_tag_lost = false;
    let is_written = |tag: &str| tag == "event" || tag == RESULT_TEXT && unsettled.is_some();
    for (tag, value) in all_tags(record).filter(|it| !is_written(it.0)) {
        let name = COMMON_TAGS.iter().chain(&RATINGS).find(|it| it.1 == tag).map_or(tag, |it| it.0);
        if is_free_name(name) { put(name, value) } else { is_tag_lost = true }
    }
    // A move here has no colour, and is one word.
    let tree = WritableTree::new(record, |node| {
        let mv = record.text(node);
        let is_square =
            BoardSize::square(9).point(&mv.to_ascii_lowercase()).is_some() && mv.len() == 2;
        (is_square || mv == "pass") && record.properties(node).get(MOVER).is_none()
    });
    let text = format!("{text}\n{}\n", movetext::write(record, &tree)?.finish(&result));
    let holds = |node, name: &str, value: &str| {
        let is_tag = name.starts_with(REPEATED) || reserved_tag(name, value).is_some();
        is_tag || name == "pgn.Result" || movetext::holds(node, name, value)
    };
    let has_braces = record.all_nodes().any(|node| record.comment(node).contains(['{', '}']));
    let written = tree.report(Written::new(record, text, &[], holds));
    Ok(written.lacking("tags", is_tag_lost).lacking("braces in comments", has_braces))
}
