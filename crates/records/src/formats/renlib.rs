//! RenLib's `.lib`: one tree of moves on 15×15, depth first, with comments and labels.
//!
//! A node's label is drawn on the board before its move, so it is kept as SGF's `LB` of its parent.

use std::collections::BTreeMap;

use encoding_rs::{Encoding, UTF_8};

use crate::limits::{MAX_MOVES, TOO_MANY_MOVES};
use crate::parser::{ParseError, ParseResult, Parser};
use crate::raw::RawRecord;
use crate::stream::ByteStream;
use crate::syntax::fields::key;
use crate::syntax::points::{BoardSize, letters};
use crate::tree::{Node, Record};
use crate::written::{RecordPart, WritableTree, Written};

const BOARD: BoardSize = BoardSize::square(15);
const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const HAS_COMMENT: u8 = 0x08;
const IS_NO_MOVE: u8 = 0x02;
const IS_EXTENDED: u8 = 0x01;
/// The flags that are kept as properties: a mark, and the node shown on opening.
const KEPT_FLAGS: [(u8, &str); 2] = [(0x10, "lib.mark"), (0x04, "lib.start")];
/// In the second of the two extra flag bytes.
const HAS_LABEL: u8 = 0x01;
/// Parts a comment's title from its body.
const TITLE_END: char = '\x08';
const LABEL: &str = "sgf.LB";

