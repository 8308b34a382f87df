//! The syntax that SGF and GGF share: `(;KEY[value]KEY[value];...(...)(...))`.

use encoding_rs::{BIG5, Encoding, GB18030, GBK, SHIFT_JIS};
use plyforge_game::text::excerpt;

use crate::source::{Source, TOO_LONG, decode};
use crate::{MAX_MOVES, MAX_NESTING};

/// How far into a game its encoding is looked for.
const HEAD_BYTES: usize = 2048;
/// Enough to see `(;` and the first property, with space between.
const LOOK_AHEAD: usize = 32;
const MAX_TOKENS: usize = 10 * MAX_MOVES;

pub(super) enum Token {
    /// A variation begins.
    Open,
    Close,
    /// A node begins.
    Node,
    /// A property with one of its values.
    Value(String, String),
}

/// Whether a game opens somewhere in the line.
pub(super) fn has_opening(line: &str) -> bool {
    line.split('(').skip(1).any(|rest| rest.trim_start().starts_with(';'))
}

/// What follows the `(;` that `bytes` start with, if they do.
fn after_opening(bytes: &[u8]) -> Option<&[u8]> {
    Some(bytes.strip_prefix(b"(")?.trim_ascii_start().strip_prefix(b";")?.trim_ascii_start())
}

/// Whether a new game starts here, and not a variation.
fn is_root(bytes: &[u8]) -> bool {
    const ROOT_KEYS: [&[u8]; 10] =
        [b"GM[", b"FF[", b"CA[", b"SZ[", b"AP[", b"ST[", b"RU[", b"GN[", b"EV[", b"PB["];
    after_opening(bytes).is_some_and(|rest| ROOT_KEYS.iter().any(|key| rest.starts_with(key)))
}

/// Whether a game starts the line that comes next. Server archives put a number before it.
fn is_root_line(bytes: &[u8]) -> bool {
    let start = bytes.iter().position(|it| !it.is_ascii_digit() && *it != b' ');
    start.is_some_and(|start| is_root(&bytes[start..]))
}

/// A game's tokens, without its outermost brackets.
pub(super) struct Tokens {
    pub list: Vec<Token>,
    pub warning: Option<String>,
}

/// Passes over the text between games, and says whether another follows.
fn find_opening(source: &mut Source<'_>) -> Result<bool, String> {
    let mut has_moves = false;
    loop {
        let next = source.peek(LOOK_AHEAD);
        let is_game = after_opening(next).is_some();
        if has_moves && (next.is_empty() || is_root(next)) {
            return Err("it has moves outside its brackets".to_owned());
        } else if next.is_empty() || is_game && !has_moves {
            return Ok(is_game);
        }
        let is_move = matches!(next, [b';' | b']', b'B' | b'W', b'[', ..]);
        source.byte();
        if is_move && !std::mem::replace(&mut has_moves, true) {
            source.anchor();
        }
    }
}

