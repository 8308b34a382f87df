//! Which games are wanted: as a person says it, and in the numbers of one source.

use std::ops::RangeInclusive;

use plyforge::{Game, GameResult, Outcome, Player};
use plyforge_game::text::excerpt;
use rustc_hash::FxHashSet;
use serde::Deserialize;

use crate::index::{GameFacts, NameId, YearAndResult};

/// Which games are wanted, as it is typed. An empty text leaves none out.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct Filter {
    /// A name, or words that are in it.
    pub player: String,
    /// That player's side: its name, `1` or `2`.
    pub colour: String,
    /// A name, or words that are in it.
    pub event: String,
    /// `2020`, `2010-2020`, `2010-` or `-2020`.
    pub years: String,
    /// `p1`, `p2`, `draw` or `unknown`; with a player also `win` or `loss`.
    pub result: String,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum WantedResult {
    Any,
    Absolute(Option<GameResult>),
    OfPlayer(Outcome),
}

impl Filter {
    fn need_player(&self, what: &str) -> Result<(), String> {
        let missing = || format!("{what} is a player's, so name the player too");
        (!self.player.trim().is_empty()).then_some(()).ok_or_else(missing)
    }

    /// Whether the player may be player 1, and player 2. The error says what the colours are.
    pub(crate) fn seats(&self, game: &Game) -> Result<[bool; 2], String> {
        let colour = self.colour.trim();
        if colour.is_empty() {
            return Ok([true; 2]);
        }
        self.need_player("a colour")?;
        let seats = Player::BOTH.map(|it| {
            let number = colour.strip_prefix(['p', 'P']).unwrap_or(colour);
            game.side(it).eq_ignore_ascii_case(colour) || number == it.number().to_string()
        });
        seats.contains(&true).then_some(seats).ok_or_else(|| {
            let [first, second] = Player::BOTH.map(|it| game.side(it).to_lowercase());
            let (title, colour) = (game.title(), excerpt(colour));
            format!("{title} has no colour `{colour}`; give {first}, {second}, 1 or 2")
        })
    }

    pub(crate) fn year_range(&self) -> Result<Option<RangeInclusive<u16>>, String> {
        let text = self.years.trim().replace("..", "-").replace('–', "-");
        if text.is_empty() {
            return Ok(None);
        }
        let year = |text: &str, open| match text.trim() {
            "" => Some(open),
            text => text.parse().ok().filter(|year| (1000..=9999).contains(year)),
        };
        let (first, last) = text.split_once('-').unwrap_or((&text, &text));
        match year(first, 0).zip(year(last, u16::MAX)) {
            Some((first, last)) if first <= last => Ok(Some(first..=last)),
            _ => Err(format!(
                "`{}` is not a span of years such as 2020, 2010-2020 or 2010-",
                excerpt(self.years.trim())
            )),
        }
    }

    pub(crate) fn wanted_result(&self) -> Result<WantedResult, String> {
        let of_player =
            |it| self.need_player("a win or a loss").map(|()| WantedResult::OfPlayer(it));
        Ok(match &*self.result.trim().to_lowercase() {
            "" => WantedResult::Any,
            "p1" => WantedResult::Absolute(Some(GameResult::Win(Player::First))),
            "p2" => WantedResult::Absolute(Some(GameResult::Win(Player::Second))),
            "draw" => WantedResult::Absolute(Some(GameResult::Draw)),
            "unknown" => WantedResult::Absolute(None),
            "win" => of_player(Outcome::Win)?,
            "loss" => of_player(Outcome::Loss)?,
            other => {
                let results = "p1, p2, draw, unknown, or a player's win or loss";
                return Err(format!("there is no result `{}`; give {results}", excerpt(other)));
            }
        })
    }
}

/// A [`Filter`] for one rule set, in the numbers of one source.
#[derive(Clone, Debug)]
pub struct Selection {
    /// The rules.
    pub rules: NameId,
    /// The players of whom a game must have one.
    pub players: Option<FxHashSet<NameId>>,
    /// The events of which a game must be from one.
    pub events: Option<FxHashSet<NameId>>,
    pub(crate) seats: [bool; 2],
    pub(crate) years: Option<RangeInclusive<u16>>,
    pub(crate) result: WantedResult,
}

impl Selection {
    /// Whether it asks more of a game than a posting tells.
    pub fn has_names(&self) -> bool {
        self.players.is_some() || self.events.is_some()
    }

    /// Whether a game of this year and result may be wanted. Without names, it is.
    pub fn admits(&self, known: YearAndResult) -> bool {
        self.years.as_ref().is_none_or(|years| known.year().is_some_and(|it| years.contains(&it)))
            && !matches!(self.result, WantedResult::Absolute(result) if result != known.result())
    }

    /// Whether a game is wanted.
    pub fn accepts(&self, facts: &GameFacts) -> bool {
        let has_outcome = |seat| match self.result {
            WantedResult::OfPlayer(outcome) => {
                facts.year_and_result.result().map(|it| it.outcome_for(seat)) == Some(outcome)
            }
            _ => true,
        };
        let has_one = |players: &FxHashSet<NameId>| {
            let is_in = |seat: Player| players.contains(&facts.players[seat.index()]);
            Player::BOTH
                .into_iter()
                .any(|it| self.seats[it.index()] && is_in(it) && has_outcome(it))
        };
        facts.rules == self.rules
            && self.admits(facts.year_and_result)
            && self.events.as_ref().is_none_or(|it| it.contains(&facts.event))
            && self.players.as_ref().is_none_or(has_one)
    }
}
