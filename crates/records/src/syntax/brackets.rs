//! The syntax that SGF and GGF share: `(;KEY[value]KEY[value];...(...)(...))`.

use encoding_rs::{BIG5, Encoding, GB18030, GBK, SHIFT_JIS, UTF_8};
use plyforge_game::Player;

use crate::date;
use crate::stream::{ByteStream, LOOK_AHEAD, declared_encoding};
use crate::tree::Record;

/// How far into a game its encoding is looked for.
const HEAD_BYTES: usize = 2048;
const MAX_KEY_BYTES: usize = 32;

pub(crate) enum BracketToken {
    /// A variation begins.
    Open,
    Close,
    /// A node begins.
    Node,
    /// A property with one of its values.
    Value(String, String),
}

/// Whether a game opens somewhere in the line.
pub(crate) fn has_opening(line: &str) -> bool {
    line.split('(').skip(1).any(|rest| rest.trim_start().starts_with(';'))
}

/// What follows the `(;` that `bytes` start with, if they do.
fn after_opening(bytes: &[u8]) -> Option<&[u8]> {
    Some(bytes.strip_prefix(b"(")?.trim_ascii_start().strip_prefix(b";")?.trim_ascii_start())
}

/// Whether a new game starts here, and not a variation.
pub(crate) fn is_root(bytes: &[u8]) -> bool {
    const ROOT_KEYS: [&[u8]; 10] =
        [b"GM[", b"FF[", b"CA[", b"SZ[", b"AP[", b"ST[", b"RU[", b"GN[", b"EV[", b"PB["];
    after_opening(bytes).is_some_and(|rest| ROOT_KEYS.iter().any(|key| rest.starts_with(key)))
}

/// Whether a game starts the line that comes next. Server archives put a number before it.
fn is_root_line(bytes: &[u8]) -> bool {
    let start = bytes.iter().position(|it| !it.is_ascii_digit() && *it != b' ');
    start.is_some_and(|start| is_root(&bytes[start..]))
}

/// Passes over the text between games, and says whether another follows.
fn find_opening(stream: &mut ByteStream<'_>) -> Result<bool, String> {
    let mut has_moves = false;
    loop {
        stream.start_game();
        let next = stream.peek(LOOK_AHEAD);
        let is_game = after_opening(next).is_some();
        if has_moves && (next.is_empty() || is_root(next)) {
            return Err("it has moves outside its brackets".to_owned());
        } else if next.is_empty() || is_game && !has_moves {
            return Ok(is_game);
        }
        let is_move = matches!(next, [b';' | b']', b'B' | b'W', b'[', ..]);
        stream.byte();
        if is_move && !std::mem::replace(&mut has_moves, true) {
            stream.mark_game_line();
        }
    }
}

/// The text of the next game, without its outermost brackets.
pub(crate) fn next_game(stream: &mut ByteStream<'_>) -> Result<Option<String>, String> {
    if !find_opening(stream)? {
        return Ok(None);
    }
    stream.byte();
    stream.mark_game_line();
    let declared = declared_label(stream.peek(HEAD_BYTES)).map_or(UTF_8, declared_encoding);
    let (mut bytes, mut depth) = (Vec::new(), 1_usize);
    while depth > 0
        && !is_root(stream.peek(LOOK_AHEAD))
        && let Some(byte) = stream.byte()
    {
        bytes.push(byte);
        match byte {
            b'(' => depth += 1,
            b')' => depth -= 1,
            b'[' => copy_value(stream, stream.encoding_or(declared), &mut bytes),
            _ => {}
        }
    }
    stream.check_declared(&bytes, declared)?;
    match depth {
        0 => Ok(Some(stream.decode(&bytes[..bytes.len() - 1], declared))),
        _ => Err("it breaks off before its closing bracket".to_owned()),
    }
}

fn declared_label(head: &[u8]) -> Option<&[u8]> {
    let mut own = (0..head.len()).map(|at| &head[at..]).take_while(|rest| !is_root(rest));
    let label = own.find(|rest| matches!(rest, [b'C' | b'c', b'A' | b'a', b'[', ..]))?;
    label[3..].split(|&byte| byte == b']').next()
}

