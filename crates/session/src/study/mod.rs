//! A record under analysis: its tree of variations, its comments, its name and its review.
//!
//! A [`StudySession`] keeps a [`SavedStudy`] in step with a store, which other boards may be writing
//! too. A page holds a [`StudyView`], draws it, and follows its links from move to move. To change
//! it, the page sends a [`StudyEdit`] and gets a new view, so no state is kept between messages.

mod edit;
mod played;
mod record;
mod saved;
mod session;
mod tree;
mod view;

pub use edit::StudyAction;
pub use record::{EndedBy, Ending, is_swapped, people, read_record, set_swapped};
pub use saved::SavedStudy;
pub use session::{HeldStudy, StudySession};
pub(crate) use tree::nodes;
pub use tree::{StudyMove, moves};
pub use view::{EditedStudy, StudyEdit, StudyView};
