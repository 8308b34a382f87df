//! Driving a UGI engine. It is never asked about the rules: the caller knows them.

use plyforge::{Game, Limits, Player, Position};

use super::driver::{MoveBudget, ProtocolDriver, after};
use super::fault::EngineFault;
use super::process::EngineProcess;

pub struct UgiDriver;

impl ProtocolDriver for UgiDriver {
    fn handshake(
        &mut self,
        engine: &mut EngineProcess,
        options: &[(String, String)],
    ) -> Result<(), EngineFault> {
        engine.send("ugi");
        engine.expect(|line| after("ugiok", line).map(drop))?;
        for (name, value) in options {
            engine.send(&format!("setoption name {name} value {value}"));
        }
        synchronise(engine)
    }

    fn new_game(
        &mut self,
        engine: &mut EngineProcess,
        _: &Game,
        _: &MoveBudget,
    ) -> Result<(), EngineFault> {
        engine.send("uginewgame");
        synchronise(engine)
    }

    fn best_move(
        &mut self,
        engine: &mut EngineProcess,
        position: &Position,
        budget: &MoveBudget,
    ) -> Result<String, EngineFault> {
        engine.send(&position_command(position));
        synchronise(engine)?;
        engine.send(&go_command(position.viewpoint(), budget));
        let reply = engine.expect(|line| after("bestmove", line).map(str::to_owned))?;
        match reply.split_whitespace().next() {
            Some(mv) => Ok(mv.to_owned()),
            None => Err(engine.protocol_error("bestmove")),
        }
    }
}

/// Also discards whatever the engine said out of turn.
fn synchronise(engine: &mut EngineProcess) -> Result<(), EngineFault> {
    engine.send("isready");
    engine.expect(|line| after("readyok", line).map(drop))
}

fn position_command(position: &Position) -> String {
    let start = position.origin().map_or_else(|| "startpos".to_owned(), |it| format!("fen {it}"));
    match position.moves().join(" ") {
        moves if moves.is_empty() => format!("position {start}"),
        moves => format!("position {start} moves {moves}"),
    }
}

fn go_command(mover: Player, budget: &MoveBudget) -> String {
    let mut words = vec!["go".to_owned()];
    if let Some(own) = budget.clock {
        // Engines expect both clocks, even if the opponent plays without one.
        let mut clocks = [budget.opponent_clock.unwrap_or(own); 2];
        clocks[mover.index()] = own;
        let [time1, time2] = clocks.map(|clock| clock.remaining.as_millis());
        let [inc1, inc2] = clocks.map(|clock| clock.increment.as_millis());
        words.push(format!("p1time {time1} p2time {time2} p1inc {inc1} p2inc {inc2}"));
    }
    let Limits { time, depth, nodes, .. } = budget.limits;
    words.extend(time.map(|time| format!("movetime {}", time.as_millis().max(1))));
    words.extend(depth.map(|depth| format!("depth {depth}")));
    words.extend(nodes.map(|nodes| format!("nodes {nodes}")));
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use plyforge_session::Clock;

    #[test]
    fn each_side_gets_its_own_clock() {
        let clock = |seconds| Clock {
            remaining: Duration::from_secs(seconds),
            increment: Duration::from_millis(seconds),
        };
        let limits = Limits::default().with_depth(3);
        let budget = MoveBudget { limits, clock: Some(clock(2)), opponent_clock: Some(clock(1)) };
        assert_eq!(
            go_command(Player::Second, &budget),
            "go p1time 1000 p2time 2000 p1inc 1 p2inc 2 depth 3"
        );
    }

    #[test]
    fn a_setup_is_sent_as_a_fen() {
        let game: Game = "gomoku".parse().unwrap();
        assert_eq!(position_command(&game.start()), "position startpos");
        let position = game.position("p1=h8 p2= turn=2 moves a1").unwrap();
        assert_eq!(position_command(&position), "position fen p1=h8 p2= turn=2 moves a1");
    }
}
