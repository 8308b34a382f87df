//! The Generic Game Format of the Reversi servers.

use plyforge_game::text::excerpt;
use plyforge_game::{GameResult, Player};

use crate::raw::RawRecord;
use crate::syntax::brackets::{
    BracketToken, colour, date_field, first_values, is_key, letter, player_of, property,
    standard_date, tokens,
};
use crate::syntax::fields::{REVERSI_SQUARES, final_counts, one_line};
use crate::tree::{Node, Record};
use crate::written::{RecordPart, Written};

const TAGS: [(&str, &str); 4] =
    [("PC", "site"), ("RB", "rating1"), ("RW", "rating2"), ("TI", "time_control")];
/// The properties that are written from the record itself, besides those of the tags.
const OWN_KEYS: [&str; 10] = ["GM", "CA", "DT", "PB", "PW", "TY", "RE", "BO", "B", "W"];
/// What follows a move, each after a `/`.
const MOVE_FIELDS: [&str; 2] = ["ggf.eval", "ggf.time"];
const KOMI_WINNER: &str = "winner_with_komi";

pub(crate) fn is_game(text: &str) -> bool {
    let [game, board] = first_values(text, ["GM", "BO"]);
    game.map_or(board.is_some(), |it| it.eq_ignore_ascii_case("othello"))
}

pub(crate) fn read(text: &str) -> Result<RawRecord, String> {
    let mut raw = RawRecord::of("reversi");
    let mut has_komi = false;
    for token in tokens(text) {
        let BracketToken::Value(key, value) = token else { continue };
        let value = value.trim();
        match key.as_str() {
            "B" | "W" => {
                let mut fields = value.splitn(3, '/').map(str::trim);
                let mv = fields.next().unwrap_or(value);
                let is_pass = mv.eq_ignore_ascii_case("pa") || mv.eq_ignore_ascii_case("pass");
                let node = raw.push(if is_pass { "pass" } else { mv }.to_owned(), colour(&key))?;
                let given = MOVE_FIELDS.into_iter().zip(fields).filter(|it| !it.1.is_empty());
                given.for_each(|(name, text)| raw.keep(node, name, text));
            }
            "GM" | "CA" => {}
            "PB" | "PW" => raw.set_player(player_of(&key), value),
            "DT" => {
                raw.set_date(value);
                raw.keep_unless_derived("ggf.DT", value, standard_date);
            }
            "BO" => raw.setup = Some(read_board(value)?),
            "RE" => {
                raw.stated_result = read_result(value);
                raw.keep_unless_derived("ggf.RE", value, standard_result);
            }
            "TY" if value.contains('a') => {
                return Err("the fewest discs win in it, which is another game".to_owned());
            }
            "TY" => {
                has_komi = value.contains('k');
                raw.keep_unless_derived("ggf.TY", value, |_| "8".to_owned());
            }
            _ => match TAGS.iter().find(|it| it.0 == key) {
                Some((_, tag)) => raw.set_tag(tag, value),
                None => raw.keep(raw.last(), &format!("ggf.{key}"), value),
            },
        }
    }
    // Komi is bid, and the result that it gives is not the board's.
    if has_komi && let Some(result) = raw.stated_result.take() {
        let winner = if let GameResult::Win(player) = result { letter(player) } else { "draw" };
        raw.set_tag(KOMI_WINNER, winner);
    }
    Ok(raw)
}

fn read_board(text: &str) -> Result<String, String> {
    let squares = text.trim_start_matches(|it: char| it.is_ascii_digit());
    match &text[..text.len() - squares.len()] {
        "8" => Ok(squares.split_whitespace().collect::<String>().replace('*', "X")),
        size => Err(format!("its board has size `{}`; Reversi is played on 8", excerpt(size))),
    }
}

fn read_result(text: &str) -> Option<GameResult> {
    let margin: f64 = text.split(':').next()?.parse().ok()?;
    // Edax marks an unfinished game with -127.
    (margin.abs() <= REVERSI_SQUARES.into())
        .then(|| GameResult::by_majority([margin > 0.0, margin < 0.0].map(u32::from)))
}

