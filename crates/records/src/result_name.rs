//! A game's result as stored files spell it.

use plyforge_game::{GameResult, Player};
use serde::{Deserialize, Serialize};

/// `"p1"`, `"p2"` or `"draw"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum ResultName {
    P1,
    P2,
    Draw,
}

impl From<GameResult> for ResultName {
    fn from(result: GameResult) -> Self {
        match result {
            GameResult::Win(Player::First) => Self::P1,
            GameResult::Win(Player::Second) => Self::P2,
            GameResult::Draw => Self::Draw,
        }
    }
}

impl From<ResultName> for GameResult {
    fn from(name: ResultName) -> Self {
        match name {
            ResultName::P1 => Self::Win(Player::First),
            ResultName::P2 => Self::Win(Player::Second),
            ResultName::Draw => Self::Draw,
        }
    }
}
