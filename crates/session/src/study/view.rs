//! A record, laid out for a front end.

use plyforge::record::{Format, Node, Reader, Record};
use plyforge::{GameResult, Player};
use serde::{Deserialize, Serialize};

use super::tree::{StudyMove, moves};
use crate::saved::{Forfeit, TERMINATION, is_bookkeeping};
use crate::view::winner;

/// The tag of a game in which each player has the other's usual colour.
const COLOURS: (&str, &str) = ("colours", "swapped");

/// Whether each player of a record has the other's usual colour.
pub fn is_swapped(record: &Record) -> bool {
    record.tags.get(COLOURS.0).is_some_and(|it| it == COLOURS.1)
}

/// Says so in the record, if they have.
pub fn set_swapped(record: &mut Record, swapped: bool) {
    record.tags.extend(swapped.then(|| (COLOURS.0.to_owned(), COLOURS.1.to_owned())));
}

/// The first game of a text, or why there is none.
pub fn read_record(bytes: &[u8]) -> Result<Record, String> {
    let entry = Reader::new(bytes, None).next().ok_or("it holds no game")?;
    Ok(entry.map_err(|it| it.to_string())?.record)
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Ending {
    /// None in a draw.
    pub winner: Option<usize>,
    /// None if it was played out.
    pub by: Option<EndedBy>,
}

/// How a game ended early.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum EndedBy {
    Resignation,
    Time,
}

impl Ending {
    /// That of a record's main line, if it has ended.
    pub fn of(record: &Record) -> Option<Self> {
        let by = Forfeit::of(record).map(|how| match how {
            Forfeit::Resignation => EndedBy::Resignation,
            Forfeit::Time => EndedBy::Time,
        });
        record.result().map(|result| Self { winner: winner(result), by })
    }
}

/// The result that a record stated when it was opened. It holds only while the main line is the same.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct StatedEnding {
    moves: String,
    winner: Option<usize>,
    termination: Option<String>,
}

impl StatedEnding {
    fn of(record: &Record) -> Option<Self> {
        Some(Self {
            winner: winner(record.stated_result?),
            moves: record.moves().join(" "),
            termination: record.tags.get(TERMINATION).cloned(),
        })
    }

    /// Gives the record this result if it has these moves, and else none.
    pub(super) fn apply(&self, record: &mut Record) {
        let holds = record.moves().join(" ") == self.moves;
        let winner = self.winner.and_then(|it| Player::BOTH.get(it).copied());
        record.stated_result = holds.then(|| winner.map_or(GameResult::Draw, GameResult::Win));
        record.tags.remove(TERMINATION);
        let termination = self.termination.clone().filter(|_| holds);
        record.tags.extend(termination.map(|it| (TERMINATION.to_owned(), it)));
    }
}

/// A record, laid out for a front end.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct StudyView {
    /// The rules.
    pub game: String,
    /// Where the moves start.
    pub position: String,
    /// Whether each player has the other's usual colour.
    pub swapped: bool,
    /// The whole record in JSON Lines, to be exported or sent back with an edit.
    pub record: String,
    /// To be sent back with an edit.
    pub stated: Option<StatedEnding>,
    /// The players' names.
    pub players: [Option<String>; 2],
    /// The date and the tags, by name.
    pub facts: Vec<[String; 2]>,
    /// How the main line ends.
    pub ending: Option<Ending>,
    /// What is said of the start.
    pub comment: String,
    /// Each comes after its parent, and a line's own move before its variations.
    pub moves: Vec<StudyMove>,
    /// What the record's file got wrong.
    pub warnings: Vec<String>,
}

impl StudyView {
    /// Opens a record.
    pub fn new(record: &Record, warnings: Vec<String>) -> Result<Box<Self>, String> {
        let date = record.date.iter().map(|date| ["date".to_owned(), date.clone()]);
        let tags =
            record.tags.iter().filter(|&(name, _)| !is_bookkeeping(name) && name != COLOURS.0);
        Ok(Box::new(Self {
            game: record.game().to_string(),
            position: record.position(Node::START).to_string(),
            swapped: is_swapped(record),
            record: record.write(Format::Jsonl).map_err(|it| it.to_string())?.text,
            stated: StatedEnding::of(record),
            players: record.players.clone(),
            facts: date.chain(tags.map(|(name, text)| [name.clone(), text.clone()])).collect(),
            ending: Ending::of(record),
            comment: record.comment(Node::START).to_owned(),
            moves: moves(record),
            warnings,
        }))
    }
}
