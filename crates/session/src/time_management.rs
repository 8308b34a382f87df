//! Time management: dividing a clock among the moves of a game.

use std::time::Duration;

/// Each move takes this fraction of what is left, so the clock never runs out however long the game.
const MOVES_PLANNED: u32 = 20;
/// Kept back from every deadline for pipes, the scheduler and the stop itself.
const OVERHEAD: Duration = Duration::from_millis(30);
/// Never planned for, so that a stall of the machine late in a game is survived.
const RESERVE: Duration = Duration::from_millis(250);
/// A clock that is down to its reserve still gives each move this fraction.
const MOVES_ON_RESERVE: u32 = 200;

/// One player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left for the rest of the game.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
}

impl Clock {
    /// How long to think about the next move.
    pub fn allot(self) -> Duration {
        self.allot_among(MOVES_PLANNED)
    }

    /// How long to think when the clock is filled again after this many `moves`.
    pub fn allot_among(self, moves: u32) -> Duration {
        let free = self.remaining.saturating_sub(RESERVE);
        // The increment comes only after the move, so it cannot be spent in advance.
        let share = (free / moves.max(1)).saturating_add(self.increment / 4 * 3);
        share.min(Self::within(free / 2)).max(self.remaining / MOVES_ON_RESERVE)
    }

    /// How long to think when the reply must have arrived within `deadline`.
    pub fn within(deadline: Duration) -> Duration {
        deadline - (OVERHEAD + deadline / 50).min(deadline / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_game_with_lag_never_runs_out_of_time() {
        let lag = Duration::from_millis(1);
        for (start, increment) in [(1_000, 10), (100, 1_000), (60_000, 0), (1_000, 0)] {
            let increment = Duration::from_millis(increment);
            let mut clock = Clock { remaining: Duration::from_millis(start), increment };
            for _ in 0..100 {
                let used = clock.allot() + lag;
                assert!(used < clock.remaining, "{start} ms: {clock:?}");
                clock.remaining = clock.remaining - used + increment;
            }
        }
    }

    #[test]
    fn an_increment_keeps_the_reserve_whole() {
        let increment = Duration::from_millis(10);
        let mut clock = Clock { remaining: Duration::from_secs(1), increment };
        for _ in 0..500 {
            clock.remaining = clock.remaining - clock.allot() - increment / 2 + increment;
            assert!(clock.remaining > RESERVE, "{clock:?}");
        }
    }

    #[test]
    fn extreme_clocks_are_safe() {
        assert_eq!(Clock::default().allot(), Duration::ZERO);
        assert!(
            Clock { remaining: Duration::MAX, increment: Duration::MAX }.allot() < Duration::MAX
        );
    }
}
