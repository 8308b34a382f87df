//! Verdicts in words, with proofs kept apart from estimates.

use plyforge::{Outcome, Player, Unit, Verdict};

use crate::messages::Worth;

impl Worth {
    /// `verdict` is seen from `mover`.
    pub fn new(verdict: Verdict, mover: Player, unit: Unit) -> Self {
        let own = verdict.win_chance();
        let leader = if own >= 0.5 { mover } else { mover.other() };
        let (label, phrase, leader) = match verdict.outcome() {
            Some(Outcome::Draw) => ("=".to_owned(), "Draw".to_owned(), None),
            Some(outcome) => {
                let (label, phrase) = proof(verdict, outcome == Outcome::Win, unit);
                (label, phrase, Some(leader.index()))
            }
            None => {
                let (label, phrase) = estimate(verdict, unit);
                (label, phrase, Some(leader.index()))
            }
        };
        let chances = if mover == Player::First { own } else { 1.0 - own };
        Self { chances, proven: verdict.outcome().is_some(), label, leader, phrase }
    }
}

fn proof(verdict: Verdict, wins: bool, unit: Unit) -> (String, String) {
    let is_exact = matches!(verdict, Verdict::Exact { .. });
    let (letter, sign, bound) = if wins { ('W', '+', '≥') } else { ('L', '−', '≤') };
    match (unit, verdict.plies()) {
        (Unit::Margin(noun), _) => {
            let margin = verdict.value().abs();
            let things = format!("{margin} {noun}{}", if margin == 1.0 { "" } else { "s" });
            match is_exact {
                true => (format!("{sign}{margin}"), format!("wins by {things}")),
                false => (format!("{bound}{sign}{margin}"), format!("wins by at least {things}")),
            }
        }
        (_, Some(0)) => (letter.to_string(), "has won".to_owned()),
        // No shorter win is overlooked up to three plies.
        (_, Some(plies)) if is_exact || plies <= 3 => {
            (format!("{letter}{plies}"), format!("wins in {plies}"))
        }
        (_, Some(plies)) => (format!("{letter}{plies}"), format!("wins in {plies} or fewer")),
        (_, None) => (letter.to_string(), "wins".to_owned()),
    }
}

fn estimate(verdict: Verdict, unit: Unit) -> (String, String) {
    if let Unit::Margin(noun) = unit {
        let size = format!("{:.1}", verdict.value().abs());
        let sign = match verdict.value() {
            _ if size == "0.0" => "",
            ..0.0 => "−",
            _ => "+",
        };
        return (format!("{sign}{size}"), format!("leads by about {size} {noun}s"));
    }
    // An estimate must never read as a certainty.
    let percent = (verdict.win_chance() * 100.0).round().clamp(1.0, 99.0);
    (format!("{percent}%"), format!("has about {}% chances", percent.max(100.0 - percent)))
}

#[cfg(test)]
mod tests {
    use plyforge::{Engine, EngineOptions, Goal, Limits, Request};

    use super::*;
    use crate::testing::position;

    fn worth(game: &str, text: &str, depth: u32) -> Worth {
        let mut options = EngineOptions::default();
        (options.threads, options.hash_mb) = (1, Some(1));
        let request = Request::new(Goal::BestMove).with_limits(Limits::default().with_depth(depth));
        let position = position(game, text);
        let analysis = Engine::new(options).unwrap().run(&position, &request);
        Worth::new(analysis.verdict, position.viewpoint(), position.game().unit())
    }

    #[test]
    fn the_label_is_the_movers_and_the_phrase_the_leaders() {
        let lost = worth("connect4", "44553", 6);
        assert_eq!((&*lost.label, lost.leader, &*lost.phrase), ("L2", Some(0), "wins in 2"));
        assert_eq!((lost.proven, lost.chances), (true, 1.0));
    }

    #[test]
    fn an_estimate_is_marked_as_one() {
        let guess = worth("reversi", "f5", 1);
        assert!(!guess.proven && guess.label.contains('.') && guess.phrase.contains("about"));
    }
}
