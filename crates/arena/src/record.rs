//! One line of a match file: a game record, with what the match knows of it under `match`.

use std::fmt;

use plyforge::{Game, GameResult, Player, Position};
use serde::{Deserialize, Serialize};

use crate::Plan;
use crate::referee::Played;

/// The version of game records, and of their `match` part.
const FORMAT: u64 = 1;

/// A finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    format: u64,
    pub(crate) game: String,
    pub(crate) setup: Option<String>,
    pub(crate) moves: Vec<String>,
    pub(crate) result: Winner,
    pub(crate) players: [String; 2],
    #[serde(rename = "match")]
    pub(crate) context: Context,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    P1,
    P2,
    Draw,
}

/// A game's place in its match. In each array player 1 comes first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Context {
    format: u64,
    pub id: String,
    pub number: u64,
    /// The players' places on the command line, from 1.
    pub entrants: [usize; 2],
    pub specs: [String; 2],
    pub opening_plies: usize,
    pub reason: Reason,
    pub detail: Option<String>,
    pub turns: [u32; 2],
    pub microseconds: [u64; 2],
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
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

impl Reason {
    /// Whether the loser was at fault.
    pub fn is_forfeit(self) -> bool {
        !matches!(self, Self::Rules | Self::Length | Self::Resignation)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_ascii_lowercase())
    }
}

/// The other game of a pair. Games are numbered from 1.
pub fn twin(number: u64) -> u64 {
    ((number - 1) ^ 1).saturating_add(1)
}

impl Record {
    pub(crate) fn new(plan: &Plan, number: u64, opening_plies: usize, played: Played) -> Self {
        let Played { position, ending, watches } = played;
        let seats = plan.seats(number);
        let entrants = seats.map(|index| &plan.entrants()[index]);
        Self {
            format: FORMAT,
            game: position.game().to_string(),
            setup: position.origin(),
            moves: position.moves(),
            result: match ending.result {
                GameResult::Win(Player::First) => Winner::P1,
                GameResult::Win(Player::Second) => Winner::P2,
                GameResult::Draw => Winner::Draw,
            },
            players: entrants.map(|it| it.name.clone()),
            context: Context {
                format: FORMAT,
                id: plan.id().to_owned(),
                number,
                entrants: seats.map(|index| index + 1),
                specs: entrants.map(|it| it.spec.clone()),
                opening_plies,
                reason: ending.reason,
                detail: ending.detail,
                turns: watches.map(|it| it.turns),
                microseconds: watches.map(|it| it.used.as_micros().try_into().unwrap_or(u64::MAX)),
            },
        }
    }

    /// Reads a line of a match file.
    pub(crate) fn read(line: &str) -> Result<Self, String> {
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
        let Context { number, entrants, opening_plies, .. } = record.context;
        if number == 0 || entrants[0] == entrants[1] || opening_plies > record.moves.len() {
            return Err("is damaged (its number, entrants or opening are impossible)".to_owned());
        }
        Ok(record)
    }

    /// Its place in the match, from 1.
    pub fn number(&self) -> u64 {
        self.context.number
    }

    /// The position that the players were given.
    pub(crate) fn opening(&self, game: &Game) -> Option<Position> {
        let moves = self.moves[..self.context.opening_plies].join(" ");
        game.position(&format!("{} moves {moves}", self.setup.as_deref().unwrap_or("start"))).ok()
    }

    /// Who forfeited the game and how, if anyone did.
    pub fn forfeit(&self) -> Option<String> {
        let Context { number, reason, detail, .. } = &self.context;
        let loser = &self.players[usize::from(self.result == Winner::P1)];
        let detail = detail.as_deref().filter(|_| reason.is_forfeit())?;
        Some(format!("game {number}: {loser} forfeits ({reason}): it {detail}"))
    }
}