pub(crate) fn is_header(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// A comment or a label, which is decoded once all of them are known.
struct EncodedText {
    node: usize,
    /// Where a label stands.
    point: Option<String>,
    bytes: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct RenlibParser {
    is_done: bool,
}

impl Parser for RenlibParser {
    fn next(&mut self, stream: &mut ByteStream<'_>) -> ParseResult {
        if std::mem::replace(&mut self.is_done, true) {
            return Ok(None);
        } else if stream.peek(HEADER_BYTES).len() < HEADER_BYTES {
            return Err(ParseError::File("it breaks off in its header".to_owned()));
        }
        std::io::BufRead::consume(stream, HEADER_BYTES);
        let mut raw = RawRecord::new(BOARD.rules(None));
        let texts = read_tree(stream, &mut raw)?;
        add_texts(&mut raw, &texts, stream.encoding_or(UTF_8));
        Ok(Some(raw))
    }

    fn skip_game(&mut self, _: &mut ByteStream<'_>) {}
}

fn pair(stream: &mut ByteStream<'_>) -> Option<[u8; 2]> {
    Some([stream.byte()?, stream.byte()?])
}

/// A text ends with a zero, and is padded to an even length.
fn read_text(stream: &mut ByteStream<'_>) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    loop {
        let pair = pair(stream).ok_or("it breaks off in a comment or a label")?;
        bytes.extend(pair.iter().take_while(|&&it| it != 0));
        if pair.contains(&0) {
            return Ok(bytes);
        }
    }
}

/// Real files may end early, or have a stray byte after the tree.
fn read_tree(stream: &mut ByteStream<'_>, raw: &mut RawRecord) -> Result<Vec<EncodedText>, String> {
    let (mut texts, mut parent, mut forks, mut count) = (Vec::new(), 0, Vec::new(), 0);
    while let Some([code, flags]) = pair(stream) {
        let point = code.checked_sub(1).map(|it| (i32::from(it % 16), i32::from(it / 16)));
        let node = match point {
            _ if flags & IS_NO_MOVE != 0 || count == 0 && point.is_none() => parent,
            Some((x, y)) => raw.add(parent, BOARD.name(x, y), None)?,
            None => raw.add(parent, "pass".to_owned(), None)?,
        };
        count += 1;
        if count > MAX_MOVES + 1 {
            return Err(TOO_MANY_MOVES.to_owned());
        }
        KEPT_FLAGS.iter().filter(|it| flags & it.0 != 0).for_each(|it| raw.keep(node, it.1, ""));
        let extra = if flags & IS_EXTENDED == 0 { Some([0; 2]) } else { pair(stream) };
        let extra = extra.ok_or("it breaks off in a node")?;
        if flags & (HAS_COMMENT | HAS_OLD_COMMENT) != 0 {
            texts.push(EncodedText { node, point: None, bytes: read_text(stream)? });
        }
        if extra[1] & HAS_LABEL != 0 {
            // A label that has no point to stand on is as good as a comment.
            let point = point.filter(|&it| BOARD.contains(it)).map(letters);
            let node = if point.is_some() { parent } else { node };
            texts.push(EncodedText { node, point, bytes: read_text(stream)? });
        }
        forks.extend((flags & HAS_SIBLING != 0).then_some(parent));
        match if flags & IS_LEAF == 0 { Some(node) } else { forks.pop() } {
            Some(next) => parent = next,
            None => break,
        }
    }
    Ok(texts)
}

/// The file does not name its encoding. If it is not the one chosen, the bytes are kept unread.
fn add_texts(raw: &mut RawRecord, texts: &[EncodedText], encoding: &'static Encoding) {
    let decode = |bytes| encoding.decode_without_bom_handling_and_without_replacement(bytes);
    let is_readable = texts.iter().all(|it| decode(&it.bytes).is_some());
    if !is_readable {
        raw.warnings.push(format!(
            "its comments and labels are not {}, and are kept unread; choose their encoding \
             (--encoding gbk, shift_jis, windows-1251 or the like)",
            encoding.name()
        ));
    }
    for EncodedText { node, point, bytes } in texts {
        let unread = || encoding_rs::mem::decode_latin1(bytes);
        match (decode(bytes).filter(|_| is_readable || bytes.is_ascii()), point) {
            (Some(text), Some(point)) => raw.keep(*node, LABEL, &format!("{point}:{text}")),
            (None, Some(point)) => raw.keep(*node, "lib.label", &format!("{point}:{}", unread())),
            (None, None) => raw.keep(*node, "lib.comment", &unread()),
            (Some(text), None) => {
                if text.starts_with(TITLE_END) {
                    raw.keep(*node, "lib.untitled", "");
                }
                let text = text.trim_matches(TITLE_END).replace("\r\n", "\n");
                raw.add_comment(*node, &text.replace(TITLE_END, "\n"));
            }
        }
    }
}

/// A node as it is written.
struct LibNode {
    /// `None` for a label at a point that is not played.
    node: Option<Node>,
    code: u8,
    label: Option<Vec<u8>>,
    has_sibling: bool,
}

struct LibWriter<'a> {
    record: &'a Record,
    tree: WritableTree<'a>,
    encoding: &'static Encoding,
    bytes: Vec<u8>,
    has_unencodable_text: bool,
}

fn code((x, y): (i32, i32)) -> u8 {
    (16 * y + x + 1) as u8
}

fn read_label(value: &str) -> Option<(u8, &str)> {
    let (point, text) = value.split_once(':')?;
    Some((code(BOARD.read_letters(point)?), text))
}

/// The bytes of a text that was kept unread.
fn unread_bytes(text: &str) -> Vec<u8> {
    text.chars().filter_map(|it| u8::try_from(it).ok()).collect()
}

impl LibWriter<'_> {
    fn encode(&mut self, text: &str) -> Vec<u8> {
        let (bytes, _, has_failed) = self.encoding.encode(text);
        self.has_unencodable_text |= has_failed;
        bytes.into_owned()
    }

    fn comment(&mut self, node: Node) -> Option<Vec<u8>> {
        let (text, properties) = (self.record.comment(node), self.record.properties(node));
        if text.is_empty() {
            return properties.get("lib.comment").map(unread_bytes);
        }
        let text = match properties.get("lib.untitled") {
            Some(_) => format!("{TITLE_END}{text}"),
            None => text.replacen('\n', &TITLE_END.to_string(), 1),
        };
        Some(self.encode(&text.replace('\n', "\r\n")))
    }

    /// A node's moves, and then its labels that stand where no move is.
    fn children(&mut self, node: Node) -> Vec<LibNode> {
        let mut labels = BTreeMap::new();
        for (name, value) in self.record.properties(node).iter() {
            match (name, read_label(value)) {
                (LABEL, Some((code, text))) => labels.insert(code, self.encode(text)),
                ("lib.label", Some((code, text))) => labels.insert(code, unread_bytes(text)),
                _ => None,
            };
        }
        let mut children = Vec::new();
        for child in self.tree.branches(node) {
            let code = BOARD.point(self.record.text(child)).map_or(0, code);
            children.push(LibNode {
                node: Some(child),
                code,
                label: labels.remove(&code),
                has_sibling: true,
            });
        }
        let unplayed =
            |(code, label)| LibNode { node: None, code, label: Some(label), has_sibling: true };
        children.extend(labels.into_iter().map(unplayed));
        children.last_mut().into_iter().for_each(|it| it.has_sibling = false);
        children
    }

    fn write_node(&mut self, LibNode { node, code, label, has_sibling }: LibNode, is_leaf: bool) {
        let comment = node.and_then(|it| self.comment(it));
        let is_kept = |name| node.is_some_and(|it| self.record.properties(it).get(name).is_some());
        let flags = [
            (HAS_SIBLING, has_sibling),
            (IS_LEAF, is_leaf),
            (HAS_COMMENT, comment.is_some()),
            (IS_NO_MOVE, node.is_none()),
            (IS_EXTENDED, label.is_some()),
        ];
        let flags = flags.into_iter().chain(KEPT_FLAGS.map(|(flag, name)| (flag, is_kept(name))));
        self.bytes.extend([code, flags.filter(|it| it.1).map(|it| it.0).sum()]);
        self.bytes.extend(label.iter().flat_map(|_| [0, HAS_LABEL]));
        for text in comment.into_iter().chain(label) {
            self.bytes.extend(text.into_iter().filter(|&it| it != 0).chain([0]));
            self.bytes.resize(self.bytes.len().next_multiple_of(2), 0);
        }
    }
}