/// Copies the bytes of a value, with its closing bracket.
fn copy_value(stream: &mut ByteStream<'_>, encoding: &'static Encoding, bytes: &mut Vec<u8>) {
    // In these encodings the second byte of a character may look like `]` or `\`.
    let is_lead = |byte: u8| match encoding == SHIFT_JIS {
        true => matches!(byte, 0x81..=0x9f | 0xe0..=0xfc),
        false => byte >= 0x81 && [GBK, GB18030, BIG5].contains(&encoding),
    };
    let mut is_escaped = false;
    while let Some(byte) = stream.byte() {
        bytes.push(byte);
        // A game that is cut off in a value must not swallow the next.
        let is_torn = matches!(byte, b'\n' | b'\r') && is_root_line(stream.peek(LOOK_AHEAD));
        if is_torn || byte == b']' && !is_escaped {
            return;
        } else if is_lead(byte) {
            bytes.extend(stream.byte());
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
}

pub(crate) fn tokens(game: &str) -> impl Iterator<Item = BracketToken> {
    let (mut rest, mut key, mut is_key_used) = (game.chars().peekable(), String::new(), false);
    std::iter::from_fn(move || {
        let token = loop {
            match rest.next()? {
                '(' => break BracketToken::Open,
                ')' => break BracketToken::Close,
                ';' => break BracketToken::Node,
                '[' => {
                    let (name, mut text) = (property_name(&key), unescape(&mut rest));
                    if matches!(&*name, "B" | "W" | "GM" | "AB" | "AW" | "AE") {
                        // A mail program may have wrapped the line anywhere.
                        text.retain(|it| it != '\n');
                    }
                    break BracketToken::Value(name, text);
                }
                letter if letter.is_ascii_alphabetic() => {
                    if std::mem::take(&mut is_key_used) {
                        key.clear();
                    }
                    key.extend((key.len() < MAX_KEY_BYTES).then_some(letter));
                }
                _ => {}
            }
        };
        is_key_used = true;
        Some(token)
    })
}

/// The text up to the closing bracket.
fn unescape(rest: &mut std::iter::Peekable<std::str::Chars<'_>>) -> String {
    let mut text = String::new();
    while let Some(mut character) = rest.next().filter(|&it| it != ']') {
        let is_escaped = character == '\\';
        if is_escaped {
            character = rest.next().unwrap_or(character);
        }
        if character == '\r' {
            rest.next_if_eq(&'\n');
            character = '\n';
        }
        // An escaped line break only wraps the file.
        if !(is_escaped && character == '\n') {
            text.push(character);
        }
    }
    text
}

/// The first value of each of some properties, trimmed.
pub(crate) fn first_values<const N: usize>(game: &str, keys: [&str; N]) -> [Option<String>; N] {
    let mut values = [const { None }; N];
    for token in tokens(game) {
        if let BracketToken::Value(key, value) = token
            && let Some(index) = keys.iter().position(|it| *it == key)
        {
            values[index].get_or_insert_with(|| value.trim().to_owned());
        }
    }
    values
}

/// Old files spell names out, as `AddBlack`; careless ones write them in lower case.
fn property_name(key: &str) -> String {
    let capitals: String = key.chars().filter(char::is_ascii_uppercase).collect();
    if capitals.is_empty() { key.to_ascii_uppercase() } else { capitals }
}

/// Whether a name can be written as a property's, and reads back the same.
pub(crate) fn is_key(name: &str) -> bool {
    (1..=MAX_KEY_BYTES).contains(&name.len()) && name.bytes().all(|it| it.is_ascii_uppercase())
}

pub(crate) fn colour(letter: &str) -> Option<Player> {
    Player::BOTH.into_iter().find(|&player| self::letter(player) == letter)
}

pub(crate) fn letter(player: Player) -> &'static str {
    ["B", "W"][player.index()]
}

/// The player that `PB` or `PW` names.
pub(crate) fn player_of(key: &str) -> Player {
    if key == "PB" { Player::First } else { Player::Second }
}

pub(crate) fn standard_date(record: &Record) -> String {
    record.date.clone().unwrap_or_default()
}

/// The value of `DT`: as it was read, if that still is the date. With whether it has the time too.
pub(crate) fn date_field<'a>(record: &'a Record, property: &str) -> (Option<&'a str>, bool) {
    match record.root_property(property).map(|text| (text, date::read(text))) {
        Some((text, (date, time))) if date == record.date => {
            (Some(text), record.tags.get("time").is_some_and(|it| it == time))
        }
        _ => (record.date.as_deref(), false),
    }
}

/// `KEY[text]`, escaped.
pub(crate) fn property(key: &str, text: &str) -> String {
    let mut escaped = String::with_capacity(key.len() + text.len() + 2) + key + "[";
    // A bracket that starts a line might be taken for the start of another game.
    let mut starts_line = false;
    for character in text.chars() {
        let is_blank = character.is_control() && !matches!(character, '\n' | '\t');
        let character = if is_blank { ' ' } else { character };
        if matches!(character, '\\' | ']') || character == '(' && starts_line {
            escaped.push('\\');
        }
        escaped.push(character);
        starts_line = character == '\n' || starts_line && matches!(character, ' ' | '0'..='9');
    }
    escaped + "]"
}
