//! The engine, and a fallback with a small table for use while the large one is paged in.

use std::time::Duration;

use plyforge::{Engine, EngineError, EngineKind, EngineOptions, Game, Goal, Limits, Request, Stop};

/// The table unless told otherwise, which leaves the process within Gomocup's 350 MB.
pub const DEFAULT_HASH_MB: usize = 256;
/// Small enough to be paged in within a millisecond or two.
const FALLBACK_HASH_MB: usize = 2;
/// The length of a search whose only purpose is to load what searches need.
const PRELOAD_TIME: Duration = Duration::from_millis(1);

pub struct EngineSlot {
    options: EngineOptions,
    /// `None` only if the system took back the memory between two tables.
    engine: Option<Engine>,
    fallback: Engine,
    /// The game that the engine is made ready for.
    game: Game,
    is_warm: bool,
}

impl EngineSlot {
    /// Builds the engine, whose table takes no memory until it is warmed or used.
    pub fn new(options: EngineOptions, game: Game) -> Result<Self, EngineError> {
        let engine = Some(Engine::new(options.clone())?);
        let mut fallback = fallback(&options)?;
        preload(&mut fallback, &game, Goal::BestMove, &Stop::new());
        Ok(Self { options, engine, fallback, game, is_warm: false })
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
        let fallback = fallback(&options)?;
        // The old table goes first, since a memory limit may not hold both.
        (self.engine, self.is_warm) = (None, false);
        let built = Engine::new(options.clone());
        self.engine = Some(built.inspect_err(|_| {
            self.engine = Engine::new(self.options.clone()).ok();
        })?);
        (self.options, self.fallback) = (options, fallback);
        Ok(())
    }

    /// Names the game of the searches to come.
    pub fn set_game(&mut self, game: &Game) {
        if *game != self.game {
            (self.game, self.is_warm) = (game.clone(), false);
        }
    }

    pub fn forget(&mut self) {
        self.engine.iter_mut().chain([&mut self.fallback]).for_each(Engine::forget);
    }

    pub fn is_classic(&self) -> bool {
        self.options.kind == EngineKind::Classic
    }

    /// The classic engine has no table to wait for.
    pub fn is_warm(&self) -> bool {
        self.is_warm || self.is_classic()
    }

    /// Pages the table in and loads the game's data. Work cut short by `stop` is not lost.
    pub fn warm(&mut self, stop: &Stop) {
        if let Some(engine) = &mut self.engine {
            // A proof draws no random number, so seeded play is the same however often this runs.
            preload(engine, &self.game, Goal::Outcome, stop);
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
        self.engine.as_mut().filter(|_| is_usable).unwrap_or(&mut self.fallback)
    }
}

fn fallback(options: &EngineOptions) -> Result<Engine, EngineError> {
    let mut options = options.clone();
    options.hash_mb = Some(FALLBACK_HASH_MB);
    Engine::new(options)
}

fn preload(engine: &mut Engine, game: &Game, goal: Goal, stop: &Stop) {
    let limits = Limits::default().with_time(PRELOAD_TIME);
    engine.run(&game.start(), &Request::new(goal).with_limits(limits).with_stop(stop));
}
