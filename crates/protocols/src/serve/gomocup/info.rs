//! The settings that come by `INFO`, which outlive a game and get no reply.

use std::time::Duration;

use plyforge::Limits;

use super::board::StoneBoard;
use crate::gomocup::{RULES, UNLIMITED_MS};
use crate::serve::arguments::{milliseconds, read_number, split_command, with_keys};
use crate::serve::engine_slot::{DEFAULT_HASH_MB, EngineSlot};
use crate::serve::host::EngineHost;
use crate::serve::line_writer::LineWriter;
use plyforge_session::Clock;

/// Kept back from `max_memory` for the program, its tables and its input.
const PROCESS_MB: usize = 40;
/// Kept back from `max_memory` for each searching thread.
const THREAD_MB: usize = 2;
/// The time for a move that is to come at once.
const INSTANT: Duration = Duration::from_millis(10);
/// Kept back from the clock for each move that may yet be played: a game can fill the board.
const LAG: Duration = Duration::from_millis(5);
/// The bit of `INFO rule` for playing on after a five. Alone, it is Yixin-Board's number for renju.
const CONTINUOUS: i64 = 2;

#[derive(Default)]
pub struct InfoSettings {
    /// The bits of `show_detail`.
    pub detail: i64,
    /// Whether the client has sent one of Yixin-Board's commands, as that GUI does first of all.
    pub is_yixin: bool,
    /// The last `INFO rule`. Whether it can be played is decided when a move is asked for.
    rule: Option<i64>,
    turn_time: Option<Duration>,
    /// Zero means that the game has no clock.
    match_time: Option<Duration>,
    /// The last `time_left`, if it is of this game.
    time_left: Option<Duration>,
    /// Our thinking since then, or since the game began.
    spent: Duration,
    increment: Duration,
    depth: Option<u32>,
    nodes: Option<u64>,
    hash_mb: usize,
    memory_mb: Option<usize>,
    /// The first setting refused since the last move.
    bad_setting: Option<String>,
}

impl InfoSettings {
    pub fn new(slot: &EngineSlot) -> Self {
        let hash_mb = slot.options().hash_mb.unwrap_or(DEFAULT_HASH_MB);
        Self { hash_mb, ..Self::default() }
    }

    pub fn note(&mut self, text: &str, host: &mut EngineHost) {
        let (key, value) = split_command(text);
        if let Err(reason) = self.set(&key, value, host) {
            self.bad_setting.get_or_insert(reason);
        }
    }

    fn set(&mut self, key: &str, value: &str, host: &mut EngineHost) -> Result<(), String> {
        let number = || read_number::<i64>(key, value);
        let time = || read_number(key, value).map(Duration::from_millis);
        // Zero and -1 both mean that there is no limit.
        let limit = || number().map(|number| u64::try_from(number).ok().filter(|&it| it > 0));
        let size = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        let (threads, hash_mb) = (host.slot.options().threads, self.hash_mb);
        match key {
            "timeout_turn" => self.turn_time = Some(time()?),
            "timeout_match" => self.match_time = Some(time()?),
            "time_increment" => self.increment = time()?,
            "time_left" => {
                let left = number()?;
                self.time_left = (left < UNLIMITED_MS.into()).then(|| milliseconds(left));
                self.spent = Duration::ZERO;
            }
            "max_depth" => self.depth = limit()?.and_then(|depth| depth.try_into().ok()),
            "max_node" => self.nodes = limit()?,
            "show_detail" => self.detail = number()?,
            "rule" => {
                let rule = *self.rule.insert(number()?);
                // The client may yet show itself to be Yixin-Board.
                if let Ok(name) = rule_name(rule, true) {
                    let game = with_keys(host.slot.game(), &[("rule", name.into())]);
                    host.slot.set_game(&game.map_err(|error| error.to_string())?);
                }
            }
            "max_memory" => {
                self.memory_mb = limit()?.map(|bytes| size(bytes >> 20));
                self.resize(threads, hash_mb, &mut host.slot)?;
                host.may_warm = true;
            }
            "hash_size" => {
                let asked = limit()?.map_or(DEFAULT_HASH_MB, |kilobytes| size(kilobytes >> 10));
                self.resize(threads, asked, &mut host.slot)?;
            }
            "thread_num" => self.resize(read_number(key, value)?, hash_mb, &mut host.slot)?,
            _ => {}
        }
        Ok(())
    }

