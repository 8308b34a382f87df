//! Plyforge's own format: a JSON object for each game. `docs/records.md` defines it.
//!
//! Variations are a flat list, so that no JSON reader meets deep nesting.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Fault, Parser, is_remark};
use crate::draft::{Draft, Rules};
use crate::source::Source;
use crate::{Node, Record, Written};
use plyforge_game::{GameResult, Player};

const VERSION: u64 = 1;

/// Comments by the number of moves of their line that come before them.
type Comments = BTreeMap<usize, String>;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u64,
    game: String,
    #[serde(default)]
    setup: Option<String>,
    moves: Vec<String>,
    #[serde(default)]
    result: Option<Winner>,
    #[serde(default)]
    players: Option<[Option<String>; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    date: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    tags: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    comments: Comments,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variations: Vec<Variation>,
    #[serde(flatten)]
    foreign: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
struct Variation {
    /// The line that it leaves: 0 is the main line, and the variations count from 1.
    line: usize,
    /// How many of that line's moves come first.
    after: usize,
    moves: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    comments: Comments,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Winner {
    P1,
    P2,
    Draw,
}

pub(super) struct Games;

impl Parser for Games {
    fn next(&mut self, source: &mut Source<'_>) -> Result<Option<Draft>, Fault> {
        while let Some(line) = source.line() {
            if !line.is_empty() && !is_remark(&line) {
                source.anchor();
                return Ok(Some(draft(parse(&line)?)?));
            }
        }
        Ok(None)
    }
}

fn parse(line: &str) -> Result<Stored, String> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
    }
    // serde repeats the input in its messages.
    let describe = |error: serde_json::Error| {
        let reason: String = super::one_line(&error.to_string()).chars().take(200).collect();
        format!("it is not a record: {reason}")
    };
    match serde_json::from_str::<Versioned>(line).map_err(describe)?.format {
        VERSION => serde_json::from_str(line).map_err(describe),
        other => Err(format!("it has format {other}, and this Plyforge reads format {VERSION}")),
    }
}

fn draft(stored: Stored) -> Result<Draft, String> {
    let mut draft = Draft::new(Rules::new(stored.game, &[]));
    (draft.setup, draft.date, draft.tags) = (stored.setup, stored.date, stored.tags);
    (draft.players, draft.foreign) = (stored.players.unwrap_or_default(), stored.foreign);
    draft.stated_result = stored.result.map(|winner| match winner {
        Winner::P1 => GameResult::Win(Player::First),
        Winner::P2 => GameResult::Win(Player::Second),
        Winner::Draw => GameResult::Draw,
    });
    let mut lines = vec![add_line(&mut draft, 0, stored.moves, stored.comments)?];
    for Variation { line, after, moves, comments } in stored.variations {
        let number = lines.len();
        let parent = *lines.get(line).and_then(|steps| steps.get(after)).ok_or_else(|| {
            format!(
                "variation {number} follows move {after} of line {line}, which is not before it"
            )
        })?;
        lines.push(add_line(&mut draft, parent, moves, comments)?);
    }
    Ok(draft)
}

/// Returns the line's steps, from `parent` on.
fn add_line(
    draft: &mut Draft,
    parent: usize,
    moves: Vec<String>,
    comments: Comments,
) -> Result<Vec<usize>, String> {
    let mut steps = vec![parent];
    for mv in moves {
        steps.push(draft.add(steps[steps.len() - 1], mv, None)?);
    }
    for (after, comment) in comments {
        let missing = || format!("a comment follows move {after}, which its line does not have");
        draft.add_comment(*steps.get(after).ok_or_else(missing)?, &comment);
    }
    Ok(steps)
}

pub(crate) fn write(record: &Record) -> Written {
    let mut lines = Vec::new();
    let mut waiting = VecDeque::from([(0, 0, Node::START)]);
    while let Some((line, after, first)) = waiting.pop_front() {
        let mut variation = Variation { line, after, moves: Vec::new(), comments: Comments::new() };
        for node in record.line_from(first) {
            variation.moves.extend(record.last_move(node).map(str::to_owned));
            let played = variation.moves.len();
            if !record.comment(node).is_empty() {
                variation.comments.insert(played, record.comment(node).to_owned());
            }
            waiting
                .extend(record.children(node).iter().skip(1).map(|&it| (lines.len(), played, it)));
        }
        lines.push(variation);
    }
    let Variation { moves, comments, .. } = lines.remove(0);
    let stored = Stored {
        format: VERSION,
        game: record.game().to_string(),
        setup: record.start().origin(),
        moves,
        result: record.result().map(|result| match result {
            GameResult::Win(Player::First) => Winner::P1,
            GameResult::Win(Player::Second) => Winner::P2,
            GameResult::Draw => Winner::Draw,
        }),
        players: Some(record.players.clone()),
        date: record.date.clone(),
        tags: record.tags.clone(),
        comments,
        variations: lines,
        foreign: record.foreign.clone(),
    };
    let text = serde_json::to_string(&stored).expect("every key is a string or a number");
    Written::without(record, text + "\n", &[])
}
