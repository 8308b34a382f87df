//! What can be done to a study.
//!
//! An action names its move by the line that leads to it, and not by a number. So it means the same
//! on a study that another board has changed meanwhile, and doing it twice is doing it once.

use std::collections::HashSet;

use plyforge::record::{Node, Record};
use plyforge::report::ReviewReport;
use plyforge_records::{copy_branch, set_main_line};
use serde::Deserialize;

use super::saved::SavedStudy;
use super::tree::{find, reach, step};

/// The longest line that one edit adds. Each of its moves replays the game.
const MOST_ADDED: usize = 256;
const MAX_NAME_CHARS: usize = 120;

/// What can be done at a move of a study.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum StudyAction {
    /// Only takes in what other boards have saved.
    Look,
    /// Adds a line, as far as it is new.
    Add {
        /// Its moves.
        moves: Vec<String>,
        /// How many of them lead to the position to show.
        shown: usize,
    },
    /// Makes the line through the move the main line.
    Promote,
    /// Deletes the move and all after it.
    Delete,
    /// Undoes a [`StudyAction::Delete`], and nothing that was done since.
    Restore {
        /// The study as it was before, encoded.
        from: String,
    },
    /// Rewrites the move's comment. Paragraphs that another board has added stay.
    Comment {
        /// The comment that the writer started from.
        was: String,
        /// What they made of it.
        text: String,
    },
    /// Names the study.
    Rename {
        /// Empty for none.
        name: String,
    },
    /// Keeps a review, unless a fuller one of the main line is there already.
    Review {
        /// It may be unfinished.
        report: Box<ReviewReport>,
    },
}

impl StudyAction {
    /// Carries it out at the end of `line`, and gives the node to show.
    pub(super) fn apply(&self, study: &mut SavedStudy, line: &[String]) -> Result<Node, String> {
        let record = &mut study.record;
        let (mut node, found) = find(record, line);
        if matches!(self, Self::Add { .. } | Self::Promote | Self::Comment { .. }) {
            // Another board may have deleted moves that this one is still working on.
            node = reach(record, line)?;
        }
        match self {
            Self::Look => {}
            Self::Add { moves, shown } => node = add(record, node, moves, *shown)?,
            Self::Promote => record.promote(node),
            Self::Delete if found < line.len() => {}
            Self::Delete => {
                let parent = record.parent(node).ok_or("the start cannot be deleted")?;
                record.remove(node);
                node = parent;
            }
            Self::Restore { from } => {
                node = restore(record, &SavedStudy::decode(from.as_bytes())?.record, line)?;
            }
            Self::Comment { was, text } => {
                record.set_comment(node, merged(record.comment(node), was.trim(), text.trim()));
            }
            Self::Rename { name } if name.chars().count() > MAX_NAME_CHARS => {
                return Err(format!("a name may have up to {MAX_NAME_CHARS} characters"));
            }
            Self::Rename { name } => study.name = name.replace(char::is_control, " ").trim().into(),
            Self::Review { report } => keep_review(study, report),
        }
        study.settle();
        Ok(node)
    }
}

fn add(record: &mut Record, from: Node, moves: &[String], shown: usize) -> Result<Node, String> {
    if moves.len() > MOST_ADDED {
        return Err(format!("a line may have up to {MOST_ADDED} moves"));
    }
    let mut line = vec![from];
    for (index, mv) in moves.iter().enumerate() {
        line.push(step(record, line[index], mv)?);
    }
    Ok(line[moves.len().min(shown)])
}

fn restore(record: &mut Record, old: &Record, line: &[String]) -> Result<Node, String> {
    let (deleted, found) = find(old, line);
    let start = |it: &Record| (it.game().to_string(), it.position(Node::START).setup());
    if found < line.len() || line.is_empty() || start(old) != start(record) {
        return Err("there is no such move to bring back".to_owned());
    }
    let parent = reach(record, &line[..found - 1])?;
    let restored = copy_branch(record, parent, old, deleted);
    if old.main_line().any(|it| it == deleted) || old.parent(deleted) == Some(old.end()) {
        let end = find(record, &old.moves()).0;
        set_main_line(record, end);
    }
    Ok(restored)
}

/// A three-way merge by paragraphs: `text`, after those that somebody else has added to `was`.
fn merged(stored: &str, was: &str, text: &str) -> String {
    let ours: HashSet<_> = was.lines().chain(text.lines()).map(str::trim).collect();
    let theirs = stored.lines().filter(|it| !ours.contains(it.trim()));
    theirs.chain([text]).collect::<Vec<_>>().join("\n").trim().to_owned()
}

fn keep_review(study: &mut SavedStudy, report: &ReviewReport) {
    // A review of more moves replaces one of fewer, as soon as it has judged any.
    let extent = |report: &ReviewReport| {
        let moves = report.restore(&study.record)?.moves;
        let judged = moves.iter().filter(|it| it.is_searched).count();
        (judged > 0).then_some((moves.len(), judged))
    };
    if extent(report).is_some() && extent(report) >= study.review.as_ref().and_then(extent) {
        study.review = Some(report.clone());
    }
}
