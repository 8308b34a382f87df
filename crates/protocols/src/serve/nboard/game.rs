//! The GUI's game, with the clocks that follow from its time control and its moves' times.
//!
//! The library's reader of GGF keeps neither the moves' times nor a clock for each side.

use std::time::Duration;

use plyforge::{Game, Player, Position};
use plyforge_game::text::excerpt;

use crate::serve::passes::{is_pass, play_as};
use plyforge_session::Clock;

pub struct TimedGame {
    pub position: Position,
    clocks: [Option<Clock>; 2],
}

impl TimedGame {
    pub fn new(position: Position) -> Self {
        Self { position, clocks: [None; 2] }
    }

    /// The end of a game in GGF.
    pub fn read_ggf(game: &Game, text: &str) -> Result<Self, String> {
        let fields = fields(text)?;
        let find = |wanted: &str| fields.iter().find(|(key, _)| *key == wanted).map(|it| it.1);
        if let Some(name) = find("GM").filter(|name| name.parse().as_ref() != Ok(game)) {
            return Err(format!("the game is `{}`, not Othello", excerpt(name)));
        }
        let position = match find("BO").map(|board| board.trim().split_once(' ')) {
            None => game.start(),
            Some(Some(("8", setup))) => game.position(setup).map_err(|it| it.to_string())?,
            Some(_) => return Err("the board is not 8 by 8".into()),
        };
        let clocks = ["TB", "TW"].map(|key| read_clock(find(key).or(find("TI"))?));
        let mut timed = Self { position, clocks };
        for (key, value) in fields {
            match key {
                "B" => timed.record(Some(Player::First), value)?,
                "W" => timed.record(Some(Player::Second), value)?,
                _ => {}
            }
        }
        Ok(timed)
    }

    /// Plays `MOVE[/EVAL[/SECONDS]]`.
    pub fn play(&mut self, text: &str) -> Result<(), String> {
        self.record(None, text)
    }

    fn record(&mut self, player: Option<Player>, text: &str) -> Result<(), String> {
        let mut parts = text.split('/').map(str::trim);
        let mv = parts.next().unwrap_or(text);
        let follows_pass = self.position.forced_pass().is_some() && !is_pass(mv);
        let mover = self.position.viewpoint();
        let player = player.unwrap_or(if follows_pass { mover.other() } else { mover });
        play_as(&mut self.position, player, mv)?;
        if let Some(clock) = &mut self.clocks[player.index()] {
            let used = parts.nth(1).and_then(read_time).unwrap_or_default();
            clock.remaining = clock.remaining.saturating_sub(used).saturating_add(clock.increment);
        }
        Ok(())
    }

    /// The clock of the side to move, in a timed game.
    pub fn clock(&self) -> Option<Clock> {
        self.clocks[self.position.viewpoint().index()]
    }
}

/// The `KEY[value]` pairs between `(;` and `;)`.
fn fields(text: &str) -> Result<Vec<(&str, &str)>, String> {
    let malformed = || "a game is `(;KEY[value]...;)`".to_owned();
    let (_, mut rest) = text.split_once("(;").ok_or_else(malformed)?;
    let mut fields = Vec::new();
    while !rest.trim_start().starts_with(";)") {
        let (key, after) = rest.split_once('[').ok_or_else(malformed)?;
        let (value, after) = after.split_once(']').ok_or_else(malformed)?;
        fields.push((key.trim(), value));
        rest = after;
    }
    Ok(fields)
}

/// Reads `main/increment/extension`. No main time means no clock. The extension is not planned
/// for, since a player who uses it can no longer win.
fn read_clock(text: &str) -> Option<Clock> {
    let mut parts = text.split('/').map(read_time);
    let remaining = parts.next()?.filter(|main| !main.is_zero())?;
    Some(Clock { remaining, increment: parts.next().flatten().unwrap_or_default() })
}

/// Reads `[[h:]m:]s`, and ignores the count of moves that may follow a comma.
fn read_time(text: &str) -> Option<Duration> {
    let mut parts = text.split(',').next()?.split(':');
    let add = |sum: f64, part: &str| Some(sum * 60.0 + part.trim().parse::<f64>().ok()?);
    Duration::try_from_secs_f64(parts.try_fold(0.0, add)?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds_left(ggf: &str) -> Option<f64> {
        let game = TimedGame::read_ggf(&"reversi".parse().unwrap(), ggf).unwrap();
        game.clock().map(|clock| clock.remaining.as_secs_f64())
    }

    #[test]
    fn the_clock_follows_from_the_times_of_the_moves() {
        assert_eq!(seconds_left("(;TI[05:00//02:00]B[f5//10.5]W[d6/1.0/99];)"), Some(289.5));
        assert_eq!(seconds_left("(;TI[1:00:00/0:02]B[f5//1:00]W[d6];)"), Some(3542.0));
        assert_eq!(seconds_left("(;TB[10]TW[20]B[f5//30];)"), Some(20.0));
        assert_eq!(seconds_left("(;TI[10]B[f5//30]W[d6];)"), Some(0.0));
        for control in ["0", "", "nan", "1e400", "-5"] {
            assert_eq!(seconds_left(&format!("(;TI[{control}];)")), None);
        }
    }
}
