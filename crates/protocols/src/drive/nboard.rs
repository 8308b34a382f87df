//! Driving an NBoard engine.

use plyforge::{Game, Limits, Position};

use super::driver::{MoveBudget, ProtocolDriver, after};
use super::fault::EngineFault;
use super::process::EngineProcess;
use plyforge_session::Clock;

/// The depth that leaves only the clock to limit a search.
const WHOLE_GAME: u32 = 60;

#[derive(Default)]
pub struct NboardDriver {
    pings: u64,
    /// Set only when it changes, since engines reload their weights for it.
    depth: Option<u32>,
}

pub fn check(budget: &MoveBudget) -> Result<(), String> {
    match (budget.limits, budget.clock) {
        (_, Some(clock)) if clock.remaining.as_secs() == 0 => {
            Err("nboard counts whole seconds, so it needs a clock of 1s or more".to_owned())
        }
        (Limits { time: None, nodes: None, depth, .. }, clock)
            if depth.is_some() || clock.is_some() =>
        {
            Ok(())
        }
        _ => Err("nboard needs a depth or a clock, and has no other limit".to_owned()),
    }
}

impl NboardDriver {
    /// Also discards whatever the engine said out of turn.
    fn synchronise(&mut self, engine: &mut EngineProcess) -> Result<(), EngineFault> {
        self.pings += 1;
        engine.send(&format!("ping {}", self.pings));
        engine.expect(|line| (after("pong", line)?.parse() == Ok(self.pings)).then_some(()))
    }
}

impl ProtocolDriver for NboardDriver {
    fn handshake(
        &mut self,
        engine: &mut EngineProcess,
        options: &[(String, String)],
    ) -> Result<(), EngineFault> {
        engine.send("nboard 2");
        for (name, value) in options {
            engine.send(&format!("set {name} {value}"));
        }
        Ok(())
    }

    fn new_game(
        &mut self,
        engine: &mut EngineProcess,
        _: &Game,
        budget: &MoveBudget,
    ) -> Result<(), EngineFault> {
        let depth = budget.limits.depth.unwrap_or(WHOLE_GAME);
        if self.depth.replace(depth) != Some(depth) {
            engine.send(&format!("set depth {depth}"));
        }
        self.synchronise(engine)
    }

    fn best_move(
        &mut self,
        engine: &mut EngineProcess,
        position: &Position,
        budget: &MoveBudget,
    ) -> Result<String, EngineFault> {
        engine.send(&format!("set game {}", ggf(position, budget.clock)));
        self.synchronise(engine)?;
        engine.send("go");
        engine.expect(read_move)
    }
}

/// A game that starts at the position. With no moves in it the clock is exactly the time left,
/// and no pass has to be understood.
fn ggf(position: &Position, clock: Option<Clock>) -> String {
    let board = position.setup().replace('X', "*");
    let clock = clock.map_or_else(String::new, |clock| {
        // GGF has no fractions, on which NTest aborts, and reads zero as no clock.
        format!("TI[{}/{}/0]", clock.remaining.as_secs().max(1), clock.increment.as_secs())
    });
    format!("(;GM[Othello]PC[Plyforge]PB[Black]PW[White]RE[?]{clock}TY[8]BO[8 {board}];)")
}

fn read_move(line: &str) -> Option<String> {
    let mv = line.strip_prefix("===")?.trim_start().split(['/', ' ', '\t']).next()?;
    Some(if mv.eq_ignore_ascii_case("pa") { "pass" } else { mv }.to_owned())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn every_form_of_reply_is_read() {
        for line in ["=== d6", "=== d6/-1.00/0.0", "=== d6 -1.00 0.0", "===  d6//3"] {
            assert_eq!(read_move(line).as_deref(), Some("d6"));
        }
        assert_eq!(read_move("=== PA").as_deref(), Some("pass"));
        assert_eq!(read_move("status thinking"), None);
    }

    #[test]
    fn the_game_holds_the_board_and_the_time_left_in_whole_seconds() {
        let position = "reversi".parse::<Game>().unwrap().position("f5").unwrap();
        let clock =
            Clock { remaining: Duration::from_millis(61_050), increment: Duration::from_secs(2) };
        let (top, bottom) = ("-".repeat(27), "-".repeat(26));
        let ending = format!("TI[61/2/0]TY[8]BO[8 {top}O*------***{bottom} O];)");
        assert!(ggf(&position, Some(clock)).ends_with(&ending));
    }
}
