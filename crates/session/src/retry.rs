//! Trying a marked move again: whether another move will do.

use std::time::Duration;

use plyforge::review::{Comparison, Reason};
use plyforge::{Engine, Limits, Outcome, Position, Stop};
use serde::{Deserialize, Serialize};

use crate::view::Place;

/// The most that judging one move takes. A proof ends it sooner.
const TIME: Duration = Duration::from_secs(6);
/// The same where a solver has proven the position, so that a proof of the move is in reach too.
const PROVING_TIME: Duration = Duration::from_secs(40);

/// A move that is tried in place of a marked one, with what the review says of that.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RetryAttempt {
    /// The position before the marked move.
    pub place: Place,
    /// The move tried.
    pub tried: String,
    /// The marked move.
    pub played: String,
    /// The review's best move.
    pub best: String,
    /// The player's chances after the best move, by the review.
    pub chances: f64,
    /// Whether those are proven.
    pub proven: bool,
}

/// What is said of a [`RetryAttempt`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RetryAnswer {
    /// Whether the move will do.
    pub accepted: bool,
    /// The verdict.
    pub title: String,
    /// What the move is worth.
    pub text: String,
    /// What is wrong with it, if that can be said without giving the best move away.
    pub reason: Option<Reason>,
}

impl RetryAttempt {
    /// The position, and the move tried with those that are the same by symmetry.
    fn read(&self) -> Result<(Position, Vec<String>), String> {
        let position = self.place.read()?;
        let equivalents = position.equivalent_moves(&self.tried).map_err(|it| it.to_string())?;
        Ok((position, equivalents))
    }

    /// The usual limits for [`RetryAttempt::judge`].
    pub fn limits(&self) -> Limits {
        let is_in_reach = self.proven && self.place.read().is_ok_and(|it| it.has_solver());
        Limits::default().with_time(if is_in_reach { PROVING_TIME } else { TIME })
    }

    /// The answer, if the review has judged this move or one that is the same by symmetry.
    pub fn by_review(&self) -> Result<Option<RetryAnswer>, String> {
        let (_, equivalents) = self.read()?;
        let mv = &equivalents[0];
        let (accepted, title, text) = if *mv == self.played {
            (false, "is the move that was played", "There is a better one.")
        } else if equivalents.contains(&self.played) {
            (false, "is the same by symmetry as the move played", "There is a better one.")
        } else if equivalents.contains(&self.best) {
            (true, "is the best move", "Well found.")
        } else {
            return Ok(None);
        };
        let (title, text) = (format!("{mv} {title}"), text.to_owned());
        Ok(Some(RetryAnswer { accepted, title, text, reason: None }))
    }

    /// The answer for any move. The engine searches only where the review does not settle it.
    pub fn judge(
        &self,
        engine: &mut Engine,
        limits: Limits,
        stop: &Stop,
    ) -> Result<RetryAnswer, String> {
        if let Some(answer) = self.by_review()? {
            return Ok(answer);
        }
        let (position, equivalents) = self.read()?;
        let mv = &equivalents[0];
        let compared = engine.compare_moves(&position, mv, &self.best, limits, stop);
        let comparison = compared.map_err(|it| it.to_string())?;
        let (accepted, text) = self.weigh(&comparison);
        let reason = comparison.reason.filter(|it| !accepted && !it.names_better_move());
        let title = if accepted { "is good too" } else { "is not good enough" };
        Ok(RetryAnswer { accepted, title: format!("{mv} {title}"), text, reason })
    }

    /// The figure given for the best move is always the review's.
    fn weigh(&self, comparison: &Comparison) -> (bool, String) {
        let Comparison { tried, best, .. } = *comparison;
        let proven_best =
            self.proven.then_some(self.chances).or(best.outcome().map(|_| best.win_chance()));
        let accepted = match (tried.outcome(), proven_best) {
            (Some(_), Some(best)) => tried.win_chance() >= best,
            (Some(outcome @ (Outcome::Win | Outcome::Loss)), None) => outcome == Outcome::Win,
            _ => comparison.mark().is_none(),
        };
        let percent = |chances: f64| (chances * 100.0).round();
        let hedge = if self.proven { "" } else { "about " };
        let chances = if self.proven { self.chances } else { self.chances.clamp(0.01, 0.99) };
        let of_best = format!("The best move leaves {hedge}{}% chances.", percent(chances));
        let text = match tried.outcome() {
            Some(Outcome::Win) => "It is proven to win.".to_owned(),
            Some(Outcome::Draw) => format!("It is proven to draw. {of_best}"),
            Some(Outcome::Loss) if accepted => "It loses, but so does the best move.".to_owned(),
            Some(Outcome::Loss) => format!("It is proven to lose. {of_best}"),
            None => {
                let lost = (best.win_chance() - tried.win_chance()).max(0.0);
                let kept = percent((self.chances - lost).clamp(0.01, 0.99));
                format!("It leaves about {kept}% chances. {of_best}")
            }
        };
        (accepted, text)
    }
}
