use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use plyforge::{Game, Level};
use plyforge_session::{
    ActionError, GameAction, GameClock, GameId, GameSession, GameStore, LiveGame, SavedGame, Seat,
    StoreError, Timestamp, Version,
};

pub const HUMANS: [Seat; 2] = [Seat::Human; 2];
pub const ENGINE: Seat = Seat::Level(Level::MAX);
/// Black has no move after c1 is added to these.
pub const BEFORE_A_PASS: &str = "d3 c3 b3 b2 f5 a3 a1";

pub fn at(seconds: f64) -> Timestamp {
    Timestamp::from_millisecond(1_700_000_000_000 + (seconds * 1000.0).round() as i64).unwrap()
}

pub fn game(rules: &str, moves: &str, seats: [Seat; 2]) -> SavedGame {
    SavedGame::new(&rules.parse::<Game>().unwrap().position(moves).unwrap(), seats, at(0.0))
}

/// With a minute each, and two seconds a turn.
pub fn timed(rules: &str, moves: &str, seats: [Seat; 2]) -> SavedGame {
    let clock = GameClock::new(Duration::from_secs(60), Duration::from_secs(2));
    SavedGame { clock: Some(clock), ..game(rules, moves, seats) }
}

/// `undo`, `redo`, `resign`, `forced`, an engine's move with its seconds as `4/1.5`, or a person's.
pub fn action(text: &str) -> GameAction {
    match (text, text.split_once('/')) {
        ("undo", _) => GameAction::TakeBack,
        ("redo", _) => GameAction::Redo,
        ("resign", _) => GameAction::Resign,
        ("forced", _) => GameAction::ForcedMove,
        (_, Some((mv, seconds))) => {
            GameAction::EngineMove(mv.into(), Duration::from_secs_f64(seconds.parse().unwrap()))
        }
        _ => GameAction::Move(text.into()),
    }
}

#[derive(Default)]
pub struct MemoryStore {
    pub games: RefCell<BTreeMap<GameId, Vec<u8>>>,
    pub is_down: Cell<bool>,
    pub writes: Cell<usize>,
    /// What another board saves just before the next write.
    pub racing: RefCell<Option<Vec<u8>>>,
}

impl MemoryStore {
    fn check(&self) -> Result<(), StoreError> {
        if self.is_down.get() { Err(StoreError::Unavailable("it is down".into())) } else { Ok(()) }
    }

    /// The main line of each game, sorted.
    pub fn lines(&self) -> Vec<String> {
        let line = |bytes: &Vec<u8>| SavedGame::decode(bytes).unwrap().record.moves().join(" ");
        let mut lines: Vec<_> = self.games.borrow().values().map(line).collect();
        lines.sort();
        lines
    }
}

impl GameStore for MemoryStore {
    fn read(&self, id: &GameId) -> Result<Vec<u8>, StoreError> {
        self.check()?;
        self.games.borrow().get(id).cloned().ok_or_else(|| StoreError::Missing(id.clone()))
    }

    fn write(
        &self,
        id: &GameId,
        bytes: &[u8],
        expected: Option<Version>,
    ) -> Result<(), StoreError> {
        self.check()?;
        let mut games = self.games.borrow_mut();
        games.extend(self.racing.take().map(|bytes| (id.clone(), bytes)));
        if games.get(id).map(|it| Version::of(it)) != expected {
            return Err(StoreError::Conflict);
        }
        self.writes.update(|count| count + 1);
        games.insert(id.clone(), bytes.to_vec());
        Ok(())
    }

    fn delete(&self, id: &GameId, expected: Version) -> Result<(), StoreError> {
        if Version::of(&self.read(id)?) != expected {
            return Err(StoreError::Conflict);
        }
        self.games.borrow_mut().remove(id);
        Ok(())
    }

    fn list(&self) -> Result<Vec<(GameId, Timestamp)>, StoreError> {
        Ok(self.games.borrow().keys().map(|id| (id.clone(), at(0.0))).collect())
    }

    fn location(&self, id: &GameId) -> String {
        format!("slot {id}")
    }
}

/// A front end, with the seconds that have passed.
#[derive(Clone)]
pub struct Board<'a> {
    pub store: &'a dyn GameStore,
    pub session: GameSession,
    pub now: f64,
}

impl<'a> Board<'a> {
    pub fn new(store: &'a dyn GameStore, game: SavedGame) -> Self {
        Self { store, session: GameSession::new(game), now: 0.0 }
    }

    /// Takes up what the store is given under the name `given`.
    pub fn load(store: &'a dyn GameStore, text: &str) -> Self {
        let id = "given".parse().unwrap();
        store.write(&id, text.as_bytes(), None).unwrap();
        Self { store, session: GameSession::open(store, &id).unwrap(), now: 0.0 }
    }

    /// Another board, which reads this game from the store.
    pub fn reopen(&self) -> Self {
        Self { session: GameSession::open(self.store, self.id()).unwrap(), ..self.clone() }
    }

    pub fn id(&self) -> &GameId {
        self.session.id().unwrap()
    }

    pub fn game(&self) -> &LiveGame {
        self.session.game()
    }

    pub fn try_act(&mut self, text: &str) -> Result<(), ActionError> {
        self.session.apply(self.store, &action(text), at(self.now))
    }

    #[track_caller]
    pub fn act(&mut self, actions: &str) -> &mut Self {
        for text in actions.split(' ') {
            self.try_act(text).expect(text);
        }
        self
    }

    #[track_caller]
    pub fn refusal(&mut self, text: &str) -> String {
        self.try_act(text).unwrap_err().to_string()
    }

    pub fn poll(&mut self) -> &mut Self {
        self.session.poll(self.store, at(self.now)).unwrap();
        self
    }

    /// Shows the game for this long.
    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds * 4.0) as usize {
            self.now += 0.25;
            self.poll();
        }
        self
    }

    pub fn moves(&self) -> String {
        assert_eq!(self.game().position().moves(), self.game().record().moves());
        self.game().position().moves().join(" ")
    }

    pub fn left(&self) -> [f64; 2] {
        self.game().time_left(at(self.now)).unwrap().map(|it| it.as_millis() as f64 / 1000.0)
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.store.read(self.id()).unwrap()).unwrap()
    }
}
