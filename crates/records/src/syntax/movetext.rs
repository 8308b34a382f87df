//! PGN's moves, with their comments, annotations and variations.

use plyforge_game::text::split_coordinates;

use crate::limits::{MAX_NESTING, TOO_DEEP, TOO_MANY_MOVES};
use crate::raw::RawRecord;
use crate::syntax::fields::one_line;
use crate::syntax::words::{has_too_many_moves, is_result, without_number};
use crate::tree::{Node, Record};
use crate::written::{OVER_NESTING_LIMIT, WritableTree};

/// A word after a move: a numeric annotation glyph such as `$1`, or `resign`.
const NAG: &str = "pgn.nag";
/// What is joined to a move: `!?`.
const SUFFIX: &str = "pgn.suffix";

/// Reads moves, `{comments}` and `(variations)`, up to the result.
///
/// `translate` gives the move that a word stands for, if any, and may note it at the current node.
pub(crate) fn read(
    mut text: &str,
    raw: &mut RawRecord,
    mut translate: impl FnMut(&str, &mut RawRecord, usize) -> Option<String>,
) -> Result<(), String> {
    // The last move's node and the one before it, from which a variation branches.
    let (mut node, mut before, mut branches) = (0, 0, Vec::new());
    loop {
        text = text.trim_start();
        let word_end = text.find(|it: char| it.is_whitespace() || "{}();".contains(it));
        let (word, mut rest) = text.split_at(word_end.unwrap_or(text.len()).max(1).min(text.len()));
        match word {
            "" if branches.is_empty() => return Ok(()),
            "" => return Err("a variation lacks its closing bracket".to_owned()),
            "{" | ";" => {
                let (comment, after) = rest
                    .split_once(if word == "{" { '}' } else { '\n' })
                    .ok_or("a comment lacks its closing bracket")?;
                raw.add_comment(node, comment.trim());
                rest = after;
            }
            "(" if branches.len() >= MAX_NESTING => return Err(TOO_DEEP.to_owned()),
            "(" => {
                branches.push((node, before));
                node = before;
            }
            ")" => (node, before) = branches.pop().ok_or("a `)` closes no variation")?,
            // What stands between the result and the next tags is the next game's title.
            _ if is_result(word) && branches.is_empty() && !has_moves(rest) => return Ok(()),
            _ if is_result(word) || word.chars().all(|it| it == '.' || it.is_ascii_digit()) => {}
            _ if is_nag(word) => raw.keep(node, NAG, word),
            _ if has_too_many_moves(word) => return Err(TOO_MANY_MOVES.to_owned()),
            _ => {
                let moves = word.trim_end_matches(['!', '?']);
                for mv in split_coordinates(without_number(moves)) {
                    if let Some(mv) = translate(mv, raw, node) {
                        (before, node) = (node, raw.add(node, mv, None)?);
                    }
                }
                if moves != word {
                    raw.keep(node, SUFFIX, &word[moves.len()..]);
                }
            }
        }
        text = rest;
    }
}

/// Whether numbered moves or a comment come next.
fn has_moves(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or("");
    without_number(word) != word || word.starts_with('{')
}

fn is_nag(word: &str) -> bool {
    word.strip_prefix('$').is_some_and(|it| it.bytes().all(|it| it.is_ascii_alphanumeric()))
        || ["resign", "forfeit"].iter().any(|it| it.eq_ignore_ascii_case(word))
}

/// Whether [`write`] gives a property back.
pub(crate) fn holds(node: Node, name: &str, value: &str) -> bool {
    let is_suffix = node != Node::START && value.chars().all(|it| "!?".contains(it));
    name == NAG && is_nag(value) || name == SUFFIX && is_suffix
}

/// Text that is being wrapped at 80 characters, where no word is longer.
pub(crate) struct WrappedText {
    text: String,
    width: usize,
    line_end: &'static str,
}

impl WrappedText {
    pub fn new(line_end: &'static str) -> Self {
        Self { text: String::new(), width: 0, line_end }
    }

    pub fn push(&mut self, word: &str) {
        const WIDTH: usize = 80;
        if self.width > 0 && self.width + 1 + word.len() > WIDTH {
            self.text += self.line_end;
            self.width = 0;
        } else if self.width > 0 {
            self.text.push(' ');
            self.width += 1;
        }
        self.text += word;
        self.width += word.len();
    }

    pub fn finish(mut self, result: &str) -> String {
        self.push(result);
        self.text + self.line_end
    }
}

enum WriteStep {
    /// A move, with the number of moves before it and whether it must show its number.
    Move(Node, usize, bool),
    /// What follows a node, with the same.
    Continue(Node, usize, bool),
    Open,
    Close,
}

/// The whole tree, with passes as `--`, which Edax and NBoard both read.
pub(crate) fn write(record: &Record, tree: &WritableTree<'_>) -> Result<WrappedText, &'static str> {
    let (mut text, mut depth) = (WrappedText::new("\n"), 0);
    write_notes(record, Node::START, &mut text);
    let mut stack = vec![WriteStep::Continue(Node::START, 0, false)];
    while let Some(step) = stack.pop() {
        match step {
            WriteStep::Open if depth == MAX_NESTING => return Err(OVER_NESTING_LIMIT),
            WriteStep::Open => {
                depth += 1;
                text.push("(");
            }
            WriteStep::Close => {
                depth -= 1;
                text.push(")");
            }
            WriteStep::Move(node, ply, is_numbered) => {
                if ply % 2 == 0 || is_numbered {
                    text.push(&format!("{}{}", ply / 2 + 1, [".", "..."][ply % 2]));
                }
                let mv = if record.text(node) == "pass" { "--" } else { record.text(node) };
                let suffixes = held(record, node, SUFFIX);
                text.push(&[mv].into_iter().chain(suffixes).collect::<String>());
                write_notes(record, node, &mut text);
            }
            WriteStep::Continue(node, ply, is_numbered) => {
                let branches = tree.branches(node);
                let Some((&next, variations)) = branches.split_first() else { continue };
                stack.push(WriteStep::Continue(next, ply + 1, !variations.is_empty()));
                for &first in variations.iter().rev() {
                    let rest = WriteStep::Continue(first, ply + 1, false);
                    let first = WriteStep::Move(first, ply, true);
                    stack.extend([WriteStep::Close, rest, first, WriteStep::Open]);
                }
                stack.push(WriteStep::Move(next, ply, is_numbered));
            }
        }
    }
    Ok(text)
}

fn held<'a>(record: &'a Record, node: Node, name: &'a str) -> impl Iterator<Item = &'a str> {
    let properties = record.properties(node).iter();
    properties.filter(move |it| it.0 == name && holds(node, name, it.1)).map(|it| it.1)
}

fn write_notes(record: &Record, node: Node, text: &mut WrappedText) {
    held(record, node, NAG).for_each(|nag| text.push(nag));
    if record.comment(node).is_empty() {
        return;
    }
    // A comment has no escapes, and a line of it that starts with `[` might be taken for a tag.
    let mut comment = String::from("{");
    for (index, line) in record.comment(node).split('\n').map(one_line).enumerate() {
        let is_like_tag = line.trim_start_matches(plyforge_input::is_padding).starts_with('[');
        comment.extend((index > 0).then_some(if is_like_tag { ' ' } else { '\n' }));
        comment += &line.replace('{', "(").replace('}', ")");
    }
    text.push(&(comment + "}"));
}
