//! A game in play. Each action loads the game, changes it and saves it before it is answered.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use plyforge::record::Node;
use plyforge::{Engine, EngineOptions, Game, Level, Player, Position, Stop};
use plyforge_session::{Concession, GameClock, GameId, SavedGame, Seat};

use crate::analysis;
use crate::messages::{Action, Ending, Table, Terms, Turn, View, Which};
use crate::pool::EngineGuard;
use crate::records::{self, is_swapped};
use crate::refusal::{Refusable, reason};
use crate::store::Store;

/// What level 10 and a hint take.
pub const MOVE_TIME: Duration = Duration::from_secs(1);
/// The other engines have limits of their own. This keeps a deep one from holding up every tab.
const MOST_TIME: Duration = Duration::from_secs(10);
/// Ample for the few thousand nodes of a level.
const SMALL_HASH_MB: usize = 8;
const MOST_CLOCK_SECONDS: f64 = 86_400.0;

/// A game, and the position that it has reached.
pub struct Sitting {
    id: Option<GameId>,
    game: SavedGame,
    position: Position,
}

/// A move that the server has chosen, and the time that it took.
pub struct Choice(String, Duration);

/// Carries out a turn. [`Action::Advance`] needs the `choice` that [`Sitting::think`] made.
pub fn take(store: &mut Store, turn: &Turn, choice: Option<Choice>) -> Refusable<Table> {
    let mut sitting = Sitting::open(store, &turn.which)?;
    if sitting.stamp() == turn.stamp && sitting.act(&turn.action, choice)? {
        let id = sitting.id.get_or_insert_with(|| store.fresh_id());
        store.save(id, &sitting.game);
    }
    Ok(sitting.table(store))
}

impl Sitting {
    pub fn open(store: &Store, which: &Which) -> Refusable<Self> {
        let (id, game) = match which {
            Which::Fresh(terms) => (None, fresh(terms)?),
            Which::Saved(id) => {
                let id = id.parse().map_err(reason)?;
                let game = store.load(&id)?;
                (Some(id), game)
            }
        };
        Ok(Self { id, position: game.record.position(game.record.end()), game })
    }

    /// Differs between any two states of a game, so that no action is taken twice or too late.
    pub fn stamp(&self) -> String {
        let mut hasher = DefaultHasher::new();
        (self.game.record.moves(), self.game.record.result()).hash(&mut hasher);
        format!("{:x}", hasher.finish())
    }

    fn mover(&self) -> Option<Player> {
        self.position.to_move().filter(|_| self.game.record.result().is_none())
    }

    fn is_human(&self, player: Player) -> bool {
        self.game.seats[player.index()] == Seat::Human
    }

    pub fn is_automatic(&self) -> bool {
        self.mover().is_some_and(|it| !self.is_human(it) || self.position.forced_pass().is_some())
    }

    /// The only legal move, which takes no engine and no time.
    pub fn forced(&self) -> Option<Choice> {
        let [only] = self.position.legal_moves()?.try_into().ok()?;
        Some(Choice(only, Duration::ZERO))
    }

    pub fn think(&self, mut guard: EngineGuard<'_>, stop: &Stop) -> Refusable<Choice> {
        let mover = self.position.viewpoint().index();
        let seat = self.game.seats[mover];
        let mut small;
        let (engine, time) = if seat == Seat::FULL_STRENGTH {
            (guard.engine()?, MOVE_TIME)
        } else {
            let mut options = seat.engine_options(EngineOptions::default());
            (options.threads, options.hash_mb) = (1, Some(SMALL_HASH_MB));
            small = Engine::new(options).map_err(reason)?;
            (&mut small, MOST_TIME)
        };
        let share = self.game.clock.map(|GameClock { left, increment, .. }| {
            plyforge_session::Clock { remaining: left[mover], increment }.allot()
        });
        let mut request = analysis::request(share.map_or(time, |it| it.min(time)), stop);
        if let Seat::Classic { depth } = seat {
            request.limits.depth = depth;
        }
        engine.warm_up();
        let started = Instant::now();
        let best = engine.run(&self.position, &request).best().cloned();
        Ok(Choice(best.ok_or("the engine found no move")?, started.elapsed()))
    }

