//! RenjuNet's XML database (`.rif`), in which games refer by number to the players and rules above.

use std::collections::HashMap;

use encoding_rs::{Encoding, UTF_8};
use plyforge_game::{GameResult, Player};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::parser::{ParseError, ParseResult, Parser};
use crate::properties::Properties;
use crate::raw::{RawRecord, StatedRules};
use crate::stream::{ByteStream, declared_encoding};
use crate::syntax::fields::brief;

/// The elements that games refer to.
const LINKED: [&str; 4] = ["player", "tournament", "rule", "opening"];
/// Many times what RenjuNet has.
const MAX_LINKED: usize = 200_000;

pub(crate) fn is_header(line: &str) -> bool {
    line.starts_with("<?xml")
        || line.starts_with("<database")
        || line.starts_with("<!DOCTYPE database")
}

#[derive(Default)]
pub(crate) struct RenjunetParser {
    declared: Option<&'static Encoding>,
    /// The attributes of the linked elements, by element and id.
    linked: HashMap<(&'static str, String), Properties>,
    /// A game whose start showed that the one before it was never closed.
    begun: Option<OpenGame>,
    is_in_database: bool,
}

/// A `game` element that is being read.
#[derive(Default)]
struct OpenGame {
    attributes: Properties,
    /// The text of each child that has been closed.
    children: Properties,
    /// The text of the child that is open.
    text: String,
    is_in_moves: bool,
}

impl RenjunetParser {
    fn decode(&self, stream: &mut ByteStream<'_>, bytes: &[u8]) -> Result<String, ParseError> {
        let declared = self.declared.unwrap_or(UTF_8);
        stream.check_declared(bytes, declared).map_err(ParseError::File)?;
        Ok(stream.decode(bytes, declared))
    }

    fn attributes(
        &self,
        stream: &mut ByteStream<'_>,
        element: &BytesStart<'_>,
    ) -> Result<Properties, ParseError> {
        let mut found = Properties::default();
        for attribute in element.attributes().with_checks(false).map_while(Result::ok) {
            let (name, value) = (
                self.decode(stream, attribute.key.as_ref())?,
                self.decode(stream, &attribute.value)?,
            );
            let value = unescape(&value).unwrap_or(value.as_str().into());
            if !value.trim().is_empty() {
                found.push(&name, value.trim());
            }
        }
        Ok(found)
    }

    /// Handles an element outside the games.
    fn remember(
        &mut self,
        stream: &mut ByteStream<'_>,
        element: &BytesStart<'_>,
    ) -> Result<(), ParseError> {
        self.is_in_database |= element.name().as_ref() == b"database";
        if let Some(kind) = LINKED.into_iter().find(|it| it.as_bytes() == element.name().as_ref()) {
            let attributes = self.attributes(stream, element)?;
            self.linked.insert((kind, attributes.get("id").unwrap_or("").to_owned()), attributes);
        }
        match self.linked.len() {
            ..=MAX_LINKED => Ok(()),
            _ => Err(ParseError::File(
                "it has more than the limit of 200,000 players and tournaments".to_owned(),
            )),
        }
    }

    fn read(&self, game: &OpenGame) -> Result<RawRecord, String> {
        let own = |name: &str| game.attributes.get(name).unwrap_or("");
        let element =
            |kind: &'static str, link: &str| self.linked.get(&(kind, own(link).to_owned()));
        let linked =
            |kind, link, name| element(kind, link).and_then(|it| it.get(name)).unwrap_or("");
        let rule = linked("rule", "rule", "name");
        let mut raw = RawRecord::new(match rule.to_ascii_lowercase().contains("gomoku") {
            true => StatedRules::new("gomoku", &["rule=standard", "rule=freestyle"]),
            false => StatedRules::new("gomoku:rule=renju", &[]),
        });
        for (player, colour) in Player::BOTH.into_iter().zip(["black", "white"]) {
            let [name, surname] = ["name", "surname"].map(|part| linked("player", colour, part));
            raw.set_player(player, format!("{name} {surname}").trim());
        }
        raw.set_date(linked("tournament", "tournament", "start"));
        raw.set_tag("event", linked("tournament", "tournament", "name"));
        raw.set_tag("opening", rule);
        raw.stated_result = match own("bresult") {
            "1" => Some(GameResult::Win(Player::First)),
            "0" => Some(GameResult::Win(Player::Second)),
            "0.5" => Some(GameResult::Draw),
            _ => None,
        };
        for (name, value) in game.attributes.iter().chain(game.children.iter()) {
            match name {
                "round" | "alt" | "swap" => raw.set_tag(name, value),
                "bresult" if raw.stated_result.is_some() => {}
                "info" => raw.add_comment(0, value),
                "move" => {
                    for mv in value.split_whitespace() {
                        raw.push(
                            if mv == "--" { "pass".into() } else { mv.to_ascii_lowercase() },
                            None,
                        )?;
                    }
                }
                _ => raw.keep(0, &format!("rif.{name}"), value),
            }
        }
        for (kind, link, used) in [
            ("player", "black", &["id", "name", "surname"][..]),
            ("player", "white", &["id", "name", "surname"]),
            ("tournament", "tournament", &["id", "name", "start"]),
            ("rule", "rule", &["id", "name"]),
            ("opening", "opening", &["id"]),
        ] {
            let attributes = element(kind, link).into_iter().flat_map(Properties::iter);
            for (name, value) in attributes.filter(|it| !used.contains(&it.0)) {
                raw.keep(0, &format!("rif.{link}.{name}"), value);
            }
        }
        Ok(raw)
    }

