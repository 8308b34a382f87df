//! The sums of a match's games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use crate::match_game::{MatchGame, MatchResult, Termination, paired_game};
use crate::stats::Pentanomial;

/// What is said of a line whose fingerprint differs.
pub const OTHER_MATCH: &str =
    "is from another match: the game, players, limits, openings or seed differ";

/// Results as one player sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchScore {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// The pairs of which both games are finished.
    pub pairs: Pentanomial,
}

impl MatchScore {
    /// Two for a win and one for a draw.
    pub fn points(&self) -> u64 {
        2 * self.wins + self.draws
    }

    /// The games finished.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn add(&mut self, points: usize, paired_points: Option<usize>) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][points] += 1;
        if let Some(paired_points) = paired_points {
            self.pairs[points + paired_points] += 1;
        }
    }
}

/// One player's totals.
#[derive(Clone, Debug, Default)]
pub struct PlayerStats {
    /// Its name.
    pub name: String,
    /// Its settings.
    pub spec: String,
    /// Its results against everyone.
    pub score: MatchScore,
    /// Its thinking time.
    pub time: Duration,
    /// The moves that it was asked for.
    pub turns: u64,
    /// The games that it lost by a fault.
    pub forfeits: BTreeMap<Termination, u64>,
    place: usize,
    against: BTreeMap<usize, MatchScore>,
}

impl PlayerStats {
    /// Its results against one opponent, if they have met.
    pub fn against(&self, opponent: &PlayerStats) -> Option<&MatchScore> {
        self.against.get(&opponent.place)
    }

    /// The mean time of a move, in seconds.
    pub fn seconds_per_move(&self) -> Option<f64> {
        (self.turns > 0).then(|| self.time.as_secs_f64() / self.turns as f64)
    }
}

/// The games between two players, as the one named first in the match sees them.
pub struct Pairing<'a> {
    /// The two players.
    pub players: [&'a PlayerStats; 2],
    /// The first one's results.
    pub score: &'a MatchScore,
}

/// The sums of the games of one match, each counted once.
#[derive(Default)]
pub struct Standings {
    /// The match's fingerprint and game.
    id_and_game: Option<(String, String)>,
    rows: BTreeMap<usize, PlayerStats>,
    /// The players and points of each game, by number.
    games: HashMap<u64, ([usize; 2], [usize; 2])>,
    distinct: HashSet<u64>,
    hasher: RandomState,
}

impl Standings {
    /// Counts a game, unless its number is counted already. Refuses a game of another match.
    pub fn add(&mut self, record: &MatchGame) -> Result<bool, String> {
        let context = &record.context;
        let (id, _) =
            self.id_and_game.get_or_insert_with(|| (context.id.clone(), record.game.clone()));
        if *id != context.id {
            return Err(OTHER_MATCH.to_owned());
        }
        if self.games.contains_key(&context.number) {
            return Ok(false);
        }
        let points = match record.result {
            MatchResult::P1 => [2, 0],
            MatchResult::P2 => [0, 2],
            MatchResult::Draw => [1, 1],
        };
        let [first, second] = context.entrants;
        let paired_game =
            self.games.get(&paired_game(context.number)).filter(|it| it.0 == [second, first]);
        for side in 0..2 {
            let place = context.entrants[side];
            let row = self.rows.entry(place).or_insert_with(|| PlayerStats {
                name: record.players[side].clone(),
                spec: context.specs[side].clone(),
                place,
                ..PlayerStats::default()
            });
            let paired_points = paired_game.map(|(_, points)| points[1 - side]);
            row.score.add(points[side], paired_points);
            row.against
                .entry(context.entrants[1 - side])
                .or_default()
                .add(points[side], paired_points);
            row.time = row.time.saturating_add(Duration::from_micros(context.microseconds[side]));
            row.turns += u64::from(context.turns[side]);
            if points[side] == 0 && context.reason.is_forfeit() {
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
        self.id_and_game.as_ref().map(|(_, game)| game.as_str())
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
    pub fn ranking(&self) -> Vec<&PlayerStats> {
        let mut rows: Vec<&PlayerStats> = self.rows.values().collect();
        rows.sort_by_key(|row| (Reverse(row.score.points()), row.time));
        rows
    }

    /// Every two players who have met, in the order of the match.
    pub fn pairings(&self) -> Vec<Pairing<'_>> {
        let both = self.rows.values().flat_map(|a| self.rows.values().map(move |b| [a, b]));
        both.filter(|[a, b]| a.place < b.place)
            .filter_map(|[a, b]| Some(Pairing { players: [a, b], score: a.against(b)? }))
            .collect()
    }

    /// The first player's results, which a test of two players judges.
    pub fn lead(&self) -> MatchScore {
        self.rows.values().next().map(|row| row.score).unwrap_or_default()
    }
}
