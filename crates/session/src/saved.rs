//! A saved game: one record, with tags for what a record has no field for.

use jiff::tz::TimeZone;
use plyforge::record::{Format, ReadError, Reader, Record};
use plyforge::{GameResult, Player, Position};

use crate::clock::{self, GameClock, Timestamp};
use crate::rating::{self, RATED};
use crate::seat::Seat;

pub(crate) const SEATS: [&str; 2] = ["seat1", "seat2"];
pub(crate) const TERMINATION: &str = "termination";

/// Whether a tag only serves to resume a game, and so is nothing to show.
pub fn is_bookkeeping(tag: &str) -> bool {
    SEATS.contains(&tag) || clock::STATE_TAGS.contains(&tag) || [TERMINATION, RATED].contains(&tag)
}

/// How a game was lost without being played out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    /// The loser gave up.
    Resignation,
    /// The loser's clock ran out.
    Time,
}

impl Forfeit {
    /// How a record says that its game was given up, if it does.
    pub fn of(record: &Record) -> Option<Self> {
        let tag = record.tags.get(TERMINATION)?;
        [Self::Resignation, Self::Time].into_iter().find(|it| it.tag() == tag)
    }

    fn tag(self) -> &'static str {
        match self {
            Self::Resignation => "resignation",
            Self::Time => "time",
        }
    }
}

/// A game with all that is needed to go on with it, from the end of its main line.
#[derive(Clone, Debug)]
pub struct SavedGame {
    /// The moves.
    pub record: Record,
    /// Who plays player 1, and who player 2.
    pub seats: [Seat; 2],
    /// `None` in a game without one.
    pub clock: Option<GameClock>,
}

impl SavedGame {
    /// A game without a clock that has reached `position`, dated in UTC.
    pub fn new(position: &Position, seats: [Seat; 2], now: Timestamp) -> Self {
        let mut record = Record::new(position);
        record.date = Some(TimeZone::UTC.to_datetime(now).date().to_string());
        rating::enter(&mut record, seats);
        Self { record, seats, clock: None }
    }

    /// Ends the game as a loss for `loser`.
    pub(crate) fn terminate(&mut self, loser: Player, how: Forfeit) {
        self.record.stated_result = Some(GameResult::Win(loser.other()));
        self.record.tags.insert(TERMINATION.to_owned(), how.tag().to_owned());
    }

    /// Withdraws a result that the board did not give.
    pub(crate) fn reopen(&mut self) {
        self.record.stated_result = None;
        self.record.tags.remove(TERMINATION);
    }

    /// The players' names: their own if they have any, and else those of their seats.
    pub fn names(&self) -> [String; 2] {
        [0, 1].map(|index| {
            let own = self.record.players[index].clone().filter(|it| !Seat::is_default_name(it));
            own.unwrap_or_else(|| self.seats[index].to_string())
        })
    }

    /// The record as it is stored, with the seats and the clock as tags.
    pub fn to_record(&self) -> Record {
        let mut record = self.record.clone();
        record.players = self.names().map(Some);
        record.tags.extend(SEATS.map(str::to_owned).into_iter().zip(self.seats.map(Seat::tag)));
        if let Some(clock) = &self.clock {
            clock.write_tags(&mut record.tags);
        }
        record
    }

    /// The reverse of [`SavedGame::to_record`]. A record without seats is a game of two humans.
    /// The error says which tag is at fault.
    pub fn from_record(mut record: Record) -> Result<Self, String> {
        let [first, second] = SEATS.map(|name| match record.tags.remove(name) {
            None => Ok(Seat::Human),
            Some(text) => Seat::from_tag(&text).ok_or_else(|| {
                format!(
                    "its tag `{name}` is not `human`, `level N`, `classic` or `classic depth N`"
                )
            }),
        });
        let clock = GameClock::take_tags(&mut record.tags)?;
        Ok(Self { record, seats: [first?, second?], clock })
    }

    /// What a store holds of the game: one line of JSON.
    pub fn encode(&self) -> Result<Vec<u8>, String> {
        let written = self.to_record().write(Format::Jsonl).map_err(|error| error.to_string())?;
        Ok(written.text.into_bytes())
    }

    /// The reverse of [`SavedGame::encode`]. The error says what is wrong.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let mut reader = Reader::new(bytes, None);
        let record = match reader.next().ok_or("it holds no game")? {
            Ok(entry) => entry.record,
            Err(ReadError::Game { reason, .. }) => return Err(reason),
            Err(error) => return Err(error.to_string()),
        };
        // Saving would drop the others.
        if reader.next().is_some() {
            return Err("it holds more than one game".to_owned());
        }
        Self::from_record(record)
    }
}
