//! The game that a study was made from, whose result no edit changes.

use plyforge::record::{Node, Record};
use plyforge_records::{ResultName, set_main_line};
use serde::{Deserialize, Serialize};

use crate::saved::TERMINATION;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SourceGame {
    pub moves: Vec<String>,
    result: Option<ResultName>,
    termination: Option<String>,
}

impl SourceGame {
    /// A record is of a game, and not a mere line, if it states a result or names a player.
    pub fn of(record: &Record) -> Option<Self> {
        let moves: Vec<_> = record.moves().into_iter().map(str::to_owned).collect();
        let is_named = record.players.iter().any(Option::is_some) && !moves.is_empty();
        let result = record.stated_result.map(ResultName::from);
        let termination = record.tags.get(TERMINATION).cloned();
        (is_named || result.is_some()).then_some(Self { moves, result, termination })
    }

    /// Whether the record's main line has all the moves of this game.
    pub fn leads(&self, record: &Record) -> bool {
        record.moves().get(..self.moves.len()).is_some_and(|start| start == self.moves)
    }

    /// If this game leads the main line, ends that line with it and gives it its result. Moves
    /// beyond become variations. Any other main line has no stated result.
    pub fn impose(&self, record: &mut Record) {
        record.tags.remove(TERMINATION);
        record.stated_result = None;
        if !self.leads(record) {
            return;
        }
        let end = record.main_line().take(self.moves.len()).last();
        set_main_line(record, end.unwrap_or(Node::START));
        record.tags.extend(self.termination.clone().map(|it| (TERMINATION.to_owned(), it)));
        record.stated_result = self.result.map(ResultName::into);
    }
}
