//! The PGN of pente.org, which has its own tags and escapes nothing.

use plyforge_game::text::excerpt;

use super::looks::without_number;
use super::pgn::{TAGS, Tags, find, keep_tag, numbered};
use super::{key, one_line, wrap};
use crate::draft::{Draft, Rules};
use crate::write::Part;
use crate::{Record, Written, date};
use plyforge_game::{GameResult, Player};
use plyforge_registry::Game;

fn variant(tags: &Tags) -> Option<&str> {
    find(tags, "Game").or(find(tags, "GameType"))
}

/// Without its tags, a game of Pente is known by its first move, which no Reversi board has.
pub(super) fn is_pente(tags: &Tags, moves: &str) -> bool {
    let first = moves.split_whitespace().map(without_number).find(|word| !word.is_empty());
    let named = variant(tags).unwrap_or("").to_ascii_lowercase();
    named.contains("pente")
        || named.contains("keryo")
        || find(tags, "Player 1 Name").is_some()
        || first.is_some_and(|mv| mv.eq_ignore_ascii_case("K10"))
}

pub(super) fn draft(tags: &Tags) -> Result<Draft, String> {
    // No tag says whether the tournament rule was on.
    const OPENINGS: [&str; 3] = ["opening=tournament", "opening=centre", "opening=free"];
    let name = variant(tags).unwrap_or("Pente");
    let mut draft = Draft::new(match name.to_ascii_lowercase().trim_start_matches("speed ") {
        "pente" => Rules::new("pente", &OPENINGS),
        "keryo-pente" => Rules::new("pente:variant=keryo", &OPENINGS),
        "g-pente" => Rules::new("pente:opening=g", &[]),
        "d-pente" | "swap2-pente" => Rules::new("pente:opening=free", &[]),
        "dk-pente" | "swap2-keryo" => Rules::new("pente:variant=keryo,opening=free", &[]),
        _ => return Err(format!("it is {}, whose rules are not played here", excerpt(name))),
    });
    for (name, value) in tags {
        match (name.to_ascii_lowercase().as_str(), value.trim()) {
            ("player 1 name" | "white", name) => draft.set_player(Player::First, name),
            ("player 2 name" | "black", name) => draft.set_player(Player::Second, name),
            ("player 1 rating" | "whiterating", rating) => draft.set_tag("rating1", rating),
            ("player 2 rating" | "blackrating", rating) => draft.set_tag("rating2", rating),
            ("date", date) => draft.set_date(date),
            ("result", "1-0") => draft.stated_result = Some(GameResult::Win(Player::First)),
            ("result", "0-1") => draft.stated_result = Some(GameResult::Win(Player::Second)),
            ("result", "1/2-1/2" | "0-0") => draft.stated_result = Some(GameResult::Draw),
            ("result" | "game" | "gametype", _) => {}
            (_, value) => keep_tag(&mut draft, name, value),
        }
    }
    Ok(draft)
}

/// A value has no escapes, so it must not seem to end early.
fn fit(value: &str) -> String {
    one_line(value).replace("\"]", "\" ]")
}

/// Such a game is read as one under that rule.
fn keeps_tournament_rule(record: &Record) -> bool {
    let opening: Vec<&str> = record.moves().into_iter().take(3).collect();
    "pente".parse::<Game>().is_ok_and(|game| game.position(&opening.join(" ")).is_ok())
}

pub(crate) fn write(record: &Record) -> Result<Written, &'static str> {
    if record.start().origin().is_some() {
        return Err("a game of Pente that starts from a setup");
    }
    let (is_keryo, opening) =
        (key(record.game(), "variant") == "keryo", key(record.game(), "opening"));
    let name = match (is_keryo, opening) {
        (false, "g") => "G-Pente",
        (false, "free") => "D-Pente",
        (true, "free") => "DK-Pente",
        (false, _) => "Pente",
        (true, _) => "Keryo-Pente",
    };
    let result = match record.result() {
        Some(GameResult::Win(winner)) => ["1-0", "0-1"][winner.index()],
        Some(GameResult::Draw) => "1/2-1/2",
        None => "?",
    };
    let date = record.date.as_deref().and_then(date::parts).filter(|parts| parts[2] != "??");
    let date = date.map(|[year, month, day]| format!("{month}/{day}/{year}"));
    let mut held = 0;
    let mut tag = |name: &str, default: Option<&'static str>| {
        let value = record.tags.get(TAGS.iter().find(|it| it.0 == name).map_or(name, |it| it.1));
        held += usize::from(value.is_some());
        value.map(String::as_str).or(default)
    };
    let tags = [
        ("Game", Some(name)),
        ("Site", tag("Site", Some("-"))),
        ("Event", tag("Event", Some("-"))),
        ("Round", tag("Round", Some("-"))),
        ("Section", tag("Section", Some("-"))),
        ("Date", date.as_deref()),
        ("Time", tag("Time", None)),
        ("TimeControl", tag("TimeControl", Some("-"))),
        ("Rated", tag("Rated", None)),
        ("Player 1 Name", record.players[0].as_deref().or(Some("?"))),
        ("Player 2 Name", record.players[1].as_deref().or(Some("?"))),
        ("Player 1 Rating", tag("rating1", Some("?"))),
        ("Player 2 Rating", tag("rating2", Some("?"))),
        ("Player 1 Type", tag("Player 1 Type", Some("?"))),
        ("Player 2 Type", tag("Player 2 Type", Some("?"))),
        ("Result", Some(result)),
    ];
    let lines =
        tags.into_iter().filter_map(|(name, it)| Some(format!("[{name} \"{}\"]\r\n", fit(it?))));
    let moves = wrap(numbered(record, |_| None).chain([result.to_owned()]), "\r\n");
    let text = format!("{}\r\n{moves}\r\n", lines.collect::<String>());
    Ok(Written::without(record, text, &[Part::Variations, Part::Comments])
        .lacking("dates", record.date.is_some() && date.is_none())
        .lacking("tags", held < record.tags.len())
        .lacking(
            "the opening rule",
            opening == "centre" && keeps_tournament_rule(record) || is_keryo && opening == "g",
        ))
}
