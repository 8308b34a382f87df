//! What is settled before the first move: the game, who plays it, and how well.

use std::path::PathBuf;

use plyforge::{EngineKind, EngineOptions, Game, Level, Limits, Player, Position};
use plyforge_session::wording;
use plyforge_session::{GameId, SavedGame, Seat, Shelf};

/// The saved games that a menu offers.
const RECENT_GAMES: usize = 8;

/// How games are to be played. What is left open comes from the saved game, or has its default.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Who plays which side.
    pub seating: Option<Seating>,
    /// The main engine's level.
    pub level: Option<Level>,
    /// The engine's other options.
    pub options: EngineOptions,
    /// The limits that were asked for.
    pub limits: Limits,
    /// Whether the classic engine reports on each choice.
    pub report: bool,
    /// Where games are saved.
    pub shelf: Option<Shelf>,
    /// The file that finished games are appended to.
    pub log: Option<PathBuf>,
}

/// Who plays which side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seating {
    /// A person against the engine.
    Against {
        /// Whether the person makes the next move.
        is_human_next: Option<bool>,
        /// The name or number of the person's side.
        colour: Option<String>,
    },
    /// Two people.
    Manual,
    /// The engine against itself.
    Auto,
}

/// The game to be played.
#[derive(Clone, Debug)]
pub enum Start {
    /// A new one, from this position.
    New(Position),
    /// One that is taken up again.
    Saved(GameId, Box<SavedGame>),
}

impl Plan {
    /// How well the engine plays: as asked, else as it did in the saved game, else at its best.
    pub(super) fn strength(&self, saved: Option<[Seat; 2]>) -> Seat {
        let before = saved.into_iter().flatten().find(|&seat| seat != Seat::Human);
        match (self.options.kind, self.level, before) {
            (EngineKind::Classic, ..) => Seat::Classic { depth: self.limits.depth },
            (_, Some(level), _) => Seat::Level(level),
            (_, _, Some(Seat::Classic { depth })) => {
                Seat::Classic { depth: self.limits.depth.or(depth) }
            }
            (_, _, before) => before.unwrap_or(Seat::FULL_STRENGTH),
        }
    }

    /// Who plays player 1 and player 2 from `position` on.
    pub(super) fn seats(
        &self,
        position: &Position,
        saved: Option<[Seat; 2]>,
    ) -> Result<[Seat; 2], String> {
        let engine = self.strength(saved);
        let human = match (&self.seating, saved) {
            (Some(Seating::Manual), _) => return Ok([Seat::Human; 2]),
            (Some(Seating::Auto), _) => return Ok([engine; 2]),
            (Some(Seating::Against { is_human_next, colour }), _) => {
                human_side(position, *is_human_next, colour.as_deref())?
            }
            (None, None) => position.viewpoint(),
            (None, Some(seats)) => {
                // Two engines keep their own strengths, unless one is asked for.
                let is_kept = self.level.is_none()
                    && self.options.kind == EngineKind::Main
                    && self.limits.depth.is_none();
                return Ok(seats.map(|it| if it == Seat::Human || is_kept { it } else { engine }));
            }
        };
        Ok(Player::BOTH.map(|player| if player == human { Seat::Human } else { engine }))
    }
}

fn human_side(
    position: &Position,
    is_human_next: Option<bool>,
    colour: Option<&str>,
) -> Result<Player, String> {
    let (game, next) = (position.game(), position.viewpoint());
    let Some(colour) = colour else {
        return Ok(if is_human_next == Some(false) { next.other() } else { next });
    };
    let is_named = |&player: &Player| {
        game.side(player).eq_ignore_ascii_case(colour) || colour == player.number().to_string()
    };
    let Some(human) = Player::BOTH.into_iter().find(is_named) else {
        let [first, second] = Player::BOTH.map(|it| game.side(it).to_lowercase());
        return Err(format!(
            "{} has no side {colour:?}; its sides: {first}, {second}",
            game.title()
        ));
    };
    if is_human_next.is_some_and(|is_next| is_next != (human == next)) {
        let next = game.side(next);
        return Err(format!("--first and --colour disagree: {next} moves next; give only one"));
    }
    Ok(human)
}

impl Start {
    /// What a menu offers: each game, then the latest saved ones that can be read.
    pub fn offers(shelf: Option<&Shelf>) -> Vec<Self> {
        let games = Game::names().filter_map(|name| name.parse::<Game>().ok());
        let listed = shelf.and_then(|it| it.list().ok()).into_iter().flatten();
        let saved = listed.filter_map(|it| Some(Self::Saved(it.id, Box::new(it.game.ok()?))));
        games.map(|game| Self::New(game.start())).chain(saved.take(RECENT_GAMES)).collect()
    }

    /// The unfinished game that was saved last, or else the finished one. With `game`, only its
    /// kind counts. `warn` is told of each damaged file on the way.
    pub fn latest(
        shelf: &Shelf,
        game: Option<&Game>,
        mut warn: impl FnMut(&str),
    ) -> Result<Self, String> {
        let (mut finished, mut which) = (None, "saved");
        for listed in shelf.list().map_err(|it| it.to_string())? {
            match listed.game {
                Err(error) => {
                    warn(&error.to_string());
                    which = "undamaged saved";
                }
                Ok(saved) if game.is_some_and(|it| !is_of_kind(saved.record.game(), it)) => {}
                Ok(saved) if saved.record.result().is_none() => {
                    return Ok(Self::Saved(listed.id, Box::new(saved)));
                }
                Ok(saved) => finished = finished.or(Some(Self::Saved(listed.id, Box::new(saved)))),
            }
        }
        let kind = game.map(|it| format!(" of {it}")).unwrap_or_default();
        finished.ok_or_else(|| format!("there is no {which} game{kind} in {:?}", shelf.folder()))
    }

    /// A line for a menu.
    pub fn label(&self) -> String {
        match self {
            Self::New(position) => position.game().title().to_owned(),
            Self::Saved(id, saved) => {
                let record = &saved.record;
                let moves = wording::count(record.moves().len() as u64, "move");
                let state = if record.result().is_some() { ", finished" } else { "" };
                format!("{id}  {}, {moves}{state}", record.game())
            }
        }
    }
}

/// A bare name stands for all the variants of its game.
fn is_of_kind(game: &Game, kind: &Game) -> bool {
    game == kind || kind.to_string() == game.name()
}
