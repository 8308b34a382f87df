//! Who plays a side.

use std::fmt;

use plyforge::{EngineKind, EngineOptions, Level, Position};

/// The classic engine looks no further.
const MAX_CLASSIC_DEPTH: u32 = 64;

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

    /// The engine one level or one ply stronger or weaker; `None` past either end of the range.
    pub fn stepped(self, step: i8, position: &Position) -> Option<Self> {
        match self {
            Self::Human => None,
            Self::Level(level) => {
                Level::new(level.number().checked_add_signed(step)?).map(Self::Level)
            }
            Self::Classic { depth } => {
                let depth = depth.unwrap_or_else(|| position.classic_depth());
                let depth = depth.min(MAX_CLASSIC_DEPTH).checked_add_signed(step.into());
                let depth = depth.filter(|it| (1..=MAX_CLASSIC_DEPTH).contains(it))?;
                Some(Self::Classic { depth: Some(depth) })
            }
        }
    }

    pub(crate) fn tag(self) -> String {
        match self {
            Self::Human => "human".to_owned(),
            Self::Level(level) => format!("level {}", level.number()),
            Self::Classic { depth: None } => "classic".to_owned(),
            Self::Classic { depth: Some(depth) } => format!("classic depth {depth}"),
        }
    }

    pub(crate) fn from_tag(text: &str) -> Option<Self> {
        match text.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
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
    pub(crate) fn is_default_name(name: &str) -> bool {
        let seat = Self::from_tag(name.strip_prefix("Plyforge ").unwrap_or(name));
        seat.is_some_and(|it| it.to_string() == name)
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