    /// Gives the engine these threads, and as much of this table as the memory limit allows.
    fn resize(
        &mut self,
        threads: usize,
        hash_mb: usize,
        slot: &mut EngineSlot,
    ) -> Result<(), String> {
        let kept_back = threads.saturating_mul(THREAD_MB).saturating_add(PROCESS_MB);
        let room = self.memory_mb.map_or(usize::MAX, |limit| limit.saturating_sub(kept_back));
        let mut options = slot.options().clone();
        (options.threads, options.hash_mb) = (threads, Some(hash_mb.min(room).max(1)));
        slot.configure(options).map_err(|error| error.to_string())?;
        self.hash_mb = hash_mb;
        Ok(())
    }

    pub fn new_game(&mut self) {
        // A `time_left` that no move has followed was sent ahead of this game.
        if !std::mem::take(&mut self.spent).is_zero() {
            self.time_left = None;
        }
    }

    pub fn spend(&mut self, time: Duration) {
        self.spent += time;
    }

    /// The limits of a move on `board`. This is also the moment to mention a refused setting.
    pub fn limits(&mut self, board: &StoneBoard, out: &mut LineWriter) -> Result<Limits, String> {
        if let Some(reason) = self.bad_setting.take() {
            out.line(format_args!("MESSAGE a setting was ignored: {reason}"));
        }
        if let Some(rule) = self.rule {
            rule_name(rule, self.is_yixin)?;
        }
        let time = self.time(board.empty_points().div_ceil(2));
        Ok(Limits::default().with_time(time).with_depth(self.depth).with_nodes(self.nodes))
    }

    fn time(&self, most_moves: u32) -> Option<Duration> {
        let turn = self.turn_time.map(|it| if it.is_zero() { INSTANT } else { Clock::within(it) });
        let left = self.time_left.or(self.match_time);
        let share = left.filter(|_| self.match_time != Some(Duration::ZERO)).map(|left| {
            let left = left.saturating_sub(self.spent);
            let remaining = left - (LAG * most_moves).min(left / 2);
            Clock { remaining, increment: self.increment }.allot()
        });
        turn.into_iter().chain(share).min()
    }
}

fn rule_name(number: i64, is_yixin: bool) -> Result<&'static str, String> {
    match RULES.into_iter().find(|&(known, _)| number == i64::from(known)) {
        Some((_, name)) => Ok(name),
        None if number == CONTINUOUS && is_yixin => Ok("renju"),
        None if number & CONTINUOUS != 0 => Err(format!(
            "rule {number} is a continuous game, which is not supported; renju is rule 4"
        )),
        None => Err(format!("rule {number} is not supported; the rules: 0, 1, 4, 5, 8, 9")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn the_tighter_of_the_turn_and_the_clock_decides() {
        let mut info = InfoSettings { turn_time: Some(5 * SECOND), ..InfoSettings::default() };
        assert!((4 * SECOND..5 * SECOND).contains(&info.time(100).unwrap()));
        info.time_left = Some(SECOND);
        assert!(info.time(100).unwrap() < SECOND / 10);
        info.match_time = Some(Duration::ZERO);
        assert!(info.time(100).unwrap() > 4 * SECOND);
    }

    #[test]
    fn a_game_that_fills_the_board_is_not_lost_to_lag() {
        let mut left = 120 * SECOND;
        for most_moves in (1..=200).rev() {
            let info = InfoSettings { time_left: Some(left), ..InfoSettings::default() };
            left = left.saturating_sub(info.time(most_moves).unwrap() + LAG);
        }
        assert!(!left.is_zero());
    }

    #[test]
    fn the_clock_is_kept_for_a_manager_that_sends_no_time_left() {
        let mut info = InfoSettings { match_time: Some(10 * SECOND), ..InfoSettings::default() };
        let first = info.time(100).unwrap();
        for _ in 0..200 {
            info.spend(info.time(100).unwrap());
        }
        assert!(info.spent < 10 * SECOND);
        info.new_game();
        assert_eq!(info.time(100), Some(first));
    }
}
