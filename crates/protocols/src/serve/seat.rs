//! The engine of a session, and the small one that stands in while its table is not ready.

use std::time::Duration;

use plyforge::{Engine, EngineError, EngineKind, EngineOptions, Game, Goal, Limits, Request, Stop};

/// The table unless told otherwise, which leaves the process within Gomocup's 350 MB.
pub const USUAL_HASH_MB: usize = 256;
/// Small enough for the system to back in a millisecond or two.
const STAND_IN_HASH_MB: usize = 2;
/// The length of a search whose only purpose is to load what searches need.
const REHEARSAL_TIME: Duration = Duration::from_millis(1);

pub struct Seat {
    options: EngineOptions,
    /// `None` only if the system took back the memory between two tables.
    engine: Option<Engine>,
    stand_in: Engine,
    /// The game that the engine is made ready for.
    game: Game,
    is_warm: bool,
}

impl Seat {
    /// Builds the engine, whose table takes no memory until it is warmed or used.
    pub fn new(options: EngineOptions, game: Game) -> Result<Self, EngineError> {
        let engine = Some(Engine::new(options.clone())?);
        let mut stand_in = stand_in(&options)?;
        rehearse(&mut stand_in, &game, Goal::BestMove, &Stop::new());
        Ok(Self { options, engine, stand_in, game, is_warm: false })
    }

    pub fn options(&self) -> &EngineOptions {
        &self.options
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Changes the engine's options. After a refusal they are as they were.
    pub fn configure(&mut self, options: EngineOptions) -> Result<(), EngineError> {
        if options == self.options {
            return Ok(());
        }
        let stand_in = stand_in(&options)?;
        // The old table goes first, since a memory limit may not hold both.
        (self.engine, self.is_warm) = (None, false);
        let built = Engine::new(options.clone());
        self.engine = Some(built.inspect_err(|_| {
            self.engine = Engine::new(self.options.clone()).ok();
        })?);
        (self.options, self.stand_in) = (options, stand_in);
        Ok(())
    }

    /// Names the game of the searches to come.
    pub fn expect(&mut self, game: &Game) {
        if *game != self.game {
            (self.game, self.is_warm) = (game.clone(), false);
        }
    }

    pub fn forget(&mut self) {
        self.engine.iter_mut().chain([&mut self.stand_in]).for_each(Engine::forget);
    }

    pub fn is_classic(&self) -> bool {
        self.options.kind == EngineKind::Classic
    }

    /// The classic engine has no table to wait for.
    pub fn is_warm(&self) -> bool {
        self.is_warm || self.is_classic()
    }

    /// Backs the table and loads the game's data. Work cut short by `stop` is not lost.
    pub fn warm(&mut self, stop: &Stop) {
        if let Some(engine) = &mut self.engine {
            // A proof draws no random number, so seeded play is the same however often this runs.
            rehearse(engine, &self.game, Goal::Outcome, stop);
            if stop.is_raised() {
                return;
            }
            engine.warm_up();
        }
        self.is_warm = true;
    }

    /// The engine for a search. One against the clock cannot wait for a cold table.
    pub fn engine(&mut self, is_timed: bool) -> &mut Engine {
        let is_usable = self.is_warm() || !is_timed;
        self.engine.as_mut().filter(|_| is_usable).unwrap_or(&mut self.stand_in)
    }
}

fn stand_in(options: &EngineOptions) -> Result<Engine, EngineError> {
    let mut options = options.clone();
    options.hash_mb = Some(STAND_IN_HASH_MB);
    Engine::new(options)
}

fn rehearse(engine: &mut Engine, game: &Game, goal: Goal, stop: &Stop) {
    let limits = Limits::default().with_time(REHEARSAL_TIME);
    engine.run(&game.start(), &Request::new(goal).with_limits(limits).with_stop(stop));
}
