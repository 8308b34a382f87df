//! One game: asking for moves, keeping the clocks, and judging faults.

use std::time::{Duration, Instant};

use plyforge::{GameResult, Player, Position, Stop};
use plyforge_protocols::Clock;
use plyforge_protocols::drive::{Allowance, Fault};

use crate::seat::Seat;
use crate::{Control, Error, Reason};

/// A finished game.
pub struct Played {
    pub position: Position,
    pub ending: Ending,
    pub watches: [Watch; 2],
}

pub struct Ending {
    pub result: GameResult,
    pub reason: Reason,
    /// What the loser did, after a forfeit.
    pub detail: Option<String>,
}

/// The time that one side has used.
#[derive(Clone, Copy, Default)]
pub struct Watch {
    pub used: Duration,
    /// The moves it was asked for.
    pub turns: u32,
}

impl Watch {
    /// All that the clock has granted so far.
    fn granted(self, clock: Clock) -> Duration {
        clock.remaining.saturating_add(clock.increment.saturating_mul(self.turns))
    }

    fn clock(self, control: &Control) -> Option<Clock> {
        let left =
            |clock| Clock { remaining: self.granted(clock).saturating_sub(self.used), ..clock };
        control.clock.map(left)
    }

    /// The longest that the next move may take. A clock's margin is given once, not every move.
    fn deadline(self, control: &Control) -> Option<Duration> {
        let by_move = control.limits.time.map(|time| time.saturating_add(control.margin));
        let by_clock = control.clock.map(|clock| {
            self.granted(clock).saturating_add(control.margin).saturating_sub(self.used)
        });
        by_move.into_iter().chain(by_clock).min()
    }
}

type Offence = (Reason, String);

fn offence(fault: &Fault) -> Offence {
    let reason = match fault {
        Fault::Crash(_) => Reason::Crash,
        Fault::Silence(_) | Fault::Stopped => Reason::Hang,
        Fault::Protocol(_) => Reason::Protocol,
        Fault::Resignation => Reason::Resignation,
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
    /// Plays on from `position`, player 1's seat first. A game cut short by the stop gives `None`.
    pub fn play(
        &self,
        mut position: Position,
        mut seats: [&mut Seat; 2],
    ) -> Result<Option<Played>, Error> {
        let mut watches = [Watch::default(); 2];
        let mut forfeit = None;
        for player in Player::BOTH {
            let seed = self.seed.wrapping_add(player.number().into());
            if let Err(fault) = seats[player.index()].new_game(position.game(), seed)? {
                forfeit = Some((player, offence(&fault)));
                break;
            }
        }
        let ending = loop {
            if self.stop.is_raised() {
                return Ok(None);
            }
            if let Some((loser, (reason, detail))) = forfeit {
                if reason.is_forfeit() {
                    seats[loser.index()].kill();
                }
                let result = GameResult::Win(loser.other());
                break Ending { result, reason, detail: Some(detail) };
            }
            if let Some(result) = position.result() {
                break Ending { result, reason: Reason::Rules, detail: None };
            }
            if self.max_plies.is_some_and(|most| position.ply() >= most) {
                break Ending { result: GameResult::Draw, reason: Reason::Length, detail: None };
            }
            let mover = position.viewpoint();
            let outcome = take_turn(&mut position, &mut seats, &mut watches);
            forfeit = outcome.err().map(|offence| (mover, offence));
        };
        Ok(Some(Played { position, ending, watches }))
    }
}

fn take_turn(
    position: &mut Position,
    seats: &mut [&mut Seat; 2],
    watches: &mut [Watch; 2],
) -> Result<(), Offence> {
    let mv = match position.forced_pass() {
        Some(pass) => pass,
        None => ask(position, seats, watches)?,
    };
    position.play(&mv).map(drop).map_err(|error| {
        (Reason::Illegal, format!("played `{}`, which {}", error.text, error.reason))
    })
}

fn ask(
    position: &Position,
    seats: &mut [&mut Seat; 2],
    watches: &mut [Watch; 2],
) -> Result<String, Offence> {
    let [mover, rival] = [position.viewpoint(), position.viewpoint().other()].map(Player::index);
    let control = seats[mover].entrant.control;
    let allowance = Allowance {
        limits: control.limits,
        clock: watches[mover].clock(&control),
        rival_clock: watches[rival].clock(&seats[rival].entrant.control),
    };
    let deadline = watches[mover].deadline(&control);
    let started = Instant::now();
    let answer = seats[mover].best_move(position, &allowance, deadline.unwrap_or(control.timeout));
    let used = started.elapsed();
    watches[mover].used += used;
    watches[mover].turns += 1;
    match (answer, deadline) {
        (Ok(_) | Err(Fault::Silence(_)), Some(deadline)) if used >= deadline => {
            let allowed = deadline.as_secs_f64();
            Err((Reason::Time, format!("gave no move in {allowed:.3} s, margin included")))
        }
        (answer, _) => answer.map_err(|fault| offence(&fault)),
    }
}

#[cfg(test)]
mod tests {
    use plyforge::Limits;

    use super::*;

    #[test]
    fn a_clock_gains_its_increments_and_gives_its_margin_once() {
        let ms = Duration::from_millis;
        let mut control = Control {
            limits: Limits::default(),
            clock: Some(Clock { remaining: ms(1000), increment: ms(10) }),
            margin: ms(100),
            timeout: ms(5),
        };
        let early = Watch { used: ms(400), turns: 3 };
        assert_eq!(early.clock(&control).unwrap().remaining, ms(630));
        let overdrawn = Watch { used: ms(1090), turns: 3 };
        assert_eq!(overdrawn.clock(&control).unwrap().remaining, ms(0));
        assert_eq!(overdrawn.deadline(&control), Some(ms(40)));
        control.limits.time = Some(ms(50));
        assert_eq!(early.deadline(&control), Some(ms(150)));
    }
}
