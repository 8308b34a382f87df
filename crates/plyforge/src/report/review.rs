//! A review, serialised.

use serde::Serialize;

use super::position::result_name;
use super::verdict::{VerdictReport, rounded};
use crate::record::{Node, Record};
use crate::review::{Judgement, Mark, Review};
use crate::{Player, Verdict};

/// A [`Review`] with what its record says of the game, serialised.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ReviewReport {
    game: String,
    position: String,
    players: [Option<String>; 2],
    result: Option<&'static str>,
    deciding_move: Option<usize>,
    accuracy: [Option<f64>; 2],
    moves: Vec<MoveReport>,
}

/// One [`Judgement`], serialised.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct MoveReport {
    number: usize,
    player: u8,
    r#move: String,
    best: String,
    pv: Vec<String>,
    value_lost: f64,
    chances_lost: f64,
    mark: Option<&'static str>,
    proof: &'static str,
    searched: bool,
    before: VerdictReport,
    after: VerdictReport,
}

impl ReviewReport {
    /// The report on a review of `record`.
    pub fn new(record: &Record, review: &Review) -> Self {
        Self {
            game: record.game().to_string(),
            position: record.position(Node::START).to_string(),
            players: record.players.clone(),
            result: record.result().map(result_name),
            deciding_move: review.deciding_move().map(|it| it.number),
            accuracy: Player::BOTH.map(|player| review.accuracy(player).map(rounded)),
            moves: review.moves.iter().map(MoveReport::new).collect(),
        }
    }
}

impl MoveReport {
    /// The report on one move, as a review's progress gives it.
    pub fn new(judgement: &Judgement) -> Self {
        Self {
            number: judgement.number,
            player: judgement.player.number(),
            r#move: judgement.played.clone(),
            best: judgement.best_line[0].clone(),
            pv: judgement.best_line.clone(),
            value_lost: rounded(judgement.value_lost()),
            chances_lost: rounded(judgement.chances_lost()),
            mark: judgement.mark.map(|mark| match mark {
                Mark::Inaccuracy => "inaccuracy",
                Mark::Mistake => "mistake",
                Mark::Blunder => "blunder",
                Mark::MissedWin => "missed_win",
            }),
            proof: match (judgement.before, judgement.after) {
                (Verdict::Exact { .. }, Verdict::Exact { .. }) => "exact",
                _ if judgement.is_proven() => "outcome",
                _ => "none",
            },
            searched: judgement.is_searched,
            before: judgement.before.into(),
            after: judgement.after.into(),
        }
    }
}
