//! Times and levels as people type them, and the limits of a search that is given none.

use std::time::Duration;

use plyforge::{EngineKind, Game, Level, Limits};

const ANALYSIS_TIME: Duration = Duration::from_secs(1);
/// Where no exact solver exists, most positions can never be proven.
pub const UNSOLVABLE_TIME: Duration = Duration::from_secs(10);

/// Reads `100ms`, `1.5s` and the like.
pub fn read_duration(text: &str) -> Result<Duration, String> {
    // In capitals, `M` would be months.
    humantime::parse_duration(&text.trim().to_ascii_lowercase())
        .map_err(|_| "a time is a number and a unit: 100ms, 1.5s, 2m or 1h".to_owned())
}

/// Reads a level's number.
pub fn read_level(text: &str) -> Result<Level, String> {
    text.parse().ok().and_then(Level::new).ok_or_else(|| "a level is 1 to 10".to_owned())
}

/// The limits of a search for the best move.
pub fn analysis_limits(kind: EngineKind, level: Level, given: Limits) -> Limits {
    // A level or a classic engine has its own limit, and a clock would make it differ between machines.
    let has_own_limit = kind == EngineKind::Classic || level < Level::MAX;
    let is_unlimited = given == Limits::default() && !has_own_limit;
    if is_unlimited { given.with_time(ANALYSIS_TIME) } else { given }
}

/// The limits of a solve.
pub fn solve_limits(game: &Game, given: Limits) -> Limits {
    let may_never_end = given == Limits::default() && !game.start().has_solver();
    if may_never_end { given.with_time(UNSOLVABLE_TIME) } else { given }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_needs_its_unit() {
        assert_eq!(read_duration("100ms"), Ok(Duration::from_millis(100)));
        assert_eq!(read_duration("1.5 S"), Ok(Duration::from_millis(1500)));
        assert_eq!(read_duration("2M"), read_duration("2min"));
        assert_eq!(read_duration("0.25h"), Ok(Duration::from_secs(900)));
        for text in ["5", "s", "-1s", "1e400s", "é", &("9".repeat(40) + "h")] {
            assert!(read_duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn only_a_solve_that_may_never_end_gets_a_limit() {
        let time = |game: &str, given| solve_limits(&game.parse().unwrap(), given).time;
        for game in ["gomoku", "gomoku:size=infinite", "pente", "connect4:width=20,height=20"] {
            assert_eq!(time(game, Limits::default()), Some(UNSOLVABLE_TIME), "{game}");
            assert_eq!(time(game, Limits::default().with_nodes(9)), None, "{game}");
        }
        for game in ["connect4", "kalah", "reversi"] {
            assert_eq!(time(game, Limits::default()), None, "{game}");
        }
    }
}
