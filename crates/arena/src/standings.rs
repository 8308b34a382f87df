//! The sums of a match's games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use crate::record::{Winner, twin};
use crate::stats::Pairs;
use crate::{Reason, Record};

/// What is said of a line whose fingerprint differs.
pub const OTHER_MATCH: &str =
    "is from another match: the game, players, limits, openings or seed differ";

/// Results as one player sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// The pairs of which both games are finished.
    pub pairs: Pairs,
}

impl Score {
    /// Two for a win and one for a draw.
    pub fn points(&self) -> u64 {
        2 * self.wins + self.draws
    }

    /// The games finished.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn add(&mut self, points: usize, twin_points: Option<usize>) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][points] += 1;
        if let Some(twin_points) = twin_points {
            self.pairs[points + twin_points] += 1;
        }
    }
}

/// One player's totals.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Its name.
    pub name: String,
    /// Its settings.
    pub spec: String,
    /// Its results against everyone.
    pub score: Score,
    /// Its thinking time.
    pub time: Duration,
    /// The moves that it was asked for.
    pub turns: u64,
    /// The games that it lost by a fault.
    pub forfeits: BTreeMap<Reason, u64>,
    entrant: usize,
    against: BTreeMap<usize, Score>,
}

impl Row {
    /// Its results against one opponent, if they have met.
    pub fn against(&self, opponent: &Row) -> Option<&Score> {
        self.against.get(&opponent.entrant)
    }

    /// The mean time of a move, in seconds.
    pub fn seconds_per_move(&self) -> Option<f64> {
        (self.turns > 0).then(|| self.time.as_secs_f64() / self.turns as f64)
    }
}

/// The games between two players, as the one named first in the match sees them.
pub struct Encounter<'a> {
    /// The two players.
    pub players: [&'a Row; 2],
    /// The first one's results.
    pub score: &'a Score,
}

/// The sums of the games of one match, each counted once.
#[derive(Default)]
pub struct Standings {
    /// The match's fingerprint and game.
    identity: Option<(String, String)>,
    rows: BTreeMap<usize, Row>,
    /// The seats and points of each game, by number.
    games: HashMap<u64, ([usize; 2], [usize; 2])>,
    distinct: HashSet<u64>,
    hasher: RandomState,
}

impl Standings {
    /// Counts a game, unless its number is counted already. Refuses a game of another match.
    pub fn add(&mut self, record: &Record) -> Result<bool, String> {
        let context = &record.context;
        let (id, _) =
            self.identity.get_or_insert_with(|| (context.id.clone(), record.game.clone()));
        if *id != context.id {
            return Err(OTHER_MATCH.to_owned());
        }
        if self.games.contains_key(&context.number) {
            return Ok(false);
        }
        let points = match record.result {
            Winner::P1 => [2, 0],
            Winner::P2 => [0, 2],
            Winner::Draw => [1, 1],
        };
        let [first, second] = context.entrants;
        let twin = self.games.get(&twin(context.number)).filter(|it| it.0 == [second, first]);
        for seat in 0..2 {
            let entrant = context.entrants[seat];
            let row = self.rows.entry(entrant).or_insert_with(|| Row {
                name: record.players[seat].clone(),
                spec: context.specs[seat].clone(),
                entrant,
                ..Row::default()
            });
            let twin_points = twin.map(|(_, points)| points[1 - seat]);
            row.score.add(points[seat], twin_points);
            row.against
                .entry(context.entrants[1 - seat])
                .or_default()
                .add(points[seat], twin_points);
            row.time = row.time.saturating_add(Duration::from_micros(context.microseconds[seat]));
            row.turns += u64::from(context.turns[seat]);
            if points[seat] == 0 && context.reason.is_forfeit() {
                *row.forfeits.entry(context.reason).or_default() += 1;
            }
        }
        self.games.insert(context.number, (context.entrants, points));
        self.distinct.insert(self.hasher.hash_one((
            context.entrants,
            &record.setup,
            &record.moves,
        )));
        Ok(true)
    }

    /// The game played, once there is a record of it.
    pub fn game(&self) -> Option<&str> {
        self.identity.as_ref().map(|(_, game)| game.as_str())
    }

    /// The games counted.
    pub fn games(&self) -> u64 {
        self.games.len() as u64
    }

    /// The games numbered below the highest that are not here.
    pub fn missing(&self) -> u64 {
        self.games.keys().max().map_or(0, |highest| highest - self.games())
    }

    /// The games that repeat another move for move, and so add no evidence.
    pub fn repeats(&self) -> u64 {
        self.games() - self.distinct.len() as u64
    }

    /// The players by points, and then by less time used.
    pub fn ranking(&self) -> Vec<&Row> {
        let mut rows: Vec<&Row> = self.rows.values().collect();
        rows.sort_by_key(|row| (Reverse(row.score.points()), row.time));
        rows
    }

    /// Every two players who have met, in the order of the match.
    pub fn encounters(&self) -> Vec<Encounter<'_>> {
        let both = self.rows.values().flat_map(|a| self.rows.values().map(move |b| [a, b]));
        both.filter(|[a, b]| a.entrant < b.entrant)
            .filter_map(|[a, b]| Some(Encounter { players: [a, b], score: a.against(b)? }))
            .collect()
    }

    /// The first player's results, which a test of two players judges.
    pub fn lead(&self) -> Score {
        self.rows.values().next().map(|row| row.score).unwrap_or_default()
    }
}
