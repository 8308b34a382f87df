//! What `review --json` prints. Scripts depend on these fields: add, but never change.

use plyforge::record::Entry;
use plyforge::review::{Judgement, Mark, Review};
use plyforge::{Player, Verdict};
use serde::Serialize;

use crate::json::{Worth, result_name, rounded};

#[derive(Serialize)]
pub struct Reviewed<'a> {
    number: usize,
    game: String,
    players: &'a [Option<String>; 2],
    result: Option<&'static str>,
    deciding_move: Option<usize>,
    accuracy: [Option<f64>; 2],
    moves: Vec<Judged<'a>>,
}

#[derive(Serialize)]
struct Judged<'a> {
    number: usize,
    player: u8,
    #[serde(rename = "move")]
    played: &'a str,
    best: &'a str,
    pv: &'a [String],
    value_lost: f64,
    chances_lost: f64,
    mark: Option<&'static str>,
    proof: &'static str,
    before: Worth,
    after: Worth,
}

impl<'a> Reviewed<'a> {
    pub fn new(entry: &'a Entry, review: &'a Review) -> Self {
        Self {
            number: entry.number,
            game: entry.record.game().to_string(),
            players: &entry.record.players,
            result: entry.record.result().map(result_name),
            deciding_move: review.deciding_move().map(|it| it.number),
            accuracy: Player::BOTH.map(|player| review.accuracy(player).map(rounded)),
            moves: review.moves.iter().map(Judged::new).collect(),
        }
    }
}

impl<'a> Judged<'a> {
    fn new(judgement: &'a Judgement) -> Self {
        Self {
            number: judgement.number,
            player: judgement.player.number(),
            played: &judgement.played,
            best: &judgement.best_line[0],
            pv: &judgement.best_line,
            value_lost: rounded(judgement.value_lost()),
            chances_lost: rounded(judgement.chances_lost()),
            mark: judgement.mark.map(|mark| match mark {
                Mark::Inaccuracy => "inaccuracy",
                Mark::Mistake => "mistake",
                Mark::MissedWin => "missed_win",
                _ => "blunder",
            }),
            proof: match (judgement.before, judgement.after) {
                (Verdict::Exact { .. }, Verdict::Exact { .. }) => "exact",
                _ if judgement.is_proven() => "outcome",
                _ => "none",
            },
            before: Worth::new(judgement.before),
            after: Worth::new(judgement.after),
        }
    }
}
