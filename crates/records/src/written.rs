//! What a writer gives back, and the list of what it left out.

use crate::tree::{MOVER, Node, Record, is_outside_rules};

pub(crate) const OVER_SIZE_LIMIT: &str = "more than 16 MB for one game";
pub(crate) const OVER_NESTING_LIMIT: &str = "variations nested more than 10,000 deep";
const ILLEGAL_LINES: &str = "moves that cannot be played";

/// Properties that only hold how a format spelled something that the record has anyway.
const SPELLINGS: [&str; 7] =
    [MOVER, "sgf.node", "sgf.GC", "sgf.DT", "ggf.DT", "psq.brain", "lib.untitled"];
/// What users call the properties. A name that ends in a dot stands for all that start so.
const DESCRIPTIONS: [(&[&str], &str); 15] = [
    (&["sgf.BL", "sgf.WL", "sgf.OB", "sgf.OW", "ggf.time", "psq.time", "quest.t"], "clock times"),
    (&["sgf.V", "ggf.eval", "wthor.perfect_score", "wthor.depth"], "evaluations"),
    (&["sgf.TR", "sgf.CR", "sgf.SQ", "sgf.MA", "sgf.SL", "sgf.AR", "sgf.LN", "lib.mark"], "marks"),
    (&["sgf.LB", "sgf.N", "lib.label"], "labels"),
    (&["pgn.nag", "pgn.suffix", "sgf.BM", "sgf.DO", "sgf.IT"], "move annotations"),
    (&["sgf.RE", "ggf.RE", "pgn.Result", "psq.end", "wthor.score"], "details of the result"),
    (&["sgf.RU", "pgn.Game"], "the name of the rules"),
    (&["lib.comment"], "comments"),
    (&["tag."], "repeated tags"),
    (&["json.", "quest."], "added JSON fields"),
    (&["sgf."], "other SGF properties"),
    (&["ggf."], "other GGF properties"),
    (&["psq."], "other PSQ fields"),
    (&["rif."], "RenjuNet's attributes"),
    (&["csv."], "other columns"),
];

/// A record as text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The text, which is empty in a binary format. In every format but SVG and RenLib's, the texts
    /// of several games may be joined.
    pub text: String,
    /// What the record has and the text lacks, in words: `variations`, `comments`.
    pub left_out: Vec<&'static str>,
    pub(crate) binary: Vec<u8>,
}

/// What a format may have no place for.
#[derive(Clone, Copy)]
pub(crate) enum RecordPart {
    /// With the lines that cannot be played.
    Variations,
    Comments,
    Players,
    Date,
    Result,
    Tags,
}

impl Written {
    /// The content of the file, in any format.
    pub fn bytes(&self) -> &[u8] {
        if self.binary.is_empty() { self.text.as_bytes() } else { &self.binary }
    }

    /// The text of a format that has no place for these parts, and holds the properties that
    /// `holds` accepts by node, name and value.
    pub(crate) fn new(
        record: &Record,
        text: String,
        lacks: &[RecordPart],
        holds: impl Fn(Node, &str, &str) -> bool,
    ) -> Self {
        let any_node = |test: &dyn Fn(Node) -> bool| record.all_nodes().any(test);
        let mut written = Self { text, ..Self::default() };
        for part in lacks {
            written = match part {
                RecordPart::Variations => {
                    let legal = record.all_nodes().filter(|&it| !record.is_illegal(it)).count();
                    written
                        .lacking("variations", legal > record.main_line().count() + 1)
                        .lacking(ILLEGAL_LINES, any_node(&|it| record.is_illegal(it)))
                }
                RecordPart::Comments => {
                    written.lacking("comments", any_node(&|it| !record.comment(it).is_empty()))
                }
                RecordPart::Players => written.lacking("players", record.players != [None, None]),
                RecordPart::Date => written.lacking("dates", record.date.is_some()),
                RecordPart::Result => {
                    written.lacking("stated results", record.stated_result.is_some())
                }
                RecordPart::Tags => written.lacking("tags", !record.tags.is_empty()),
            };
        }
        for node in record.all_nodes() {
            for (name, value) in record.properties(node).iter() {
                if !holds(node, name, value) && !SPELLINGS.contains(&name) {
                    written = written.lacking(describe(name), true);
                }
            }
        }
        written
    }

    /// As [`Written::new`], for a format that holds no properties.
    pub(crate) fn without(record: &Record, text: String, lacks: &[RecordPart]) -> Self {
        Self::new(record, text, lacks, |_, _, _| false)
    }

    pub(crate) fn lacking(mut self, what: &'static str, is_lost: bool) -> Self {
        if is_lost && !self.left_out.contains(&what) {
            self.left_out.push(what);
        }
        self
    }
}

fn describe(name: &str) -> &'static str {
    let covers = |it: &&str| *it == name || it.ends_with('.') && name.starts_with(it);
    DESCRIPTIONS.iter().find(|it| it.0.iter().any(covers)).map_or("other details", |it| it.1)
}

/// The tree as it can be written in a format whose main line is the first branch of every node.
pub(crate) struct WritableTree<'a> {
    record: &'a Record,
    has_illegal_lines: bool,
    /// The end of the main line, if what follows it would read back as more of that line, or make
    /// the game unreadable.
    cut: Option<Node>,
    /// Else the illegal move at which a reader stops the main line, which must come first.
    first_illegal: Option<Node>,
}

impl<'a> WritableTree<'a> {
    /// `can_spell` says whether the format can write a node that is illegal.
    pub fn new(record: &'a Record, can_spell: impl Fn(Node) -> bool) -> Self {
        let has_illegal_lines =
            record.all_nodes().filter(|&it| record.is_illegal(it)).all(can_spell);
        let end = record.end();
        let is_over = record.board_result(&record.position(end)).is_some();
        let first_illegal = record.branches(end).find(|&next| {
            let is_tolerated = is_over || is_outside_rules(record.game(), record.text(next));
            has_illegal_lines && record.is_illegal(next) && is_tolerated
        });
        Self {
            record,
            has_illegal_lines,
            cut: first_illegal.is_none().then_some(end),
            first_illegal,
        }
    }

    pub fn branches(&self, node: Node) -> Vec<Node> {
        let is_written = |&it: &Node| {
            self.cut != Some(node) && (self.has_illegal_lines || !self.record.is_illegal(it))
        };
        let mut branches: Vec<Node> = self.record.branches(node).filter(is_written).collect();
        branches.sort_by_key(|&it| Some(it) != self.first_illegal);
        branches
    }

    /// Adds the lines that are left out to the list.
    pub fn report(&self, written: Written) -> Written {
        let mut after_cut = self.cut.into_iter().flat_map(|it| self.record.branches(it));
        let has_illegal_cut = after_cut.any(|it| self.record.is_illegal(it));
        let has_legal_cut = self.cut.is_some_and(|it| !self.record.children(it).is_empty());
        written
            .lacking("variations after the last move", has_legal_cut)
            .lacking(ILLEGAL_LINES, has_illegal_cut || !self.has_illegal_lines)
    }
}
