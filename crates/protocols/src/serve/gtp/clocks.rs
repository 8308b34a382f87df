//! GTP's clocks: main time, then periods in each of which so many stones must be played.

use std::time::Duration;

use plyforge::Player;

use crate::serve::arguments::read_number;
use plyforge_session::Clock;

/// Time for a number of stones or, if that is zero, for the rest of the main time.
#[derive(Clone, Copy)]
struct TimePeriod {
    time: Duration,
    stones: u32,
}

impl TimePeriod {
    fn read(seconds: &str, stones: &str) -> Result<Self, String> {
        let time = read_number::<f64>("the time", seconds)?;
        // A controller may let a clock run below zero.
        let time = Duration::try_from_secs_f64(if time < 0.0 { 0.0 } else { time });
        let time = time.map_err(|_| "the time is out of range")?;
        Ok(Self { time, stones: read_number("the number of stones", stones)? })
    }

    fn for_each_stone(self) -> Option<Duration> {
        self.time.checked_div(self.stones).map(Clock::within)
    }
}

/// Both clocks. They run here too, for a controller that never sends `time_left`.
#[derive(Default)]
pub struct GtpClocks {
    main: Option<TimePeriod>,
    period: Option<TimePeriod>,
    left: [Option<TimePeriod>; 2],
}

impl GtpClocks {
    /// Reads `MAIN PERIOD STONES`.
    pub fn set(&mut self, words: &[&str]) -> Result<(), String> {
        let (main, period) =
            (TimePeriod::read(words[0], "0")?, TimePeriod::read(words[1], words[2])?);
        let has_period = !period.time.is_zero();
        // A period with no stones is GTP's way to say that there is no limit.
        let is_timed = if has_period { period.stones > 0 } else { !main.time.is_zero() };
        self.main = is_timed.then_some(main);
        self.period = (is_timed && has_period).then_some(period);
        self.restart();
        Ok(())
    }

    pub fn restart(&mut self) {
        self.left = [self.main; 2];
    }

    pub fn set_left(&mut self, player: Player, seconds: &str, stones: &str) -> Result<(), String> {
        self.left[player.index()] = Some(TimePeriod::read(seconds, stones)?);
        Ok(())
    }

    /// How long `player` may think, if the game is timed.
    pub fn allot(&self, player: Player) -> Option<Duration> {
        let left = self.left[player.index()]?;
        let share = Clock { remaining: left.time, increment: Duration::ZERO }.allot();
        // A move that outlasts the main time is the first of a period.
        left.for_each_stone().or(self.period.and_then(TimePeriod::for_each_stone).max(Some(share)))
    }

    pub fn spend(&mut self, player: Player, mut time: Duration) {
        let Some(left) = &mut self.left[player.index()] else { return };
        if let Some(period) = self.period.filter(|_| left.stones == 0 && time > left.time) {
            time -= left.time;
            *left = period;
        }
        *left = match self.period {
            Some(period) if left.stones == 1 => period,
            _ => TimePeriod {
                time: left.time.saturating_sub(time),
                stones: left.stones.saturating_sub(1),
            },
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time_of_moves(settings: [&str; 3], moves: usize) -> Option<f64> {
        let mut clocks = GtpClocks::default();
        clocks.set(&settings).unwrap();
        let play = |_| {
            let time = clocks.allot(Player::First)?;
            clocks.spend(Player::First, time);
            Some(time.as_secs_f64())
        };
        (0..moves).map(play).sum()
    }

    #[test]
    fn each_kind_of_time_control_is_used_and_kept() {
        assert!((40.0..60.0).contains(&time_of_moves(["60", "0", "0"], 30).unwrap()));
        assert!((18.0..20.0).contains(&time_of_moves(["0", "10", "5"], 10).unwrap()));
        assert!((25.0..31.0).contains(&time_of_moves(["1", "1", "1"], 30).unwrap()));
        assert_eq!(time_of_moves(["0", "1", "0"], 1), None);
    }
}
