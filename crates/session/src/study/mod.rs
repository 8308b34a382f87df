//! A record under analysis: its tree of variations, and the edits that a person makes to it.
//!
//! A front end holds a [`StudyView`], draws it, and follows its links from move to move. To change
//! the tree it sends a [`StudyEdit`] and gets a new view, so no state is kept here between messages.

mod edit;
mod tree;
mod view;

pub use edit::{EditedStudy, StudyAction, StudyEdit};
pub use tree::{StudyMove, moves};
pub use view::{EndedBy, Ending, StatedEnding, StudyView, is_swapped, read_record, set_swapped};
