//! What a list says of a game.

use plyforge::Position;
use plyforge::record::Record;
use plyforge_records::ResultName;
use serde::Serialize;

use crate::explorer::{Explorer, GameRef};
use crate::index::{keyed_main_line, position_key};
use crate::source::ExplorerError;

/// A game in brief.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct GameSummary {
    /// Its digest, which is the same in every collection.
    pub id: String,
    /// The rules.
    pub game: String,
    /// As in the record.
    pub players: [Option<String>; 2],
    /// As in the record.
    #[cfg_attr(feature = "ts", ts(type = "'p1' | 'p2' | 'draw' | null"))]
    pub result: Option<ResultName>,
    /// As in the record.
    pub date: Option<String>,
    /// The tag of that name.
    pub event: Option<String>,
    /// The length of the main line.
    pub plies: usize,
    /// The moves after which it has the position that was asked about.
    pub ply: Option<usize>,
}

impl Explorer<'_> {
    /// A game in brief, with its record.
    pub fn summary(
        &self,
        game: GameRef,
        position: Option<&Position>,
    ) -> Result<(GameSummary, Record), ExplorerError> {
        let record = self.record(game)?;
        let ply_of = |key| keyed_main_line(&record).iter().position(|it| it.0 == key);
        let summary = GameSummary {
            id: self.digest(game)?.to_string(),
            game: record.game().to_string(),
            players: record.players.clone(),
            result: record.result().map(ResultName::from),
            date: record.date.clone(),
            event: record.tags.get("event").cloned(),
            plies: record.main_line().count(),
            ply: position.map(position_key).and_then(ply_of),
        };
        Ok((summary, record))
    }
}