    /// Handles an event inside a game, and says whether it ends the game.
    fn read_inside(
        &mut self,
        stream: &mut ByteStream<'_>,
        event: &Event<'_>,
        game: &mut OpenGame,
    ) -> Result<bool, ParseError> {
        let broken = |reason: &str| Err(ParseError::Game(reason.to_owned()));
        match event {
            Event::Eof => return broken("it breaks off before </game>"),
            Event::Start(it) if it.name().as_ref() == b"game" => {
                self.begun = Some(OpenGame {
                    attributes: self.attributes(stream, it)?,
                    ..OpenGame::default()
                });
                return broken("it lacks its </game>");
            }
            Event::Start(it) => {
                game.is_in_moves |= it.name().as_ref() == b"move";
                game.text.clear();
            }
            Event::Text(text) => game.text += &self.decode(stream, text)?,
            Event::CData(text) => game.text += &self.decode(stream, text)?,
            Event::GeneralRef(name) => {
                let reference = format!("&{};", self.decode(stream, name)?);
                game.text += &unescape(&reference).unwrap_or(reference.as_str().into());
            }
            Event::End(it) if it.name().as_ref() == b"game" => {
                return if game.is_in_moves { broken("it lacks its </move>") } else { Ok(true) };
            }
            Event::End(it) => {
                let (name, text) =
                    (self.decode(stream, it.name().as_ref())?, std::mem::take(&mut game.text));
                game.is_in_moves &= name != "move";
                if !text.trim().is_empty() {
                    game.children.push(&name, text.trim());
                }
            }
            _ => {}
        }
        Ok(false)
    }
}

impl Parser for RenjunetParser {
    fn next(&mut self, stream: &mut ByteStream<'_>) -> ParseResult {
        let mut reader = quick_xml::Reader::from_reader(stream);
        // Each game gets a reader of its own, which has not seen the outer elements open.
        let config = reader.config_mut();
        (config.check_end_names, config.allow_unmatched_ends) = (false, true);
        config.allow_dangling_amp = true;
        let (mut buffer, mut open) = (Vec::new(), self.begun.take());
        loop {
            buffer.clear();
            if open.is_none() {
                reader.get_mut().start_game();
            }
            let event = reader.read_event_into(&mut buffer);
            let event = event
                .map_err(|it| ParseError::File(format!("its XML is broken: {}", brief(&it))))?;
            let stream = &mut **reader.get_mut();
            match (&event, &mut open) {
                _ if stream.is_game_too_long() => return Ok(None),
                (_, Some(game)) => {
                    let true = self.read_inside(stream, &event, game)? else { continue };
                    return Ok(Some(self.read(game)?));
                }
                (Event::Eof, _) if self.is_in_database => {
                    return Err(ParseError::File("it breaks off before </database>".to_owned()));
                }
                (Event::Eof, _) => return Ok(None),
                (Event::Decl(it), _) => {
                    self.declared =
                        it.encoding().and_then(Result::ok).map(|it| declared_encoding(&it));
                }
                (Event::Start(it) | Event::Empty(it), _) if it.name().as_ref() == b"game" => {
                    stream.mark_game_line();
                    let game = OpenGame {
                        attributes: self.attributes(stream, it)?,
                        ..OpenGame::default()
                    };
                    if let Event::Empty(_) = event {
                        return Ok(Some(self.read(&game)?));
                    }
                    open = Some(game);
                }
                (Event::Start(it) | Event::Empty(it), _) => self.remember(stream, it)?,
                (Event::End(it), _) => self.is_in_database &= it.name().as_ref() != b"database",
                _ => {}
            }
        }
    }

    fn skip_game(&mut self, stream: &mut ByteStream<'_>) {
        stream.skip_until(|next| {
            [&b"<game "[..], b"<game>", b"</database"].iter().any(|it| next.starts_with(it))
        });
    }
}
