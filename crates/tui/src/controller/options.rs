//! What is settled before the first move: the game, who plays it, and how well.

use std::path::PathBuf;

use plyforge::{EngineKind, EngineOptions, Game, Level, Limits, Player, Position};
use plyforge_session::wording;
use plyforge_session::{GameFolder, GameSession, GameStore, Seat};

/// The saved games that a menu offers.
const RECENT_GAMES: usize = 8;

/// How games are to be played. What is left open comes from the saved game, or has its default.
#[derive(Clone, Debug, Default)]
pub struct PlayOptions {
    /// Who plays which side.
    pub seating: Option<Seating>,
    /// The main engine's level.
    pub level: Option<Level>,
    /// The engine's other options.
    pub engine: EngineOptions,
    /// The limits that were asked for.
    pub limits: Limits,
    /// Whether the classic engine reports on each choice.
    pub report: bool,
    /// Where games are saved.
    pub folder: GameFolder,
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
pub enum GameStart {
    /// A new one, from this position.
    New(Position),
    /// One that is taken up again.
    Saved(Box<GameSession>),
}

impl PlayOptions {
    /// How well the engine plays: as asked, else as it did in the saved game, else at its best.
    pub(super) fn strength(&self, saved: Option<[Seat; 2]>) -> Seat {
        let before = saved.into_iter().flatten().find(|&seat| seat != Seat::Human);
        match (self.engine.kind, self.level, before) {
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
                    && self.engine.kind == EngineKind::Main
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
        position.side(player).eq_ignore_ascii_case(colour) || colour == player.number().to_string()
    };
    let Some(human) = Player::BOTH.into_iter().find(is_named) else {
        let [first, second] = Player::BOTH.map(|it| position.side(it).to_lowercase());
        return Err(format!(
            "{} has no side {colour:?}; its sides: {first}, {second}",
            game.title()
        ));
    };
    if is_human_next.is_some_and(|is_next| is_next != (human == next)) {
        let next = position.side(next);
        return Err(format!("--first and --colour disagree: {next} moves next; give only one"));
    }
    Ok(human)
}

impl GameStart {
    /// What a menu offers: each game, then the latest saved ones that can be read.
    pub fn choices(folder: &GameFolder) -> Vec<Self> {
        let games = Game::names().filter_map(|name| name.parse::<Game>().ok());
        let names = folder.list().unwrap_or_default();
        let saved = names.iter().filter_map(|(id, _)| GameSession::open(folder, id).ok());
        let saved = saved.map(|session| Self::Saved(Box::new(session)));
        games.map(|game| Self::New(game.start())).chain(saved.take(RECENT_GAMES)).collect()
    }

    /// The unfinished game that was saved last, or else the finished one. With `game`, only its
    /// kind counts. `warn` is told of each damaged file on the way.
    pub fn latest(
        folder: &GameFolder,
        game: Option<&Game>,
        mut warn: impl FnMut(&str),
    ) -> Result<Self, String> {
        let path = folder.path().map_err(|it| it.to_string())?;
        let (mut finished, mut which) = (None, "saved");
        for (id, _) in folder.list().map_err(|it| it.to_string())? {
            match GameSession::open(folder, &id).map(Box::new) {
                Err(error) => {
                    warn(&error.to_string());
                    which = "undamaged saved";
                }
                Ok(saved)
                    if game.is_some_and(|it| !is_of_kind(saved.game().record().game(), it)) => {}
                Ok(saved) if saved.game().result().is_none() => return Ok(Self::Saved(saved)),
                Ok(saved) => finished = finished.or(Some(Self::Saved(saved))),
            }
        }
        let kind = game.map(|it| format!(" of {it}")).unwrap_or_default();
        finished.ok_or_else(|| format!("there is no {which} game{kind} in {path:?}"))
    }

    /// A line for a menu.
    pub fn label(&self) -> String {
        match self {
            Self::New(position) => position.game().title().to_owned(),
            Self::Saved(session) => {
                let (id, record) = (session.id().map(ToString::to_string), session.game().record());
                let moves = wording::count(record.moves().len() as u64, "move");
                let state = if session.game().result().is_some() { ", finished" } else { "" };
                format!("{}  {}, {moves}{state}", id.unwrap_or_default(), record.game())
            }
        }
    }
}

/// A bare name stands for all the variants of its game.
fn is_of_kind(game: &Game, kind: &Game) -> bool {
    game == kind || kind.to_string() == game.name()
}