pub(super) fn next_game(source: &mut Source<'_>) -> Result<Option<Tokens>, String> {
    if !find_opening(source)? {
        return Ok(None);
    }
    source.start_game();
    source.byte();
    source.anchor();
    let label = declared_label(source);
    let encoding = label.as_ref().and_then(|label| source.declared(label));
    let warning = label.filter(|_| encoding.is_none()).map(|label| {
        format!(
            "its encoding `{}` is unknown, so its text may be garbled",
            excerpt(&decode(&label, None))
        )
    });
    let (mut tokens, mut depth, mut fault) = (Vec::new(), 1, None);
    let (mut key, mut is_key_used) = (String::new(), false);
    loop {
        let is_next_game = is_root(source.peek(LOOK_AHEAD));
        let token = match if is_next_game { None } else { source.byte() } {
            None => return Err("it breaks off before its closing bracket".to_owned()),
            Some(b')') if depth == 1 => {
                return fault.map_or(Ok(Some(Tokens { list: tokens, warning })), Err);
            }
            Some(b')') => {
                depth -= 1;
                Token::Close
            }
            Some(b'(') => {
                depth += 1;
                Token::Open
            }
            Some(b';') => Token::Node,
            Some(b'[') => {
                let name = property_name(&key);
                let mut text = decode(&value(source, encoding), encoding);
                if matches!(&*name, "B" | "W" | "GM" | "AB" | "AW" | "AE") {
                    // A mail program may have wrapped the line anywhere.
                    text.retain(|it| it != '\n');
                }
                Token::Value(name, text)
            }
            Some(letter) => {
                if letter.is_ascii_alphabetic() {
                    if std::mem::take(&mut is_key_used) {
                        key.clear();
                    }
                    key.extend((key.len() < 32).then_some(char::from(letter)));
                }
                continue;
            }
        };
        is_key_used = true;
        // A game over a limit is read to its end all the same, to find the next.
        if depth > MAX_NESTING {
            fault.get_or_insert_with(|| {
                "its variations nest deeper than the limit of 10,000".into()
            });
        } else if source.is_game_too_long() {
            fault.get_or_insert_with(|| TOO_LONG.to_owned());
        } else if tokens.len() >= MAX_TOKENS {
            fault.get_or_insert_with(|| "it has more than the limit of a million items".into());
        } else if fault.is_none() {
            tokens.push(token);
        }
    }
}

/// Old files spell names out, as `AddBlack`; careless ones write them in lower case.
fn property_name(key: &str) -> String {
    let capitals: String = key.chars().filter(char::is_ascii_uppercase).collect();
    if capitals.is_empty() { key.to_ascii_uppercase() } else { capitals }
}

fn declared_label(source: &mut Source<'_>) -> Option<Vec<u8>> {
    let head = source.peek(HEAD_BYTES);
    let mut own = (0..head.len()).map(|at| &head[at..]).take_while(|rest| !is_root(rest));
    let label = own.find(|rest| matches!(rest, [b'C' | b'c', b'A' | b'a', b'[', ..]))?;
    Some(label[3..].split(|&byte| byte == b']').next()?.to_vec())
}

/// The bytes up to the closing bracket, unescaped.
fn value(source: &mut Source<'_>, encoding: Option<&'static Encoding>) -> Vec<u8> {
    // In these encodings the second byte of a character may look like `]` or `\`.
    let is_lead = |byte: u8| match encoding {
        Some(it) if it == SHIFT_JIS => matches!(byte, 0x81..=0x9f | 0xe0..=0xfc),
        Some(it) => [GBK, GB18030, BIG5].contains(&it) && byte >= 0x81,
        None => false,
    };
    let mut bytes = Vec::new();
    // A game that is cut off in a value must not swallow the next.
    while (bytes.last() != Some(&b'\n') || !is_root_line(source.peek(LOOK_AHEAD)))
        && let Some(mut byte) = source.byte().filter(|&byte| byte != b']')
    {
        let is_escaped = byte == b'\\';
        if is_escaped {
            byte = source.byte().unwrap_or(byte);
        }
        if byte == b'\r' {
            if source.peek(1) == b"\n" {
                source.byte();
            }
            byte = b'\n';
        }
        let second = if is_lead(byte) { source.byte() } else { None };
        // An escaped line break only wraps the file.
        if !(source.is_game_too_long() || is_escaped && byte == b'\n') {
            bytes.push(byte);
            bytes.extend(second);
        }
    }
    bytes
}

/// `KEY[text]`, escaped.
pub(super) fn property(key: &str, text: &str) -> String {
    let text = text.replace(|it: char| it.is_control() && it != '\n' && it != '\t', " ");
    let text = text.replace('\\', "\\\\").replace(']', "\\]");
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    for line in &mut lines[1..] {
        // It might be taken for the start of another game.
        if line.trim_start_matches(|it: char| it.is_ascii_digit() || it == ' ').starts_with('(') {
            *line = line.replacen('(', "\\(", 1);
        }
    }
    format!("{key}[{}]", lines.join("\n"))
}
