//! A review in progress: its limits, and what is known of it so far.

use std::time::Duration;

use plyforge::record::Record;
use plyforge::report::{MoveReport, ReviewReport};
use plyforge::{Engine, Limits, Stop};
use serde::Serialize;

const DEFAULT_BUDGET: Duration = Duration::from_secs(20);
/// What the average move of a short game takes of the default budget, at most.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);

/// The time for the average move of a review, from a budget for the game or else by default.
pub fn move_time(record: &Record, budget: Option<Duration>) -> Duration {
    // The last position is searched too.
    let positions = record.main_line().count() as u32 + 1;
    budget.map_or((DEFAULT_BUDGET / positions).min(DEFAULT_MOVE_TIME), |it| it / positions)
}

/// As much of a review as is done.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ReviewProgress {
    /// While it runs: the moves judged so far, from the last.
    pub judged: Vec<MoveReport>,
    /// Once it is done: the review.
    pub report: Option<ReviewReport>,
}

/// Reviews a record's main line in the default time, and tells of each move as it is judged.
pub fn run(
    engine: &mut Engine,
    record: &Record,
    stop: &Stop,
    mut tell: impl FnMut(MoveReport),
) -> ReviewProgress {
    let limits = Limits::default().with_time(move_time(record, None));
    let review = engine.review(record, limits, stop, |it| tell(MoveReport::new(it)));
    ReviewProgress { judged: Vec::new(), report: Some(ReviewReport::new(record, &review)) }
}
