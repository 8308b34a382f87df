//! Driving a Gomocup engine.

use std::time::Duration;

use plyforge::view::Cell;
use plyforge::{Game, Limits, Player, Position};

use super::driver::{MoveBudget, ProtocolDriver, after};
use super::fault::{EngineFault, quoted};
use super::process::EngineProcess;
use crate::gomocup::{GomocupGrid, GomocupPoint, RULES, UNLIMITED_MS};

#[derive(Default)]
pub struct GomocupDriver {
    options: Vec<(String, String)>,
    /// Whether the engine has been given this game's board, and so needs only the last move.
    has_board: bool,
}

/// An engine tells its colour from the counts of stones, so they must be those of a real game.
pub fn check_opening(opening: &Position) -> Result<(), String> {
    let [black, white] = Player::BOTH.map(|it| stones(opening, it).len());
    if black == white + opening.viewpoint().index() {
        return Ok(());
    }
    Err("gomocup cannot set up a position whose stones do not fit the turn".to_owned())
}

fn stones(position: &Position, player: Player) -> Vec<Cell> {
    let stones = position.grid().into_iter().flat_map(|grid| grid.stones);
    stones.filter(|&(_, owner)| owner == player).map(|(cell, _)| cell).collect()
}

fn milliseconds(time: Duration) -> u128 {
    time.as_millis().min(UNLIMITED_MS.into())
}

fn grid(game: &Game) -> Result<GomocupGrid, EngineFault> {
    GomocupGrid::of(game).ok_or_else(|| EngineFault::Protocol(format!("cannot play {game}")))
}

/// The lines of a `BOARD` command, in playing order as Renju engines need them.
fn board_lines(position: &Position, grid: &GomocupGrid) -> Vec<String> {
    let mut origin = position.clone();
    while origin.undo().is_some() {}
    let [black, white] = Player::BOTH.map(|it| stones(&origin, it));
    let set_up = (0..black.len()).flat_map(|index| [black.get(index), white.get(index)]).flatten();
    let set_up = set_up.map(|&cell| grid.point_at(cell));
    let moves = position.moves();
    let played = moves.iter().filter_map(|mv| grid.point_of(mv));
    let field = |ply: usize| if ply % 2 == position.viewpoint().index() { 1 } else { 2 };
    set_up.chain(played).enumerate().map(|(ply, point)| format!("{point},{}", field(ply))).collect()
}

fn read_point(engine: &mut EngineProcess, grid: &GomocupGrid) -> Result<String, EngineFault> {
    let is_reply = |line: &str| {
        line.starts_with(|it: char| it.is_ascii_digit() || it == '-') && line.contains(',')
            || after("ERROR", line).or(after("SUGGEST", line)).is_some()
    };
    let mut reply = engine.expect(|line| is_reply(line).then(|| line.to_owned()))?;
    if let Some(point) = after("SUGGEST", &reply) {
        engine.send(&format!("PLAY {point}"));
        reply = engine.expect(|line| is_reply(line).then(|| line.to_owned()))?;
    }
    let point: GomocupPoint = reply.parse().map_err(|_| engine.protocol_error(&reply))?;
    let off_board =
        || EngineFault::Protocol(format!("played {}, which is off the board", quoted(&reply)));
    grid.move_at(point).ok_or_else(off_board)
}

impl ProtocolDriver for GomocupDriver {
    fn quit_command(&self) -> &'static str {
        "END"
    }

    fn handshake(
        &mut self,
        _: &mut EngineProcess,
        options: &[(String, String)],
    ) -> Result<(), EngineFault> {
        self.options = options.to_vec();
        Ok(())
    }

    fn new_game(
        &mut self,
        engine: &mut EngineProcess,
        game: &Game,
        budget: &MoveBudget,
    ) -> Result<(), EngineFault> {
        self.has_board = false;
        // Unlike `RESTART`, these are known to every engine that can play on the board.
        engine.send(&match grid(game)? {
            GomocupGrid { width, height, .. } if width == height => format!("START {width}"),
            GomocupGrid { width, height, .. } => format!("RECTSTART {width},{height}"),
        });
        let is_reply =
            |line: &str| ["OK", "ERROR", "UNKNOWN"].iter().any(|it| after(it, line).is_some());
        let reply = engine.expect(|line| is_reply(line).then(|| line.to_owned()))?;
        if after("OK", &reply).is_none() {
            return Err(engine.protocol_error(&reply));
        }
        let is_chosen =
            |name: &str| game.keys().iter().any(|it| it.name == "rule" && it.value == name);
        let rule = RULES.iter().find(|(_, name)| is_chosen(name)).map(|&(number, _)| number.into());
        let Limits { depth, nodes, .. } = budget.limits;
        let whole_game = budget.clock.map_or(0, |clock| milliseconds(clock.remaining));
        for (key, value) in [
            ("rule", rule),
            ("game_type", Some(1)),
            ("timeout_match", Some(whole_game)),
            ("time_increment", budget.clock.map(|clock| clock.increment.as_millis())),
            ("max_depth", depth.map(u128::from)),
            ("max_node", nodes.map(u128::from)),
        ] {
            if let Some(value) = value {
                engine.send(&format!("INFO {key} {value}"));
            }
        }
        for (key, value) in &self.options {
            engine.send(&format!("INFO {key} {value}"));
        }
        Ok(())
    }

    fn best_move(
        &mut self,
        engine: &mut EngineProcess,
        position: &Position,
        budget: &MoveBudget,
    ) -> Result<String, EngineFault> {
        let grid = &grid(position.game())?;
        let left = budget.clock.map(|clock| clock.remaining);
        // With no time limit, an engine that knows no other limit must still answer within the
        // timeout.
        let turn = budget.limits.time.or(left).unwrap_or(engine.timeout() / 2);
        engine.send(&format!("INFO timeout_turn {}", milliseconds(turn).max(1)));
        let left = left.map_or(UNLIMITED_MS.into(), milliseconds);
        engine.send(&format!("INFO time_left {left}"));
        let last = position.moves().last().and_then(|mv| grid.point_of(mv));
        let had_board = std::mem::replace(&mut self.has_board, true);
        if had_board && let Some(point) = last {
            engine.send(&format!("TURN {point}"));
            return read_point(engine, grid);
        }
        let lines = board_lines(position, grid);
        if lines.is_empty() {
            engine.send("BEGIN");
        } else {
            engine.send("BOARD");
            lines.iter().for_each(|line| engine.send(line));
            engine.send("DONE");
        }
        read_point(engine, grid)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_lists_the_setup_and_then_the_moves_as_mine_and_theirs() {
        let game: Game = "gomoku".parse().unwrap();
        let position = game.position("p1=a1 p2= turn=2 moves b15 h8").unwrap();
        let lines = board_lines(&position, &grid(&game).unwrap());
        assert_eq!(lines, ["0,14,2", "1,0,1", "7,7,2"]);
        assert_eq!(check_opening(&position), Ok(()));
        assert!(check_opening(&game.position("p1=a1 p2= turn=1").unwrap()).is_err());
    }
}
