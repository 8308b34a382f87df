//! A session as the page is told of it, and the page's settings as a session.

use std::time::Duration;

use plyforge::record::Node;
use plyforge::{Game, Level};
use plyforge_session::study::{self, Ending, is_swapped};
use plyforge_session::view::supplied;
use plyforge_session::{
    GameClock, GameId, GameSession, LiveGame, SavedGame, Seat, Timestamp, rating,
};

use crate::messages::{GameSettings, GameState, View};
use crate::refusal::{Refusable, reason};

const MAX_CLOCK_SECONDS: f64 = 86_400.0;

/// As text, since JavaScript's numbers cannot hold it.
pub fn stamp(game: &LiveGame) -> String {
    format!("{:x}", game.stamp())
}

pub fn describe(session: &GameSession, is_stale: bool, now: Timestamp) -> GameState {
    let game = session.game();
    let SavedGame { record, seats, clock } = game.saved();
    let seconds = |times: [Duration; 2]| times.map(|time| time.as_secs_f64());
    let settings = GameSettings {
        game: record.game().to_string(),
        position: record.position(Node::START).to_string(),
        seats: seats.map(write_seat),
        clock: clock.as_ref().map(|it| seconds([it.initial, it.increment])),
        swapped: is_swapped(record),
    };
    GameState {
        id: session.id().map(GameId::to_string),
        stamp: stamp(game),
        is_stale,
        names: game.saved().names(),
        steps: study::moves(record).into_iter().filter(|it| it.main).collect(),
        view: View::new(game.position(), settings.swapped),
        settings,
        left: game.time_left(now).map(seconds),
        running: game.running_clock().map(|player| player.index()),
        ending: Ending::of(record),
        automatic: game.is_automatic(),
        can_take_back: game.can_take_back(),
        can_redo: game.can_redo(),
        is_rated: rating::is_rated(record),
        warning: session.save_error().map(str::to_owned),
    }
}

pub fn new_session(settings: &GameSettings, now: Timestamp) -> Refusable<GameSession> {
    let rules: Game = settings.game.parse().map_err(reason)?;
    supplied::unwinnable(&rules).map_or(Ok(()), Err)?;
    let position = rules.position(&settings.position).map_err(reason)?;
    let seats = [read_seat(&settings.seats[0])?, read_seat(&settings.seats[1])?];
    let mut game = SavedGame::new(&position, seats, now);
    game.clock = match settings.clock.map(|it| it.map(duration)) {
        None => None,
        Some([Some(initial), Some(increment)]) if initial.as_millis() > 0 => {
            Some(GameClock::new(initial, increment))
        }
        Some(_) => return Err("a clock starts above zero, and with at most a day".to_owned()),
    };
    study::set_swapped(&mut game.record, settings.swapped);
    Ok(GameSession::new(game))
}

fn duration(seconds: f64) -> Option<Duration> {
    (0.0..=MAX_CLOCK_SECONDS).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}

pub fn read_seat(text: &str) -> Refusable<Seat> {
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

pub fn write_seat(seat: Seat) -> String {
    match seat {
        Seat::Human => "human".to_owned(),
        Seat::Level(level) => level.number().to_string(),
        Seat::Classic { depth: None } => "classic".to_owned(),
        Seat::Classic { depth: Some(depth) } => format!("classic-{depth}"),
    }
}
