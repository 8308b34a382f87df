//! RenjuNet's XML database, in which games refer by number to the players and rules above them.

use std::collections::HashMap;

use encoding_rs::Encoding;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{Fault, Parser, one_line};
use crate::draft::{Draft, Rules};
use crate::source::{Source, decode};
use plyforge_game::{GameResult, Player};

type Attributes = HashMap<String, String>;

#[derive(Default)]
pub(super) struct Games {
    encoding: Option<&'static Encoding>,
    /// The players, tournaments and rules, by element and id.
    known: HashMap<(&'static str, String), Attributes>,
    /// A game whose start showed that the one before it was never closed.
    begun: Option<OpenGame>,
    is_in_database: bool,
}

/// A `game` element that is being read.
#[derive(Default)]
struct OpenGame {
    attributes: Attributes,
    /// The escaped text of the child that is open.
    text: Vec<u8>,
    moves: String,
    is_in_moves: bool,
    info: String,
}

impl Games {
    fn text(&self, bytes: &[u8]) -> String {
        let text = decode(bytes, self.encoding);
        unescape(&text).map_or(text.clone(), |it| it.into_owned()).trim().to_owned()
    }

    fn attributes(&self, element: &BytesStart<'_>) -> Attributes {
        let mut attributes = element.attributes();
        let pairs = attributes.with_checks(false).map_while(Result::ok);
        pairs.map(|it| (self.text(it.key.as_ref()), self.text(&it.value))).collect()
    }

    fn remember(&mut self, element: &BytesStart<'_>) {
        let kinds = ["player", "tournament", "rule"];
        if let Some(kind) = kinds.into_iter().find(|it| it.as_bytes() == element.name().as_ref()) {
            let mut attributes = self.attributes(element);
            let id = attributes.remove("id").unwrap_or_default();
            attributes.retain(|name, _| ["name", "surname", "start"].contains(&&**name));
            self.known.insert((kind, id), attributes);
        }
    }

    fn draft(&self, game: &OpenGame) -> Result<Draft, String> {
        let own = |name: &str| game.attributes.get(name).map_or("", String::as_str);
        let linked = |kind: &'static str, link: &str, name: &str| {
            let attributes = self.known.get(&(kind, own(link).to_owned()));
            attributes.and_then(|it| it.get(name)).map_or("", String::as_str)
        };
        let rule = linked("rule", "rule", "name");
        let mut draft = Draft::new(match rule.to_ascii_lowercase().contains("gomoku") {
            true => Rules::new("gomoku", &["rule=standard", "rule=freestyle"]),
            false => Rules::new("gomoku:rule=renju", &[]),
        });
        for (player, colour) in Player::BOTH.into_iter().zip(["black", "white"]) {
            let [name, surname] = ["name", "surname"].map(|part| linked("player", colour, part));
            draft.set_player(player, format!("{name} {surname}").trim());
        }
        draft.set_date(linked("tournament", "tournament", "start"));
        draft.set_tag("event", linked("tournament", "tournament", "name"));
        draft.set_tag("opening", rule);
        ["round", "alt", "swap"].into_iter().for_each(|name| draft.set_tag(name, own(name)));
        draft.stated_result = match own("bresult") {
            "1" => Some(GameResult::Win(Player::First)),
            "0" => Some(GameResult::Win(Player::Second)),
            "0.5" => Some(GameResult::Draw),
            _ => None,
        };
        draft.add_comment(0, &game.info);
        for mv in game.moves.split_whitespace() {
            draft.push(mv.to_ascii_lowercase(), None)?;
        }
        Ok(draft)
    }
}

impl Parser for Games {
    fn next(&mut self, source: &mut Source<'_>) -> Result<Option<Draft>, Fault> {
        let mut reader = quick_xml::Reader::from_reader(source);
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
            let event = reader.read_event_into(&mut buffer).map_err(|error| {
                let reason: String = one_line(&error.to_string()).chars().take(200).collect();
                Fault::File(format!("its XML is broken: {reason}"))
            })?;
            match (&event, &mut open) {
                (Event::Eof, None) if self.is_in_database => {
                    return Err(Fault::File("it breaks off before </database>".to_owned()));
                }
                (Event::Eof, None) => return Ok(None),
                (Event::Eof, Some(_)) => {
                    return Err("it breaks off before </game>".to_owned().into());
                }
                (Event::Decl(declaration), _) => {
                    let label = declaration.encoding().and_then(Result::ok);
                    self.encoding = label.and_then(|label| reader.get_mut().declared(&label));
                }
                (Event::Start(it) | Event::Empty(it), None) if it.name().as_ref() == b"game" => {
                    reader.get_mut().anchor();
                    let game = OpenGame { attributes: self.attributes(it), ..OpenGame::default() };
                    if let Event::Empty(_) = event {
                        return Ok(Some(self.draft(&game)?));
                    }
                    open = Some(game);
                }
                (Event::Start(it), Some(_)) if it.name().as_ref() == b"game" => {
                    self.begun =
                        Some(OpenGame { attributes: self.attributes(it), ..OpenGame::default() });
                    return Err("it lacks its </game>".to_owned().into());
                }
                (Event::Start(it), None) if it.name().as_ref() == b"database" => {
                    self.is_in_database = true
                }
                (Event::End(it), None) if it.name().as_ref() == b"database" => {
                    self.is_in_database = false
                }
                (Event::Start(it) | Event::Empty(it), None) => self.remember(it),
                (Event::Start(it), Some(game)) => {
                    game.is_in_moves |= it.name().as_ref() == b"move";
                    game.text.clear();
                }
                (Event::Text(text), Some(game)) => game.text.extend(text.iter()),
                (Event::GeneralRef(name), Some(game)) => {
                    game.text.extend([b"&", &**name, b";"].concat())
                }
                (Event::CData(text), Some(game)) => {
                    let parts: Vec<&[u8]> = text.split(|&byte| byte == b'&').collect();
                    game.text.extend(parts.join(&b"&amp;"[..]));
                }
                (Event::End(it), Some(game)) => match it.name().as_ref() {
                    b"move" => (game.moves, game.is_in_moves) = (self.text(&game.text), false),
                    b"game" if game.is_in_moves => {
                        return Err("it lacks its </move>".to_owned().into());
                    }
                    b"info" => game.info = self.text(&game.text),
                    b"game" => return Ok(Some(self.draft(game)?)),
                    _ => {}
                },
                _ => {}
            }
        }
    }
}
