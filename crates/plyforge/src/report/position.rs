//! A position, serialised.

use serde::Serialize;

use crate::{GameResult, Player, Position};

/// A [`Position`] with its legal moves and result, serialised.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PositionReport {
    game: String,
    position: String,
    setup: String,
    moves: Vec<String>,
    to_move: Option<u8>,
    legal: Option<Vec<String>>,
    #[cfg_attr(feature = "ts", ts(type = "'p1' | 'p2' | 'draw' | null"))]
    result: Option<&'static str>,
    score: Option<[u32; 2]>,
    forbidden: Vec<String>,
    opening: Option<&'static str>,
}

impl PositionReport {
    /// The report on a position.
    pub fn new(position: &Position) -> Self {
        Self {
            game: position.game().to_string(),
            position: position.to_string(),
            setup: position.setup(),
            moves: position.moves(),
            to_move: position.to_move().map(Player::number),
            legal: position.legal_moves(),
            result: position.result().map(result_name),
            score: position.score().map(|tally| tally.counts),
            forbidden: position.forbidden(),
            opening: position.opening(),
        }
    }
}

pub(super) fn result_name(result: GameResult) -> &'static str {
    match result {
        GameResult::Win(Player::First) => "p1",
        GameResult::Win(Player::Second) => "p2",
        GameResult::Draw => "draw",
    }
}
