//! Othello Quest's JSON: an object for each game, alone or in a list.

use std::io::BufRead;

use jiff::Timestamp;
use plyforge_game::text::split_coordinates;
use plyforge_game::{GameResult, Player};
use plyforge_registry::Game;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::date;
use crate::parser::{ParseError, ParseResult, Parser};
use crate::raw::RawRecord;
use crate::stream::{ByteStream, LOOK_AHEAD};
use crate::syntax::fields::brief;
use crate::syntax::json;

/// More than the squares of a whole game take.
const MAX_OPENING_BYTES: usize = 400;

pub(crate) fn is_sample(sample: &str) -> bool {
    let has = |name: &str| sample.contains(&format!("\"{name}\""));
    (has("oldR") || has("position") && (has("m") || has("startPos"))) && !has("format")
}

#[derive(Default)]
pub(crate) struct QuestParser {
    is_done: bool,
}

impl Parser for QuestParser {
    fn next(&mut self, stream: &mut ByteStream<'_>) -> ParseResult {
        // The games of a list are read one at a time, as it may be of any length.
        let opens_list = |next: &[u8]| next[1..].trim_ascii_start().starts_with(b"\"games\"");
        if !self.is_done {
            stream.skip_until(|next| next[0] == b'{' && !opens_list(next));
        }
        if self.is_done || stream.peek(LOOK_AHEAD).is_empty() {
            return Ok(None);
        }
        stream.consume(1);
        stream.mark_game_line();
        let mut parser =
            serde_json::Deserializer::from_reader(std::io::Read::chain(&b"{"[..], stream));
        let game = Box::<RawValue>::deserialize(&mut parser)
            .map_err(|error| ParseError::File(format!("its JSON is broken: {}", brief(&error))))?;
        Ok(Some(read(game.get())?))
    }

    fn skip_game(&mut self, _: &mut ByteStream<'_>) {
        self.is_done = true;
    }
}

/// A string or a number as text. `null` is empty.
fn scalar(text: &str) -> String {
    match serde_json::from_str::<Option<f64>>(text) {
        Ok(number) => number.map(|it| it.to_string()).unwrap_or_default(),
        Err(_) => serde_json::from_str(text).unwrap_or_else(|_| text.to_owned()),
    }
}

fn read(object: &str) -> Result<RawRecord, String> {
    let mut raw = RawRecord::of("reversi");
    let (mut position, mut status) = (None, None);
    json::fields(object, |name, value| {
        match name {
            "position" => position = Some(value),
            "players" => read_players(&mut raw, value)?,
            "finalStatus" => status = Some(scalar(value)),
            "created" => read_date(&mut raw, &scalar(value)),
            "tcb" if let Ok(ms) = scalar(value).parse::<f64>() => {
                raw.set_tag("time_control", &(ms / 1000.0).to_string());
            }
            _ => raw.keep(0, &format!("quest.{name}"), value),
        }
        Ok(())
    })?;
    let position = position.ok_or("it has no `position`, which holds the moves")?;
    if let Some(status) = read_position(&mut raw, position)?.or(status) {
        raw.stated_result = result(&raw, &status);
        raw.keep(0, "quest.status", &status);
    }
    Ok(raw)
}

fn read_date(raw: &mut RawRecord, text: &str) {
    let Ok((date, time)) = text.parse::<Timestamp>().map(date::of_instant) else {
        return raw.set_date(text);
    };
    raw.date = Some(date);
    raw.set_tag("time", &time);
}

fn read_players(raw: &mut RawRecord, list: &str) -> Result<(), String> {
    let mut seats = Player::BOTH.into_iter();
    json::items(list, |object| {
        let player = seats.next().ok_or("it has more than two players")?;
        json::fields(object, |name, value| {
            match name {
                "name" => raw.set_player(player, scalar(value).trim()),
                "oldR" => raw.set_tag(&format!("rating{}", player.number()), &scalar(value)),
                _ => raw.keep(0, &format!("quest.player{}.{name}", player.number()), value),
            }
            Ok(())
        })
    })
}

/// Adds the moves, and returns the word that ends the game.
fn read_position(raw: &mut RawRecord, position: &str) -> Result<Option<String>, String> {
    let (mut opening, mut moves, mut status) = (String::new(), "null", None);
    json::fields(position, |name, value| {
        match name {
            "startPos" => opening = scalar(value),
            "moves" => moves = value,
            _ => raw.keep(0, &format!("quest.position.{name}"), value),
        }
        Ok(())
    })?;
    if opening.len() > MAX_OPENING_BYTES {
        return Err("its `startPos` is longer than a game".to_owned());
    }
    for mv in split_coordinates(&opening) {
        raw.push(mv.to_owned(), None)?;
    }
    json::items(moves, |entry| {
        let mut kept = crate::properties::Properties::default();
        let mut mv = None;
        json::fields(entry, |name, value| {
            match name {
                "m" => mv = Some(scalar(value)),
                "s" => status = Some(scalar(value)),
                _ => kept.push(&format!("quest.{name}"), &scalar(value)),
            }
            Ok(())
        })?;
        if let Some(mv) = mv {
            raw.push(if mv == "-" { "pass".to_owned() } else { mv }, None)?;
        }
        let last = raw.last();
        raw.nodes[last].properties.append(kept);
        Ok(())
    })?;
    Ok(status)
}

/// `WIN:` and `LOSE:` are seen from the side to move, which only a replay can tell.
fn result(raw: &RawRecord, status: &str) -> Option<GameResult> {
    let moves: Vec<&str> =
        raw.nodes[1..].iter().take(MAX_OPENING_BYTES).map(|it| &*it.mv).collect();
    let list = Some(moves.join(" ")).filter(|it| it.len() < 2 * MAX_OPENING_BYTES)?;
    let mover = "reversi".parse::<Game>().ok()?.position(&list).ok()?.viewpoint();
    match status.split(':').next()? {
        "WIN" => Some(GameResult::Win(mover)),
        "LOSE" => Some(GameResult::Win(mover.other())),
        "DRAW" => Some(GameResult::Draw),
        _ => None,
    }
}