pub(crate) fn write(record: &Record, encoding: &'static Encoding) -> Result<Written, &'static str> {
    if BoardSize::of(record.game())? != BOARD {
        return Err("any board but 15×15");
    } else if record.start().origin().is_some() {
        return Err("a game that starts from a setup");
    }
    // A move here has no colour, so one that is illegal only by its colour would read as legal.
    let tree = WritableTree::new(record, |node| {
        let is_point = BOARD.point(record.text(node)).is_some() || record.text(node) == "pass";
        is_point && record.properties(node).get(crate::tree::MOVER).is_none()
    });
    let mut bytes = [MAGIC, &[3, 4]].concat();
    bytes.resize(HEADER_BYTES, 0xff);
    let mut writer = LibWriter { record, tree, encoding, bytes, has_unencodable_text: false };
    let mut stack =
        vec![LibNode { node: Some(Node::START), code: 0, label: None, has_sibling: false }];
    for count in 0.. {
        let Some(next) = stack.pop() else { break };
        if count > MAX_MOVES {
            return Err("more than 100,000 moves and labels");
        }
        let children = next.node.map(|it| writer.children(it)).unwrap_or_default();
        writer.write_node(next, children.is_empty());
        stack.extend(children.into_iter().rev());
    }
    let holds = |node, name: &str, value: &str| match name {
        LABEL | "lib.label" => read_label(value).is_some(),
        "lib.comment" => record.comment(node).is_empty(),
        _ => KEPT_FLAGS.iter().any(|it| it.1 == name),
    };
    let lacks = [RecordPart::Players, RecordPart::Date, RecordPart::Result, RecordPart::Tags];
    let written = writer.tree.report(Written::new(record, String::new(), &lacks, holds));
    Ok(Written { binary: writer.bytes, ..written }
        .lacking("the rule", key(record.game(), "rule") != "freestyle")
        .lacking("characters that the encoding lacks", writer.has_unencodable_text))
}
