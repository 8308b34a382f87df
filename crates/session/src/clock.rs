//! The two players' clocks, which are saved with the game.
//!
//! A clock runs while any board shows the game. Each such board charges the mover once a second
//! and saves the moment up to which it has charged, so no stretch of time is counted twice. A long
//! gap means that no board was open, and is not charged.

use std::collections::BTreeMap;
use std::time::Duration;

pub use jiff::Timestamp;
use plyforge::Player;

/// How often a board charges a running clock.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// The longest gap that is charged. It covers a reload of the page.
const MAX_GAP: Duration = Duration::from_secs(5);
/// Longer than anyone plays, and short enough that sums of times cannot overflow.
const MAX_SECONDS: f64 = 1e9;

/// `INITIAL+INCREMENT` in seconds, as PGN has it.
const CONTROL: &str = "time_control";
const LEFT: [&str; 2] = ["time_left1", "time_left2"];
const CHARGED_UNTIL: &str = "time_charged_until";
const HISTORY: &str = "time_history";
/// The tags that change as the game goes on.
pub(crate) const STATE_TAGS: [&str; 4] = [LEFT[0], LEFT[1], CHARGED_UNTIL, HISTORY];

type Tags = BTreeMap<String, String>;

/// A Fischer clock, kept to the millisecond.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameClock {
    /// What each side starts with.
    pub initial: Duration,
    /// What a side gains with each turn.
    pub increment: Duration,
    left: [Duration; 2],
    /// The first move is free, and starts the clock.
    is_started: bool,
    /// `None` in a game that was saved without it.
    charged_until: Option<Timestamp>,
    /// Both clocks by ply, for take back and redo.
    history: BTreeMap<usize, [Duration; 2]>,
}

impl GameClock {
    /// A clock that starts with the first move.
    pub fn new(initial: Duration, increment: Duration) -> Self {
        let (left, history) = ([initial; 2], BTreeMap::new());
        Self { initial, increment, left, is_started: false, charged_until: None, history }
    }

    pub(crate) fn is_started(&self) -> bool {
        self.is_started
    }

    /// What each player has left at `now`, if the clock of `running` runs.
    pub(crate) fn left(&self, running: Option<Player>, now: Timestamp) -> [Duration; 2] {
        let mut left = self.left;
        if let Some((player, gap)) = running.zip(self.gap(now)) {
            left[player.index()] = left[player.index()].saturating_sub(gap);
        }
        left
    }

    /// The time that has yet to be charged; `None` if no board has shown the game lately.
    fn gap(&self, now: Timestamp) -> Option<Duration> {
        let gap = now.as_millisecond() - self.charged_until?.as_millisecond();
        // Another board may have read the time a little later than this one, and saved first.
        let is_recent = Duration::from_millis(gap.unsigned_abs()) <= MAX_GAP;
        is_recent.then(|| Duration::from_millis(gap.try_into().unwrap_or(0)))
    }

    /// Whether it is time to charge the running clock and save it.
    pub(crate) fn is_due(&self, running: Player, now: Timestamp) -> bool {
        self.gap(now).is_none_or(|gap| gap >= HEARTBEAT.min(self.left[running.index()]))
    }

    /// Charges the time up to `now`.
    pub(crate) fn charge(&mut self, running: Option<Player>, now: Timestamp) {
        self.left = self.left(running, now);
        if self.gap(now) != Some(Duration::ZERO) {
            self.charged_until = Some(now);
        }
    }

    /// Charges the time that an engine has searched.
    pub(crate) fn spend(&mut self, player: Player, time: Duration) {
        if self.is_started {
            let time = Duration::from_millis(time.as_millis() as u64);
            self.left[player.index()] = self.left[player.index()].saturating_sub(time);
        }
    }

    pub(crate) fn has_run_out(&self, player: Player) -> bool {
        self.left[player.index()].is_zero()
    }

