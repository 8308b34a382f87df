//! What a board needs to know of a record: its colours and how it ends.

use plyforge::Player;
use plyforge::record::{Reader, Record};
use serde::Serialize;

use crate::saved::{Forfeit, SEATS};
use crate::seat::Seat;
use crate::view::winner;

/// The tag of a game in which each player has the other's usual colour.
pub(super) const COLOURS: (&str, &str) = ("colours", "swapped");

/// Whether each player of a record has the other's usual colour.
pub fn is_swapped(record: &Record) -> bool {
    record.tags.get(COLOURS.0).is_some_and(|it| it == COLOURS.1)
}

/// Says so in the record, if they have.
pub fn set_swapped(record: &mut Record, swapped: bool) {
    record.tags.extend(swapped.then(|| (COLOURS.0.to_owned(), COLOURS.1.to_owned())));
}

/// The players who were people, if the record is of a game that was played at a board.
pub fn people(record: &Record) -> Option<Vec<Player>> {
    let seats = SEATS.map(|tag| Seat::from_tag(record.tags.get(tag)?));
    let people = Player::BOTH.into_iter().filter(|it| seats[it.index()] == Some(Seat::Human));
    (seats != [None; 2]).then(|| people.collect())
}

/// The first game of a text, or why there is none.
pub fn read_record(bytes: &[u8]) -> Result<Record, String> {
    let entry = Reader::new(bytes, None).next().ok_or("it holds no game")?;
    Ok(entry.map_err(|it| it.to_string())?.record)
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Ending {
    /// None in a draw.
    pub winner: Option<usize>,
    /// None if it was played out.
    pub by: Option<EndedBy>,
}

/// How a game ended early.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum EndedBy {
    Resignation,
    Time,
}

impl Ending {
    /// That of a record's main line, if it has ended.
    pub fn of(record: &Record) -> Option<Self> {
        let by = Forfeit::of(record).map(|how| match how {
            Forfeit::Resignation => EndedBy::Resignation,
            Forfeit::Time => EndedBy::Time,
        });
        record.result().map(|result| Self { winner: winner(result), by })
    }
}
