//! The review of a game, told as it goes.

use std::time::Duration;

use plyforge::record::Record;
use plyforge::review::Judgement;
use plyforge::{Engine, Limits, Player, Stop};

use crate::messages::{Judged, Report, Worth};

const BUDGET: Duration = Duration::from_secs(15);
/// What one move of a short game takes of the budget, at most.
const MOVE_TIME: Duration = Duration::from_millis(500);
/// How much of a better line is shown.
const MOST_PLIES: usize = 10;

/// Tells of each move as it is judged, from the last to the first.
pub fn review(
    engine: &mut Engine,
    record: &Record,
    stop: &Stop,
    mut tell: impl FnMut(Judged),
) -> Report {
    let judged = |it: &Judgement| {
        let [before, after] = [it.before, it.after]
            .map(|verdict| Worth::new(verdict, it.player, record.game().unit()));
        Judged {
            number: it.number,
            player: it.player.index(),
            mark: it.mark.map(|mark| mark.to_string()),
            before,
            after,
            best: it.best_line.iter().take(MOST_PLIES).cloned().collect(),
        }
    };
    let share = BUDGET / (record.moves().len() as u32 + 1);
    let limits = Limits::default().with_time(share.min(MOVE_TIME));
    let review = engine.review(record, limits, stop, |it| tell(judged(it)));
    Report {
        moves: review.moves.iter().map(judged).collect(),
        accuracy: Player::BOTH.map(|player| review.accuracy(player)),
        deciding: review.deciding_move().map(|it| it.number),
    }
}
