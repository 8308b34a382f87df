//! A saved game, and the tags that hold what a record has no field for.

use std::fmt;
use std::time::Duration;

use plyforge::record::Record;
use plyforge::{EngineKind, EngineOptions, GameResult, Level, Player, Position};

const SEATS: [&str; 2] = ["seat1", "seat2"];
/// `INITIAL+INCREMENT` in seconds, as PGN has it.
const TIME_CONTROL: &str = "time_control";
const TIME_LEFT: [&str; 2] = ["time_left1", "time_left2"];
const TERMINATION: &str = "termination";
/// Longer than anyone plays, and short enough that sums of times cannot overflow.
const MAX_SECONDS: f64 = 1e9;

/// Whether a tag only serves to resume a game, and so is nothing to show.
pub fn is_bookkeeping(tag: &str) -> bool {
    SEATS.contains(&tag) || TIME_LEFT.contains(&tag) || tag == TERMINATION
}

/// Who plays one side. It is displayed as the player's name in a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// A person.
    Human,
    /// The main engine.
    Level(Level),
    /// The classic engine.
    Classic {
        /// How far it looks; `None` for the game's usual depth.
        depth: Option<u32>,
    },
}

impl Seat {
    /// The engine at its best, which also gives all hints and values.
    pub const FULL_STRENGTH: Self = Self::Level(Level::MAX);

    /// `options`, changed to those of this seat's engine. A depth goes with each request instead.
    pub fn engine_options(self, mut options: EngineOptions) -> EngineOptions {
        (options.kind, options.level, options.eval) = match self {
            Self::Human => (EngineKind::Main, Level::MAX, None),
            Self::Level(level) => (EngineKind::Main, level, None),
            Self::Classic { .. } => (EngineKind::Classic, Level::MAX, options.eval),
        };
        options
    }

    fn tag(self) -> String {
        match self {
            Self::Human => "human".to_owned(),
            Self::Level(level) => format!("level {}", level.number()),
            Self::Classic { depth: None } => "classic".to_owned(),
            Self::Classic { depth: Some(depth) } => format!("classic depth {depth}"),
        }
    }

    fn from_tag(text: &str) -> Option<Self> {
        match text.split(' ').collect::<Vec<_>>()[..] {
            ["human"] => Some(Self::Human),
            ["level", number] => Level::new(number.parse().ok()?).map(Self::Level),
            ["classic"] => Some(Self::Classic { depth: None }),
            ["classic", "depth", depth] => {
                Some(Self::Classic { depth: Some(depth.parse().ok().filter(|&it| it > 0)?) })
            }
            _ => None,
        }
    }

    /// Whether a player's name is one that a seat gives, and not one that somebody chose.
    fn gives(name: &str) -> bool {
        name == "Human" || name.strip_prefix("Plyforge ").and_then(Self::from_tag).is_some()
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => formatter.write_str("Human"),
            engine => write!(formatter, "Plyforge {}", engine.tag()),
        }
    }
}

/// A game's clock. It is stored to the millisecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameClock {
    /// What each side starts with.
    pub initial: Duration,
    /// What a side gains with each turn.
    pub increment: Duration,
    /// What player 1 and player 2 have left.
    pub left: [Duration; 2],
}

/// How a game was lost without being played out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concession {
    /// The loser gave up.
    Resignation,
    /// The loser's clock ran out.
    Time,
}

impl Concession {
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
    /// A game of today, without a clock, that has reached `position`.
    pub fn new(position: &Position, seats: [Seat; 2]) -> Self {
        let mut record = Record::new(position);
        record.date = Some(crate::id::today());
        Self { record, seats, clock: None }
    }

    /// Ends the game as a loss for `loser`.
    pub fn concede(&mut self, loser: Player, how: Concession) {
        self.record.stated_result = Some(GameResult::Win(loser.other()));
        self.record.tags.insert(TERMINATION.to_owned(), how.tag().to_owned());
    }

    /// Withdraws a result that the board did not give, as after a move is taken back.
    pub fn reopen(&mut self) {
        self.record.stated_result = None;
        self.record.tags.remove(TERMINATION);
    }

    /// Who gave up or ran out of time, if anyone did.
    pub fn concession(&self) -> Option<(Player, Concession)> {
        let GameResult::Win(winner) = self.record.stated_result? else { return None };
        Some((winner.other(), Concession::of(&self.record)?))
    }

    /// The record as it is stored: with the seats and the clock as tags, and the players named
    /// after their seats unless they have names of their own.
    pub fn to_record(&self) -> Record {
        let mut record = self.record.clone();
        for (index, seat) in self.seats.into_iter().enumerate() {
            record.tags.insert(SEATS[index].to_owned(), seat.tag());
            if record.players[index].as_deref().is_none_or(Seat::gives) {
                record.players[index] = Some(seat.to_string());
            }
        }
        if let Some(GameClock { initial, increment, left }) = self.clock {
            let control = format!("{}+{}", seconds(initial), seconds(increment));
            record.tags.insert(TIME_CONTROL.to_owned(), control);
            record.tags.extend(TIME_LEFT.map(str::to_owned).into_iter().zip(left.map(seconds)));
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
        // Other programs' records have a time control too, but nothing left on a clock.
        let clock = match TIME_LEFT.map(|name| record.tags.remove(name)) {
            [None, None] => None,
            left => Some(clock(record.tags.remove(TIME_CONTROL), left).ok_or(
                "its tags `time_control`, `time_left1` and `time_left2` do not make a clock",
            )?),
        };
        Ok(Self { record, seats: [first?, second?], clock })
    }
}

fn seconds(time: Duration) -> String {
    (time.as_millis() as f64 / 1000.0).to_string()
}

fn duration(seconds: &str) -> Option<Duration> {
    let seconds: f64 = seconds.parse().ok().filter(|it| (0.0..=MAX_SECONDS).contains(it))?;
    Some(Duration::from_millis((seconds * 1000.0).round() as u64))
}

fn clock(control: Option<String>, [first, second]: [Option<String>; 2]) -> Option<GameClock> {
    let (initial, increment) = control.as_deref()?.split_once('+')?;
    let left = [duration(&first?)?, duration(&second?)?];
    Some(GameClock { initial: duration(initial)?, increment: duration(increment)?, left })
}
