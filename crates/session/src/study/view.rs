//! A study as a page is told of it, and the edits that the page sends.

use plyforge::record::Node;
use plyforge::report::ReviewReport;
use serde::{Deserialize, Serialize};

use super::edit::StudyAction;
use super::record::{COLOURS, Ending, is_swapped, people};
use super::session::{HeldStudy, StudySession};
use super::tree::{StudyMove, moves, nodes};
use crate::clock::Timestamp;
use crate::saved::is_bookkeeping;
use crate::store::GameStore;

/// A study, laid out for a front end.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct StudyView {
    /// To be sent back with an edit.
    pub held: HeldStudy,
    /// What a person has called it. It may be empty.
    pub name: String,
    /// The name, or words that stand in for one.
    pub title: String,
    /// The rules.
    pub game: String,
    /// Where the moves start.
    pub position: String,
    /// Whether each player has the other's usual colour.
    pub swapped: bool,
    /// The players' names.
    pub players: [Option<String>; 2],
    /// The players who were people, in a game that was played at a board.
    pub people: Option<Vec<usize>>,
    /// The date and the tags, by name.
    pub facts: Vec<[String; 2]>,
    /// How the main line ends.
    pub ending: Option<Ending>,
    /// Whether the main line is a game that was played, so that moves after it stay variations.
    pub closed: bool,
    /// What is said of the start.
    pub comment: String,
    /// Each comes after its parent, and a line's own move before its variations.
    pub moves: Vec<StudyMove>,
    /// Of the main line, or of its first part.
    pub review: Option<ReviewReport>,
    /// What the record's file got wrong.
    pub warnings: Vec<String>,
}

impl StudyView {
    /// Lays a study out.
    pub fn new(session: &StudySession, warnings: Vec<String>) -> Result<Box<Self>, String> {
        let (study, record) = (session.study(), &session.study().record);
        let date = record.date.iter().map(|date| ["date".to_owned(), date.clone()]);
        let tags =
            record.tags.iter().filter(|&(name, _)| !is_bookkeeping(name) && name != COLOURS.0);
        Ok(Box::new(Self {
            held: session.hold()?,
            name: study.name.clone(),
            title: study.title(),
            game: record.game().to_string(),
            position: record.position(Node::START).to_string(),
            swapped: is_swapped(record),
            players: record.players.clone(),
            people: people(record).map(|all| all.iter().map(|it| it.index()).collect()),
            facts: date.chain(tags.map(|(name, text)| [name.clone(), text.clone()])).collect(),
            ending: Ending::of(record),
            closed: study.is_closed(),
            comment: record.comment(Node::START).to_owned(),
            moves: moves(record),
            review: study.review().cloned(),
            warnings,
        }))
    }
}

/// A change to a study.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct StudyEdit {
    /// As in the [`StudyView`].
    pub held: HeldStudy,
    /// The moves up to the one that the action is at.
    pub line: Vec<String>,
    /// What to do there.
    pub action: StudyAction,
}

/// A study after an edit.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct EditedStudy {
    /// The study. Its moves are numbered anew.
    pub view: Box<StudyView>,
    /// The number of the move to show.
    pub at: usize,
    /// After a deletion: what [`StudyAction::Restore`] needs.
    pub before: Option<String>,
}

impl StudyEdit {
    /// Makes the change and saves it, or says why not.
    pub fn apply(&self, store: &dyn GameStore, now: Timestamp) -> Result<EditedStudy, String> {
        let mut session = StudySession::resume(&self.held)?;
        let (shown, before) = session.apply(store, &self.line, &self.action, now)?;
        let view = StudyView::new(&session, Vec::new())?;
        let has_deleted = matches!(self.action, StudyAction::Delete) && before != view.held.text;
        Ok(EditedStudy {
            view,
            at: nodes(&session.study().record).iter().position(|&it| it == shown).unwrap_or(0),
            before: has_deleted.then_some(before),
        })
    }
}