    /// Notes a move that leads to `ply`. The increment goes to the player whose turn it ends.
    pub(crate) fn press(&mut self, ply: usize, turn_ended: Option<Player>) {
        if !std::mem::replace(&mut self.is_started, true) {
            self.history.insert(ply - 1, self.left);
        } else if let Some(player) = turn_ended {
            self.left[player.index()] += self.increment;
        }
        self.history.retain(|&earlier, _| earlier < ply);
        self.history.insert(ply, self.left);
    }

    /// Sets both clocks to what they were at the ply `to`. Where that is not known, the increments
    /// of the `turns_undone` are withdrawn, but not so far that anyone is about to lose on time.
    pub(crate) fn rewind(&mut self, from: usize, to: usize, turns_undone: [u32; 2]) {
        self.history.insert(from, self.left);
        self.left = self.history.get(&to).copied().unwrap_or_else(|| {
            [0, 1].map(|index| {
                let (left, gained) = (self.left[index], self.increment * turns_undone[index]);
                left.saturating_sub(gained).max(left.min(self.increment))
            })
        });
    }

    pub(crate) fn write_tags(&self, tags: &mut Tags) {
        let control = format!("{}+{}", write_time(self.initial), write_time(self.increment));
        tags.insert(CONTROL.to_owned(), control);
        tags.extend(LEFT.map(str::to_owned).into_iter().zip(self.left.map(write_time)));
        tags.extend(self.charged_until.map(|it| (CHARGED_UNTIL.to_owned(), format!("{it:.3}"))));
        if !self.history.is_empty() {
            let entry = |(ply, left): (_, &[Duration; 2])| {
                format!("{ply}:{}", left.map(write_time).join("/"))
            };
            let entries: Vec<_> = self.history.iter().map(entry).collect();
            tags.insert(HISTORY.to_owned(), entries.join(" "));
        }
    }

    /// Takes the clock out of a record's tags. The error says which tag is at fault.
    pub(crate) fn take_tags(tags: &mut Tags) -> Result<Option<Self>, String> {
        // Other programs' records have a time control too, but nothing left on a clock.
        if !LEFT.iter().any(|&name| tags.contains_key(name)) {
            return Ok(None);
        }
        let mut clock = Self::take_times(tags)
            .ok_or("its tags `time_control`, `time_left1` and `time_left2` do not make a clock")?;
        let charged_until = tags.remove(CHARGED_UNTIL).map(|text| text.parse()).transpose();
        clock.charged_until =
            charged_until.map_err(|_| format!("its tag `{CHARGED_UNTIL}` is not a time"))?;
        let history = tags.remove(HISTORY).unwrap_or_default();
        clock.history = (history.split_whitespace().map(read_entry).collect::<Option<_>>())
            .ok_or_else(|| format!("its tag `{HISTORY}` is not a list of PLY:SECONDS/SECONDS"))?;
        Ok(Some(clock))
    }

    fn take_times(tags: &mut Tags) -> Option<Self> {
        let control = tags.remove(CONTROL)?;
        let (initial, increment) = control.split_once('+')?;
        let [first, second] = LEFT.map(|name| read_time(&tags.remove(name)?));
        let unused = Self::new(read_time(initial)?, read_time(increment)?);
        Some(Self { left: [first?, second?], is_started: true, ..unused })
    }
}

fn write_time(time: Duration) -> String {
    (time.as_millis() as f64 / 1000.0).to_string()
}

fn read_time(seconds: &str) -> Option<Duration> {
    let seconds: f64 = seconds.parse().ok().filter(|it| (0.0..=MAX_SECONDS).contains(it))?;
    Some(Duration::from_millis((seconds * 1000.0).round() as u64))
}

fn read_entry(text: &str) -> Option<(usize, [Duration; 2])> {
    let (ply, times) = text.split_once(':')?;
    let (first, second) = times.split_once('/')?;
    Some((ply.parse().ok()?, [read_time(first)?, read_time(second)?]))
}
