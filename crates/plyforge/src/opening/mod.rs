//! Opening books as the engine uses them. [`crate::book`] grows them.

mod book;
mod file;
mod play;

pub(crate) use book::StoredMove;
pub use book::{Book, BookError, BookMove};
pub(crate) use play::choose_move;
