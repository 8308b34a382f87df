//! Leaving root moves out of an answer, for any engine: it values that many more, and drops them.

use std::collections::HashSet;

use plyforge_registry::{Position, replay};
use plyforge_search::{Analysis, Request, restrict};

/// The legal moves among a request's excluded ones, in the standard spelling.
pub(crate) struct Excluded(HashSet<String>);

impl Excluded {
    /// Reads the request's excluded moves, and raises its lines to make up for them.
    pub fn take(position: &Position, request: &mut Request) -> Self {
        let spelt = |mv: &String| replay(position).standard_move(mv).ok();
        let moves: HashSet<_> = request.excluded.iter().filter_map(spelt).collect();
        request.lines = request.lines.max(1).saturating_add(moves.len());
        Self(moves)
    }

    pub fn remove_from(&self, position: &Position, analysis: Analysis) -> Analysis {
        if self.0.is_empty() {
            return analysis;
        }
        restrict(analysis, |mv| !self.0.contains(mv), || position.nearby_moves())
    }
}
