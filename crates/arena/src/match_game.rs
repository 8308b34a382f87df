//! One line of a match file: a game record, with what the match knows of it under `match`.

use std::fmt;

use plyforge::{Game, Position};
use serde::{Deserialize, Serialize};

use crate::digest::Digests;

/// The version of game records, and of their `match` part.
pub const FORMAT: u64 = 1;

/// A finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchGame {
    pub(crate) format: u64,
    pub(crate) game: String,
    pub(crate) setup: Option<String>,
    pub(crate) moves: Vec<String>,
    pub(crate) result: MatchResult,
    pub(crate) players: [String; 2],
    #[serde(rename = "match")]
    pub(crate) context: MatchFields,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MatchResult {
    P1,
    P2,
    Draw,
}

/// A game's place in its match. In each array player 1 comes first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchFields {
    pub format: u64,
    pub id: String,
    pub number: u64,
    /// The players' places on the command line, from 1.
    pub entrants: [usize; 2],
    pub specs: [String; 2],
    /// `None` in the files of version 0.1.0.
    pub engines: Option<[Digests; 2]>,
    /// The digest of the first random openings, if the openings are random.
    pub openings: Option<String>,
    pub opening_plies: usize,
    pub reason: Termination,
    pub detail: Option<String>,
    pub turns: [u32; 2],
    pub microseconds: [u64; 2],
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Termination {
    /// It was played to its end.
    Rules,
    /// It was drawn at the longest length allowed.
    Length,
    /// The loser gave up.
    Resignation,
    /// The loser's move was against the rules.
    Illegal,
    /// The loser's engine ended.
    Crash,
    /// The loser did not answer, and had no time limit.
    Hang,
    /// The loser overran its time or its clock.
    Time,
    /// The loser refused a command or answered with nonsense.
    Protocol,
}

impl Termination {
    /// Whether the loser was at fault.
    pub fn is_forfeit(self) -> bool {
        !matches!(self, Self::Rules | Self::Length | Self::Resignation)
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_ascii_lowercase())
    }
}

/// The other game of a pair. Games are numbered from 1.
pub fn paired_game(number: u64) -> u64 {
    ((number - 1) ^ 1).saturating_add(1)
}

impl MatchGame {
    /// Reads a line of a match file.
    pub fn read(line: &str) -> Result<Self, String> {
        let value: serde_json::Value = serde_json::from_str(line)
            .map_err(|error| format!("is not JSON at column {}", error.column()))?;
        if !value["match"].is_object() {
            return Err("is not a game of a match".to_owned());
        }
        // Versions come first, since a later format may have other fields.
        let formats = [&value["format"], &value["match"]["format"]];
        if let Some(later) = formats.iter().find(|it| it.as_u64().is_some_and(|it| it != FORMAT)) {
            return Err(format!("has format {later}, and this version reads only {FORMAT}"));
        }
        let record: Self =
            serde_json::from_value(value).map_err(|error| format!("is damaged ({error})"))?;
        let MatchFields { number, entrants, opening_plies, .. } = record.context;
        if number == 0 || entrants[0] == entrants[1] || opening_plies > record.moves.len() {
            return Err("is damaged (its number, entrants or opening are impossible)".to_owned());
        }
        Ok(record)
    }

    /// Its place in the match, from 1.
    pub fn number(&self) -> u64 {
        self.context.number
    }

    /// Whether it says what its engines consisted of.
    pub fn has_digests(&self) -> bool {
        self.context.engines.is_some()
    }

    /// The position that the players were given.
    pub(crate) fn opening(&self, game: &Game) -> Option<Position> {
        let moves = self.moves[..self.context.opening_plies].join(" ");
        game.position(&format!("{} moves {moves}", self.setup.as_deref().unwrap_or("start"))).ok()
    }

    /// Who forfeited the game and how, if anyone did.
    pub fn forfeit(&self) -> Option<String> {
        let MatchFields { number, reason, detail, .. } = &self.context;
        let loser = &self.players[usize::from(self.result == MatchResult::P1)];
        let detail = detail.as_deref().filter(|_| reason.is_forfeit())?;
        Some(format!("game {number}: {loser} forfeits ({reason}): it {detail}"))
    }
}