fn standard_result(record: &Record) -> String {
    match (final_counts(&record.position(record.end())), record.stated_result) {
        (Some([black, white]), _) => format!("{:+.3}", f64::from(black) - f64::from(white)),
        (None, Some(GameResult::Win(Player::First))) => "+64.000:r".to_owned(),
        (None, Some(GameResult::Win(Player::Second))) => "-64.000:r".to_owned(),
        (None, Some(GameResult::Draw)) => "+0.000".to_owned(),
        (None, None) => "?".to_owned(),
    }
}

/// `KEY[text]`. NBoard and Edax know no escapes, and end a value at its first `]`.
fn field(key: &str, text: &str) -> String {
    match text.contains(']') {
        true => property(key, &one_line(text).replace('[', "(").replace(']', ")")),
        false => property(key, &one_line(text)),
    }
}

fn kept_key(name: &str) -> Option<&str> {
    let is_free = |key: &&str| !OWN_KEYS.contains(key) && TAGS.iter().all(|it| it.0 != *key);
    name.strip_prefix("ggf.").filter(|key| is_key(key) && is_free(key))
}

fn kept_fields(record: &Record, node: Node) -> impl Iterator<Item = String> {
    record.properties(node).iter().filter_map(|(name, value)| Some(field(kept_key(name)?, value)))
}

pub(crate) fn write(record: &Record) -> Written {
    let (date, has_time) = date_field(record, "ggf.DT");
    // NBoard refuses a rating that is no number.
    let tags = TAGS.map(|(key, tag)| {
        let is_fit =
            |it: &&str| !key.starts_with('R') || it.starts_with(|it: char| it.is_ascii_digit());
        (key, record.tags.get(tag).map(String::as_str).filter(is_fit))
    });
    let [black, white] = record.players.each_ref().map(Option::as_deref);
    let kind = record.root_property("ggf.TY").filter(|it| !it.contains('a'));
    let has_komi = kind.is_some_and(|it| it.contains('k')) && record.tags.contains_key(KOMI_WINNER);
    let kept =
        record.root_property("ggf.RE").filter(|it| has_komi || read_result(it) == record.result());
    // NBoard also refuses `:s`, which marks an agreed score.
    let result = kept.map_or_else(|| standard_result(record), |it| it.replace(":s", ""));
    let fields = [
        ("DT", date),
        ("PB", black),
        ("PW", white),
        ("TY", kind.or(Some("8"))),
        ("RE", Some(&result)),
    ];
    let fields = || tags.into_iter().chain(fields).filter_map(|(key, value)| Some((key, value?)));
    let mut text = "(;GM[Othello]".to_owned();
    text.extend(fields().map(|(key, value)| field(key, value)));
    let start = record.start().setup().replace('X', "*");
    let rows: Vec<&str> = (0..8).map(|row| &start[8 * row..][..8]).collect();
    text += &format!("BO[8 {}{}]", rows.join(" "), &start[64..]);
    text.extend(kept_fields(record, Node::START));
    for ((player, mv), node) in record.replay().0.into_iter().zip(record.main_line()) {
        let [eval, time] = MOVE_FIELDS.map(|name| record.properties(node).get(name).unwrap_or(""));
        let value = format!("{}/{eval}/{time}", if mv == "pass" { "PA" } else { mv });
        text += &field(letter(player), value.trim_end_matches('/'));
        text.extend(kept_fields(record, node));
    }
    let holds = |_, name: &str, value: &str| match name {
        "ggf.RE" => !value.contains(":s"),
        _ => name == "ggf.TY" || MOVE_FIELDS.contains(&name) || kept_key(name).is_some(),
    };
    let held_tags =
        tags.iter().flat_map(|it| it.1).count() + usize::from(has_time) + usize::from(has_komi);
    Written::new(record, text + ";)\n", &[RecordPart::Variations, RecordPart::Comments], holds)
        .lacking("tags", held_tags < record.tags.len())
        .lacking("square brackets in text", fields().any(|it| it.1.contains(']')))
}
