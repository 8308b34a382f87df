//! Driving a Reversi engine over the Go Text Protocol.

use plyforge::{Game, Limits, Position};

use super::driver::{MoveBudget, ProtocolDriver};
use super::fault::EngineFault;
use super::process::EngineProcess;

const COLOURS: [&str; 2] = ["black", "white"];

#[derive(Default)]
pub struct GtpDriver {
    /// The moves of this game that the engine has been told or has played.
    known_plies: usize,
    /// Who has passed without the engine being told.
    unsent_pass: Option<&'static str>,
}

pub fn check(budget: &MoveBudget) -> Result<(), String> {
    let Limits { time, depth, nodes, .. } = budget.limits;
    let mut times = time.into_iter().chain(budget.clock.map(|clock| clock.remaining));
    if depth.is_some() || nodes.is_some() {
        Err("gtp has no depth or node limit; use the engine's own arguments".to_owned())
    } else if time.is_some() && budget.clock.is_some() {
        Err("gtp carries a time or a clock, but not both".to_owned())
    } else if times.any(|time| time.as_secs() == 0) {
        Err("gtp counts whole seconds, so it needs a time of 1s or more".to_owned())
    } else {
        Ok(())
    }
}

/// The text of a success, or the whole line of a failure.
fn exchange(
    engine: &mut EngineProcess,
    command: &str,
) -> Result<Result<String, String>, EngineFault> {
    engine.send(command);
    engine.expect(|line| match line.strip_prefix('=') {
        Some(text) => Some(Ok(text.trim().to_owned())),
        None => line.starts_with('?').then(|| Err(line.to_owned())),
    })
}

fn require(engine: &mut EngineProcess, command: &str) -> Result<String, EngineFault> {
    exchange(engine, command)?.map_err(|reply| engine.protocol_error(&reply))
}

/// For commands that an engine need not know.
fn try_command(engine: &mut EngineProcess, command: &str) -> Result<(), EngineFault> {
    exchange(engine, command).map(drop)
}

impl GtpDriver {
    /// Some engines refuse a pass and others insist on it, so one is told only after a failure.
    fn take_turn(
        &mut self,
        engine: &mut EngineProcess,
        command: &str,
    ) -> Result<String, EngineFault> {
        if let Some(colour) = self.unsent_pass.take() {
            if let Ok(reply) = exchange(engine, command)? {
                return Ok(reply);
            }
            try_command(engine, &format!("play {colour} pass"))?;
        }
        require(engine, command)
    }
}

impl ProtocolDriver for GtpDriver {
    fn handshake(
        &mut self,
        engine: &mut EngineProcess,
        options: &[(String, String)],
    ) -> Result<(), EngineFault> {
        try_command(engine, "set_game Othello")?;
        require(engine, "boardsize 8")?;
        for (name, value) in options {
            require(engine, format!("{name} {value}").trim_end())?;
        }
        Ok(())
    }

    fn new_game(
        &mut self,
        engine: &mut EngineProcess,
        _: &Game,
        budget: &MoveBudget,
    ) -> Result<(), EngineFault> {
        *self = Self::default();
        require(engine, "clear_board")?;
        let settings = match (budget.limits.time, budget.clock) {
            (_, Some(clock)) => format!("{} 0 0", clock.remaining.as_secs()),
            (Some(time), None) => format!("0 {} 1", time.as_secs()),
            (None, None) => return Ok(()),
        };
        try_command(engine, &format!("time_settings {settings}"))
    }

    fn best_move(
        &mut self,
        engine: &mut EngineProcess,
        position: &Position,
        budget: &MoveBudget,
    ) -> Result<String, EngineFault> {
        // With passes counted and no setup, the colours alternate from Black.
        for (ply, mv) in position.moves().iter().enumerate().skip(self.known_plies) {
            let colour = COLOURS[ply % 2];
            if mv == "pass" {
                self.unsent_pass = Some(colour);
            } else {
                self.take_turn(engine, &format!("play {colour} {mv}"))?;
            }
        }
        self.known_plies = position.ply() + 1;
        let colour = COLOURS[position.viewpoint().index()];
        if let Some(clock) = budget.clock {
            try_command(engine, &format!("time_left {colour} {} 0", clock.remaining.as_secs()))?;
        }
        let mv = self.take_turn(engine, &format!("genmove {colour}"))?;
        if mv.eq_ignore_ascii_case("resign") { Err(EngineFault::Resignation) } else { Ok(mv) }
    }
}
