//! One game: asking for moves, keeping the clocks, and judging faults.

use std::time::{Duration, Instant};

use plyforge::{GameResult, Player, Position, Stop};
use plyforge_protocols::drive::{EngineFault, MoveBudget};
use plyforge_session::Clock;

use crate::error::MatchError;
use crate::match_game::Termination;
use crate::player::TimeControl;
use crate::player_engine::PlayerEngine;

/// A finished game.
pub struct PlayedGame {
    pub position: Position,
    pub ending: GameEnd,
    pub times: [TimeUsed; 2],
}

pub struct GameEnd {
    pub result: GameResult,
    pub reason: Termination,
    /// What the loser did, after a forfeit.
    pub detail: Option<String>,
}

/// The time that one side has used.
#[derive(Clone, Copy, Default)]
pub struct TimeUsed {
    pub used: Duration,
    /// The moves it was asked for.
    pub turns: u32,
}

impl TimeUsed {
    /// All that the clock has granted so far.
    fn granted(self, clock: Clock) -> Duration {
        clock.remaining.saturating_add(clock.increment.saturating_mul(self.turns))
    }

    fn clock(self, control: &TimeControl) -> Option<Clock> {
        let left =
            |clock| Clock { remaining: self.granted(clock).saturating_sub(self.used), ..clock };
        control.clock.map(left)
    }

    /// The longest that the next move may take. A clock's margin is given once, not every move.
    fn deadline(self, control: &TimeControl) -> Option<Duration> {
        let by_move = control.limits.time.map(|time| time.saturating_add(control.margin));
        let by_clock = control.clock.map(|clock| {
            self.granted(clock).saturating_add(control.margin).saturating_sub(self.used)
        });
        by_move.into_iter().chain(by_clock).min()
    }
}

type Loss = (Termination, String);

fn loss(fault: &EngineFault) -> Loss {
    let reason = match fault {
        EngineFault::Crash(_) => Termination::Crash,
        EngineFault::Timeout(_) | EngineFault::Stopped => Termination::Hang,
        EngineFault::Protocol(_) => Termination::Protocol,
        EngineFault::Resignation => Termination::Resignation,
    };
    (reason, fault.to_string())
}

/// What a game is played under.
pub struct Referee<'a> {
    /// A game that reaches this length is drawn.
    pub max_plies: Option<usize>,
    pub seed: u64,
    pub stop: &'a Stop,
}

impl Referee<'_> {
    /// Plays on from `position`, player 1's engine first. A game cut short by the stop gives `None`.
    pub fn play(
        &self,
        mut position: Position,
        mut engines: [&mut PlayerEngine; 2],
    ) -> Result<Option<PlayedGame>, MatchError> {
        let mut times = [TimeUsed::default(); 2];
        let mut forfeit = None;
        for player in Player::BOTH {
            let seed = self.seed.wrapping_add(player.number().into());
            if let Err(fault) = engines[player.index()].new_game(position.game(), seed)? {
                forfeit = Some((player, loss(&fault)));
                break;
            }
        }
        let ending = loop {
            if self.stop.is_raised() {
                return Ok(None);
            }
            if let Some((loser, (reason, detail))) = forfeit {
                if reason.is_forfeit() {
                    engines[loser.index()].kill();
                }
                let result = GameResult::Win(loser.other());
                break GameEnd { result, reason, detail: Some(detail) };
            }
            if let Some(result) = position.result() {
                break GameEnd { result, reason: Termination::Rules, detail: None };
            }
            if self.max_plies.is_some_and(|most| position.ply() >= most) {
                break GameEnd {
                    result: GameResult::Draw,
                    reason: Termination::Length,
                    detail: None,
                };
            }
            let mover = position.viewpoint();
            let outcome = take_turn(&mut position, &mut engines, &mut times);
            forfeit = outcome.err().map(|loss| (mover, loss));
        };
        Ok(Some(PlayedGame { position, ending, times }))
    }
}

fn take_turn(
    position: &mut Position,
    engines: &mut [&mut PlayerEngine; 2],
    times: &mut [TimeUsed; 2],
) -> Result<(), Loss> {
    let mv = match position.forced_pass() {
        Some(pass) => pass,
        None => ask(position, engines, times)?,
    };
    position.play(&mv).map(drop).map_err(|error| {
        (Termination::Illegal, format!("played `{}`, which {}", error.text, error.reason))
    })
}

fn ask(
    position: &Position,
    engines: &mut [&mut PlayerEngine; 2],
    times: &mut [TimeUsed; 2],
) -> Result<String, Loss> {
    let [mover, opponent] = [position.viewpoint(), position.viewpoint().other()].map(Player::index);
    let control = engines[mover].player.time_control;
    let budget = MoveBudget {
        limits: control.limits,
        clock: times[mover].clock(&control),
        opponent_clock: times[opponent].clock(&engines[opponent].player.time_control),
    };
    let deadline = times[mover].deadline(&control);
    let started = Instant::now();
    let answer = engines[mover].best_move(position, &budget, deadline.unwrap_or(control.timeout));
    let used = started.elapsed();
    times[mover].used += used;
    times[mover].turns += 1;
    match (answer, deadline) {
        (Ok(_) | Err(EngineFault::Timeout(_)), Some(deadline)) if used >= deadline => {
            let allowed = deadline.as_secs_f64();
            Err((Termination::Time, format!("gave no move in {allowed:.3} s, margin included")))
        }
        (answer, _) => answer.map_err(|fault| loss(&fault)),
    }
}

#[cfg(test)]
mod tests {
    use plyforge::Limits;

    use super::*;

    #[test]
    fn a_clock_gains_its_increments_and_gives_its_margin_once() {
        let ms = Duration::from_millis;
        let mut control = TimeControl {
            limits: Limits::default(),
            clock: Some(Clock { remaining: ms(1000), increment: ms(10) }),
            margin: ms(100),
            timeout: ms(5),
        };
        let early = TimeUsed { used: ms(400), turns: 3 };
        assert_eq!(early.clock(&control).unwrap().remaining, ms(630));
        let overdrawn = TimeUsed { used: ms(1090), turns: 3 };
        assert_eq!(overdrawn.clock(&control).unwrap().remaining, ms(0));
        assert_eq!(overdrawn.deadline(&control), Some(ms(40)));
        control.limits.time = Some(ms(50));
        assert_eq!(early.deadline(&control), Some(ms(150)));
    }
}
