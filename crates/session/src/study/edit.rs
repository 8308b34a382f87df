//! Adding, promoting and deleting variations.

use plyforge::record::{Node, Record};
use serde::{Deserialize, Serialize};

use super::tree::nodes;
use super::view::{StatedEnding, StudyView, read_record};

/// The longest line that one edit adds. Each of its moves replays the game.
const MOST_ADDED: usize = 256;

/// A change to a study.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct StudyEdit {
    /// As in the [`StudyView`].
    pub record: String,
    /// As in the [`StudyView`].
    pub stated: Option<StatedEnding>,
    /// The number of the move that the action is at.
    pub at: usize,
    /// What to do there.
    pub action: StudyAction,
}

/// What can be done at a move of a study.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum StudyAction {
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
}

/// A study after an edit.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct EditedStudy {
    /// The study. Its moves are numbered anew.
    pub view: Box<StudyView>,
    /// The number of the move to show.
    pub at: usize,
    /// How many moves of the main line are as before. A review of no more than these still holds.
    pub unchanged: usize,
}

impl StudyEdit {
    /// Makes the change, or says why not.
    pub fn apply(self) -> Result<EditedStudy, String> {
        let mut record = read_record(self.record.as_bytes())?;
        let node = *nodes(&record).get(self.at).ok_or("the study has no such move")?;
        let before: Vec<Node> = record.main_line().collect();
        let shown = self.action.apply(&mut record, node)?;
        if let Some(stated) = &self.stated {
            stated.apply(&mut record);
        }
        let mut view = StudyView::new(&record, Vec::new())?;
        view.stated = self.stated;
        Ok(EditedStudy {
            view,
            at: nodes(&record).iter().position(|&it| it == shown).unwrap_or(0),
            unchanged: record.main_line().zip(before).take_while(|(now, was)| now == was).count(),
        })
    }
}

impl StudyAction {
    /// Gives the node to show.
    fn apply(&self, record: &mut Record, node: Node) -> Result<Node, String> {
        match self {
            Self::Add { moves, .. } if moves.len() > MOST_ADDED => {
                Err(format!("a line may have up to {MOST_ADDED} moves"))
            }
            Self::Add { moves, shown } => {
                let mut line = vec![node];
                for (index, mv) in moves.iter().enumerate() {
                    line.push(record.play(line[index], mv).map_err(|it| it.to_string())?);
                }
                Ok(line[moves.len().min(*shown)])
            }
            Self::Promote => {
                record.promote(node);
                Ok(node)
            }
            Self::Delete => {
                let parent = record.parent(node).ok_or("the start cannot be deleted")?;
                record.remove(node);
                Ok(parent)
            }
        }
    }
}
