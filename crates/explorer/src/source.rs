//! Where games are kept.

use crate::filter::Selection;
use crate::index::{Digest, NameId, Posting};
use crate::names::{NameKind, NamePattern};

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExplorerError {
    /// The question is at fault.
    #[error("{0}")]
    Question(String),
    /// The games cannot be read.
    #[error("{0}")]
    Source(String),
}

/// Indexed games, which do not change while they are being asked.
pub trait GameSource {
    /// The name that the pattern spells in full if there is one, and else all that it is in.
    fn names(
        &self,
        kind: NameKind,
        pattern: &NamePattern,
    ) -> Result<Vec<(NameId, String)>, ExplorerError>;

    /// The text that has this number.
    fn name(&self, id: NameId) -> Result<String, ExplorerError>;

    /// The numbers of the selected games, in order.
    fn games(&self, selection: &Selection) -> Result<Vec<u32>, ExplorerError>;

    /// The postings of the selected games for one position, in order.
    fn postings(&self, key: i64, selection: &Selection) -> Result<Vec<Posting>, ExplorerError>;

    /// As [`GameSource::postings`], in any order, where one may stand for a number of games with the
    /// same move, year and result. The latest [`SAMPLES`](crate::SAMPLES) games are all there.
    fn counts(
        &self,
        key: i64,
        selection: &Selection,
    ) -> Result<Vec<(Posting, u32)>, ExplorerError> {
        Ok(self.postings(key, selection)?.into_iter().map(|it| (it, 1)).collect())
    }

    /// A game's record, as a line of JSON.
    fn text(&self, game: u32) -> Result<String, ExplorerError>;

    /// A game's digest.
    fn digest(&self, game: u32) -> Result<Digest, ExplorerError>;

    /// The number of the game that has this digest.
    fn find(&self, digest: Digest) -> Result<Option<u32>, ExplorerError>;
}