    /// Says whether the game has changed.
    fn act(&mut self, action: &Action, choice: Option<Choice>) -> Refusable<bool> {
        let mover = self.mover().ok_or("the game is over");
        match (action, choice) {
            (Action::Look, _) | (Action::Advance, None) => return Ok(false),
            (Action::Advance, Some(Choice(mv, spent))) => self.make(mover?, &mv, spent)?,
            (Action::Move { r#move, seconds }, _) => {
                if !self.is_human(mover?) {
                    return Err("it is the engine's turn".to_owned());
                }
                self.make(mover?, r#move, duration(*seconds).unwrap_or_default())?;
            }
            (Action::TakeBack, _) => self.take_back()?,
            (Action::Resign, _) => {
                let loser = [mover?, mover?.other()].into_iter().find(|&it| self.is_human(it));
                self.game.concede(loser.ok_or("engines do not resign")?, Concession::Resignation);
            }
            (Action::Flag, _) => {
                let clock = self.game.clock.as_mut().ok_or("there is no clock")?;
                clock.left[mover?.index()] = Duration::ZERO;
                self.game.concede(mover?, Concession::Time);
            }
        }
        Ok(true)
    }

    fn make(&mut self, mover: Player, mv: &str, spent: Duration) -> Refusable<()> {
        let mut after = self.position.clone();
        after.play(mv).map_err(reason)?;
        // The clocks start with the first move.
        if let Some(clock) = self.game.clock.as_mut().filter(|_| self.id.is_some()) {
            let left = &mut clock.left[mover.index()];
            *left = left.saturating_sub(spent);
            if left.is_zero() {
                self.game.concede(mover, Concession::Time);
                return Ok(());
            } else if after.viewpoint() != mover {
                *left += clock.increment;
            }
        }
        self.game.follow(&after);
        self.position = after;
        Ok(())
    }

    /// The position in which a human last had a choice.
    fn last_choice(&self) -> Option<Position> {
        let mut position = self.position.clone();
        loop {
            position.undo()?;
            if self.is_human(position.viewpoint()) && position.forced_pass().is_none() {
                return Some(position);
            }
        }
    }

    /// With no time left there is no playing on.
    fn is_revocable(&self) -> bool {
        !matches!(self.game.concession(), Some((_, Concession::Time)))
            && (self.game.concession().is_some() || self.last_choice().is_some())
    }

    fn take_back(&mut self) -> Refusable<()> {
        if !self.is_revocable() {
            return Err("there is no move to take back".to_owned());
        }
        // A finished game is kept as it ended, and play goes on in a new one.
        if self.game.record.result().is_some() {
            self.id = None;
        }
        if let Some(position) = self.last_choice().filter(|_| self.game.concession().is_none()) {
            self.game.follow(&position);
            self.position = position;
        }
        self.game.reopen();
        Ok(())
    }

    fn table(&self, store: &Store) -> Table {
        let SavedGame { record, seats, clock } = &self.game;
        let terms = Terms {
            game: record.game().to_string(),
            position: record.position(Node::START).to_string(),
            seats: seats.map(write_seat),
            clock: clock.map(|it| [it.initial, it.increment].map(|time| time.as_secs_f64())),
            swapped: is_swapped(record),
        };
        Table {
            id: self.id.as_ref().map(GameId::to_string),
            stamp: self.stamp(),
            names: names(&self.game),
            steps: records::steps(record, false),
            view: View::new(&self.position, terms.swapped),
            terms,
            left: clock.map(|it| it.left.map(|time| time.as_secs_f64())),
            ending: Ending::of(record),
            automatic: self.is_automatic(),
            revocable: self.is_revocable(),
            warning: self.id.as_ref().and_then(|id| store.warning(id)),
        }
    }
}

pub fn names(game: &SavedGame) -> [String; 2] {
    game.to_record().players.map(Option::unwrap_or_default)
}

fn fresh(terms: &Terms) -> Refusable<SavedGame> {
    let rules: Game = terms.game.parse().map_err(reason)?;
    let position = rules.position(&terms.position).map_err(reason)?;
    let mut game =
        SavedGame::new(&position, [read_seat(&terms.seats[0])?, read_seat(&terms.seats[1])?]);
    game.clock = match terms.clock.map(|it| it.map(duration)) {
        None => None,
        Some([Some(initial), Some(increment)]) if !initial.is_zero() => {
            Some(GameClock { initial, increment, left: [initial; 2] })
        }
        Some(_) => return Err("a clock starts above zero, and with at most a day".to_owned()),
    };
    records::set_swapped(&mut game.record, terms.swapped);
    Ok(game)
}

fn duration(seconds: f64) -> Option<Duration> {
    (0.0..=MOST_CLOCK_SECONDS).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}

fn read_seat(text: &str) -> Refusable<Seat> {
    let seat = match (text, text.strip_prefix("classic-")) {
        ("human", _) => Some(Seat::Human),
        ("classic", _) => Some(Seat::Classic { depth: None }),
        (_, Some(depth)) => {
            depth.parse().ok().filter(|&it| it > 0).map(|it| Seat::Classic { depth: Some(it) })
        }
        _ => text.parse().ok().and_then(Level::new).map(Seat::Level),
    };
    seat.ok_or_else(|| "a player is `human`, a level from 1 to 10, or `classic`".to_owned())
}

fn write_seat(seat: Seat) -> String {
    match seat {
        Seat::Human => "human".to_owned(),
        Seat::Level(level) => level.number().to_string(),
        Seat::Classic { depth: None } => "classic".to_owned(),
        Seat::Classic { depth: Some(depth) } => format!("classic-{depth}"),
    }
}

#[cfg(test)]
mod tests;
