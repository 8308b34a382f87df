//! The syntax that SGF and GGF share: `(;KEY[value]KEY[value];...(...)(...))`.

use encoding_rs::{BIG5, Encoding, GB18030, GBK, SHIFT_JIS};

use crate::record::source::{Source, TOO_LONG, decode};
use crate::record::{MAX_MOVES, MAX_NESTING};

/// How far into a game its encoding is looked for.
const HEAD_BYTES: usize = 2048;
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
fn is_root(source: &mut Source<'_>) -> bool {
    source.peek(1) == b"("
        && after_opening(source.peek(32))
            .is_some_and(|it| it.starts_with(b"GM[") || it.starts_with(b"FF["))
}

/// The next game's tokens, without its outermost brackets. Text between games is passed over.
pub(super) fn next_game(source: &mut Source<'_>) -> Result<Option<Vec<Token>>, String> {
    while after_opening(source.peek(32)).is_none() {
        if source.byte().is_none() {
            return Ok(None);
        }
    }
    source.start_game();
    source.byte();
    source.anchor();
    let encoding = declared_encoding(source);
    let (mut tokens, mut depth, mut fault) = (Vec::new(), 1, None);
    let (mut key, mut is_key_used) = (String::new(), false);
    loop {
        let is_next_game = is_root(source);
        let token = match if is_next_game { None } else { source.byte() } {
            None => return Err("it breaks off before its closing bracket".to_owned()),
            Some(b')') if depth == 1 => return fault.map_or(Ok(Some(tokens)), Err),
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
                let is_text = !matches!(&*name, "B" | "W" | "BO");
                Token::Value(name, decode(&value(source, encoding, is_text), encoding))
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

fn declared_encoding(source: &mut Source<'_>) -> Option<&'static Encoding> {
    let head = source.peek(HEAD_BYTES);
    let at = head.windows(3).position(|it| matches!(it, b"CA[" | b"ca[" | b"(;G" | b"(;F"))?;
    let label = head[at + 2..].strip_prefix(b"[")?.split(|&byte| byte == b']').next()?.to_vec();
    source.declared(&label)
}

/// The bytes up to the closing bracket, unescaped.
fn value(source: &mut Source<'_>, encoding: Option<&'static Encoding>, is_text: bool) -> Vec<u8> {
    // In these encodings the second byte of a character may look like `]` or `\`.
    let is_lead = |byte: u8| match encoding {
        Some(it) if it == SHIFT_JIS => matches!(byte, 0x81..=0x9f | 0xe0..=0xfc),
        Some(it) => [GBK, GB18030, BIG5].contains(&it) && byte >= 0x81,
        None => false,
    };
    let mut bytes = Vec::new();
    while (is_text || !is_root(source))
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
    format!("{key}[{}]", text.replace('\\', "\\\\").replace(']', "\\]"))
}
