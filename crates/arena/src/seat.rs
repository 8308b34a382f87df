//! A player's engine while it runs, started when it is needed and again after a fault.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use plyforge::{Engine, EngineKind, Game, Goal, Level, Position, Request, Stop};
use plyforge_protocols::Clock;
use plyforge_protocols::drive::{Allowance, Driver, Fault};

use crate::{Brain, Entrant, Error};

enum Running {
    BuiltIn(Box<Engine>),
    Outside(Box<Driver>),
}

pub struct Seat<'a> {
    pub entrant: &'a Entrant,
    stop: &'a Stop,
    trace: Option<String>,
    running: Option<Running>,
}

impl<'a> Seat<'a> {
    pub fn new(entrant: &'a Entrant, stop: &'a Stop, trace: Option<String>) -> Self {
        Self { entrant, stop, trace, running: None }
    }

    /// The outer error is this machine's failure, which must not count as the player's loss.
    pub fn new_game(&mut self, game: &Game, seed: u64) -> Result<Result<(), Fault>, Error> {
        let Entrant { name, brain, control, .. } = self.entrant;
        match brain {
            Brain::BuiltIn(options) => {
                // Lots drawn afresh for each game do not depend on which thread plays it.
                let draws_lots = options.kind == EngineKind::Classic || options.level < Level::MAX;
                if !draws_lots && let Some(Running::BuiltIn(engine)) = &mut self.running {
                    engine.forget();
                    return Ok(Ok(()));
                }
                self.running = None;
                let mut options = options.clone();
                options.seed = Some(seed);
                let mut engine = Engine::new(options)
                    .map_err(|error| Error::Running(format!("player {name}: {error}")))?;
                engine.warm_up();
                self.running = Some(Running::BuiltIn(Box::new(engine)));
                Ok(Ok(()))
            }
            Brain::Outside(program) => {
                let ready =
                    |it: &mut Driver| it.new_game(game, &control.at_start(), control.timeout);
                // An engine that died between games has lost neither.
                if let Some(Running::Outside(driver)) = &mut self.running
                    && ready(driver).is_ok()
                {
                    return Ok(Ok(()));
                }
                self.running = None;
                let launched = Driver::launch(program, self.stop, self.trace.clone());
                let mut driver = launched.map_err(|error| {
                    Error::Running(format!("player {name}: cannot run {:?}: {error}", program.path))
                })?;
                let outcome = ready(&mut driver);
                self.running = outcome.is_ok().then(|| Running::Outside(Box::new(driver)));
                Ok(outcome)
            }
        }
    }

    pub fn best_move(
        &mut self,
        position: &Position,
        allowance: &Allowance,
        patience: Duration,
    ) -> Result<String, Fault> {
        match &mut self.running {
            Some(Running::Outside(driver)) => driver.best_move(position, allowance, patience),
            Some(Running::BuiltIn(engine)) => {
                let share = allowance.clock.map(Clock::allot);
                let time = allowance.limits.time.into_iter().chain(share).min();
                let limits = allowance.limits.with_time(time);
                let request = Request::new(Goal::BestMove).with_limits(limits).with_stop(self.stop);
                // The engine is thrown away after a panic, so nobody sees its broken state.
                let analysis = catch_unwind(AssertUnwindSafe(|| engine.run(position, &request)))
                    .map_err(|_| Fault::Crash("panicked".to_owned()))?;
                analysis.best().cloned().ok_or_else(|| Fault::Protocol("found no move".to_owned()))
            }
            None => Err(Fault::Crash("is not running".to_owned())),
        }
    }

    /// Ends the engine at once. The next game starts another.
    pub fn kill(&mut self) {
        self.running = None;
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        if let Some(Running::Outside(driver)) = self.running.take() {
            driver.quit();
        }
    }
}
