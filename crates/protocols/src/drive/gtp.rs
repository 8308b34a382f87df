//! Driving a Reversi engine over the Go Text Protocol.

use plyforge::{Game, Limits, Position};

use super::{Allowance, Dialogue, Fault, Process};

const COLOURS: [&str; 2] = ["black", "white"];

#[derive(Default)]
pub struct Gtp {
    /// The moves of this game that the engine has been told or has played.
    known_plies: usize,
    /// Who has passed without the engine being told.
    untold_pass: Option<&'static str>,
}

pub fn check(allowance: &Allowance) -> Result<(), String> {
    let Limits { time, depth, nodes, .. } = allowance.limits;
    let mut times = time.into_iter().chain(allowance.clock.map(|clock| clock.remaining));
    if depth.is_some() || nodes.is_some() {
        Err("gtp has no depth or node limit; use the engine's own arguments".to_owned())
    } else if time.is_some() && allowance.clock.is_some() {
        Err("gtp carries a time or a clock, but not both".to_owned())
    } else if times.any(|time| time.as_secs() == 0) {
        Err("gtp counts whole seconds, so it needs a time of 1s or more".to_owned())
    } else {
        Ok(())
    }
}

/// The text of a success, or the whole line of a failure.
fn ask(engine: &mut Process, command: &str) -> Result<Result<String, String>, Fault> {
    engine.send(command);
    engine.expect(|line| match line.strip_prefix('=') {
        Some(text) => Some(Ok(text.trim().to_owned())),
        None => line.starts_with('?').then(|| Err(line.to_owned())),
    })
}

fn demand(engine: &mut Process, command: &str) -> Result<String, Fault> {
    ask(engine, command)?.map_err(|reply| engine.refusal(&reply))
}

/// For commands that an engine need not know.
fn offer(engine: &mut Process, command: &str) -> Result<(), Fault> {
    ask(engine, command).map(drop)
}

impl Gtp {
    /// Some engines refuse a pass and others insist on it, so one is told only after a failure.
    fn take_turn(&mut self, engine: &mut Process, command: &str) -> Result<String, Fault> {
        if let Some(colour) = self.untold_pass.take() {
            if let Ok(reply) = ask(engine, command)? {
                return Ok(reply);
            }
            offer(engine, &format!("play {colour} pass"))?;
        }
        demand(engine, command)
    }
}

impl Dialogue for Gtp {
    fn greet(&mut self, engine: &mut Process, options: &[(String, String)]) -> Result<(), Fault> {
        offer(engine, "set_game Othello")?;
        demand(engine, "boardsize 8")?;
        for (name, value) in options {
            demand(engine, format!("{name} {value}").trim_end())?;
        }
        Ok(())
    }

    fn new_game(
        &mut self,
        engine: &mut Process,
        _: &Game,
        allowance: &Allowance,
    ) -> Result<(), Fault> {
        *self = Self::default();
        demand(engine, "clear_board")?;
        let settings = match (allowance.limits.time, allowance.clock) {
            (_, Some(clock)) => format!("{} 0 0", clock.remaining.as_secs()),
            (Some(time), None) => format!("0 {} 1", time.as_secs()),
            (None, None) => return Ok(()),
        };
        offer(engine, &format!("time_settings {settings}"))
    }

    fn best_move(
        &mut self,
        engine: &mut Process,
        position: &Position,
        allowance: &Allowance,
    ) -> Result<String, Fault> {
        // With passes counted and no setup, the colours alternate from Black.
        for (ply, mv) in position.moves().iter().enumerate().skip(self.known_plies) {
            let colour = COLOURS[ply % 2];
            if mv == "pass" {
                self.untold_pass = Some(colour);
            } else {
                self.take_turn(engine, &format!("play {colour} {mv}"))?;
            }
        }
        self.known_plies = position.ply() + 1;
        let colour = COLOURS[position.viewpoint().index()];
        if let Some(clock) = allowance.clock {
            offer(engine, &format!("time_left {colour} {} 0", clock.remaining.as_secs()))?;
        }
        let mv = self.take_turn(engine, &format!("genmove {colour}"))?;
        if mv.eq_ignore_ascii_case("resign") { Err(Fault::Resignation) } else { Ok(mv) }
    }
}
