//! Stored reviews. One is of a line of moves, and serves every game that has that line.

use std::time::Duration;

use plyforge::record::Record;
use plyforge::report::ReviewReport;
use plyforge::review::Review;
use plyforge::{Engine, Limits, Stop};
use plyforge_explorer::Digest;
use plyforge_session::review;
use rusqlite::{OptionalExtension, params};

use crate::database::{Database, millis};
use crate::error::DatabaseError;

impl Database {
    /// The stored review of a game's main line, if it had `move_time` or more for the average move.
    /// It may have been stopped before it judged every move.
    pub fn review(
        &self,
        record: &Record,
        move_time: Duration,
    ) -> Result<Option<Review>, DatabaseError> {
        let sql = "SELECT report FROM reviews WHERE line = ? AND move_ms >= ?";
        let key = params![Digest::of_line(record).0, millis(move_time)];
        let text: Option<String> =
            self.connection.prepare_cached(sql)?.query_row(key, |row| row.get(0)).optional()?;
        let report = text.and_then(|it| serde_json::from_str::<ReviewReport>(&it).ok());
        Ok(report.and_then(|it| it.restore(record)))
    }

    /// The stored review of a game's main line, however short.
    pub fn any_review(&self, record: &Record) -> Result<Option<Review>, DatabaseError> {
        self.review(record, Duration::ZERO)
    }

    /// Stores a review that lists every move, unless the stored one has judged more or had longer.
    pub fn keep_review(
        &self,
        record: &Record,
        review: &Review,
        move_time: Duration,
    ) -> Result<(), DatabaseError> {
        let sql = "INSERT INTO reviews VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE
                   SET judged = ?2, move_ms = ?3, report = ?4 WHERE (?2, ?3) > (judged, move_ms)";
        let judged = review.moves.iter().filter(|it| it.is_searched).count();
        if judged > 0 {
            let report = serde_json::to_string(&ReviewReport::new(record, review));
            let report = report.expect("a report is JSON");
            let line = Digest::of_line(record).0;
            self.connection.execute(sql, params![line, judged, millis(move_time), report])?;
        }
        Ok(())
    }

    /// Judges what the stored review has not, and stores that. Says whether there was anything.
    pub fn complete_review(
        &self,
        engine: &mut Engine,
        record: &Record,
        move_time: Duration,
        stop: &Stop,
    ) -> Result<bool, DatabaseError> {
        let known = self.review(record, move_time)?.unwrap_or_else(|| Review::pending(record));
        if known.moves.iter().all(|it| it.is_searched) {
            return Ok(false);
        }
        let (known, limits) =
            (ReviewReport::new(record, &known), Limits::default().with_time(move_time));
        let review = review::run(engine, record, Some(&known), limits, stop, drop);
        self.keep_review(record, &review, move_time).map(|()| true)
    }
}
