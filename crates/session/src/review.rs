//! A review that can be stopped, stored and taken up again.
//!
//! Its whole state is a [`ReviewReport`], which serde writes and reads. That lists every move of the
//! line from the first moment, and those still to be judged have `searched: false`.

use std::time::Duration;

use plyforge::record::Record;
use plyforge::report::ReviewReport;
use plyforge::review::Review;
use plyforge::{Engine, Limits, Stop};
use serde::{Deserialize, Serialize};

const DEFAULT_BUDGET: Duration = Duration::from_secs(20);
/// What the average move of a short game takes of the default budget, at most.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);
/// Each telling holds the whole review, so a long game is told of in steps of several moves.
const MOST_TELLINGS: usize = 100;

/// The time for the average move of a review, from a budget for the game or else by default.
pub fn move_time(record: &Record, budget: Option<Duration>) -> Duration {
    // The last position is searched too.
    let positions = record.main_line().count() as u32 + 1;
    budget.map_or((DEFAULT_BUDGET / positions).min(DEFAULT_MOVE_TIME), |it| it / positions)
}

/// What a front end asks to have reviewed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ReviewRequest {
    /// The record, in JSON Lines.
    pub record: String,
    /// An earlier review of it, to go on from.
    pub known: Option<ReviewReport>,
}

/// The usual limits for [`run`].
pub fn limits(record: &Record) -> Limits {
    Limits::default().with_time(move_time(record, None))
}

/// Reviews a record's main line, and tells how it stands at the start and as moves are judged.
///
/// What `known` has judged is kept, if it is a review of this same line.
pub fn run(
    engine: &mut Engine,
    record: &Record,
    known: Option<&ReviewReport>,
    limits: Limits,
    stop: &Stop,
    mut tell: impl FnMut(ReviewReport),
) -> Review {
    let pending = Review::pending(record);
    let length = pending.moves.len();
    let known = known.and_then(|it| it.restore(record)).filter(|it| it.moves.len() == length);
    let known = known.unwrap_or(pending);
    let mut review = known.clone();
    tell(ReviewReport::new(record, &review));
    engine.resume_review(record, &known, limits, stop, |judgement| {
        review.moves[judgement.number - 1] = judgement.clone();
        if judgement.number % length.div_ceil(MOST_TELLINGS) == 0 {
            tell(ReviewReport::new(record, &review));
        }
    });
    review
}

/// The record for an export: with a comment on each marked move, and the better lines as variations.
/// A review of other moves adds nothing.
pub fn annotated(record: &Record, report: &ReviewReport) -> Record {
    let mut annotated = record.clone();
    if let Some(review) = report.restore(record) {
        review.annotate(&mut annotated);
    }
    annotated
}
