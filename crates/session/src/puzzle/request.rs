//! The page's messages about puzzles.

use plyforge::Player;
use plyforge::report::ReviewReport;
use plyforge::review::Reason;
use serde::{Deserialize, Serialize};

use super::set::PuzzleSet;
use super::stored::Puzzle;
use crate::clock::Timestamp;
use crate::id::GameId;
use crate::retry::RetryAttempt;
use crate::study::{read_record, set_swapped};

/// What the page asks of the puzzles.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum PuzzleRequest {
    /// The next puzzle that is due. Those `skipped` come last, in that order.
    Next {
        skipped: Vec<String>,
    },
    /// Adds the mistakes that `players` made in a record, which is in JSON Lines.
    Add {
        record: String,
        swapped: bool,
        review: Box<ReviewReport>,
        players: Vec<usize>,
    },
    Grade {
        id: String,
        solved: bool,
    },
    Remove {
        id: String,
    },
}

/// How the puzzles stand after a [`PuzzleRequest`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PuzzleAnswer {
    /// What was done.
    note: String,
    due: usize,
    total: usize,
    next: Option<PuzzleView>,
    /// How long until another is due.
    wait: Option<String>,
    faults: Vec<String>,
}

/// A puzzle to pose.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PuzzleView {
    id: String,
    /// To be sent as a retry, with the move tried.
    attempt: RetryAttempt,
    best_line: Vec<String>,
    /// Why the best move is good.
    merit: Option<Reason>,
    /// Why the move played is not, where that says more.
    fault: Option<Reason>,
}

impl PuzzleView {
    fn new(id: &GameId, puzzle: &Puzzle) -> Result<Self, String> {
        Ok(Self {
            id: id.to_string(),
            attempt: puzzle.attempt(""),
            merit: Reason::in_favour(&puzzle.position()?, &puzzle.best_line),
            best_line: puzzle.best_line.clone(),
            fault: puzzle.fault().cloned(),
        })
    }
}

impl PuzzleRequest {
    /// Carries it out, or says why not.
    pub fn apply(&self, set: &PuzzleSet<'_>, now: Timestamp) -> Result<PuzzleAnswer, String> {
        let name = |id: &str| id.parse::<GameId>().map_err(|_| "there is no such puzzle");
        let done = match self {
            Self::Next { .. } => Ok(String::new()),
            Self::Add { record, swapped, review, players } => {
                let mut record = read_record(record.as_bytes())?;
                set_swapped(&mut record, *swapped);
                let review = review.restore(&record).ok_or("the review is of another game")?;
                let players: Vec<_> =
                    Player::BOTH.into_iter().filter(|it| players.contains(&it.index())).collect();
                set.add(&record, &review, &players, now)
            }
            Self::Grade { id, solved } => set.grade(&name(id)?, *solved, now),
            Self::Remove { id } => set.remove(&name(id)?),
        };
        let note = done.map_err(|it| it.to_string())?;
        let queue = set.queue(now).map_err(|it| it.to_string())?;
        let skipped = if let Self::Next { skipped } = self { &skipped[..] } else { &[] };
        let rank = |id: String| skipped.iter().rposition(|it| *it == id);
        let next = queue.due.iter().min_by_key(|(id, _)| rank(id.to_string()));
        Ok(PuzzleAnswer {
            note,
            due: queue.due.len(),
            total: queue.total,
            next: next.map(|(id, puzzle)| PuzzleView::new(id, puzzle)).transpose()?,
            wait: queue.wait,
            faults: queue.faults,
        })
    }
}
