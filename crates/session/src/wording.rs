//! Values, results and figures in words.

use std::time::Duration;

use plyforge::review::Reason;
use plyforge::view::Tally;
use plyforge::{Analysis, Bounds, GameResult, Outcome, Position, Unit, Verdict};

use crate::turns;

/// A value beyond this is no measure of anything.
const MAX_ESTIMATE: f64 = 29_000.0;

/// `1 disc`, `3 discs`.
pub fn count(number: u64, noun: &str) -> String {
    match (number, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "ply") => format!("{number} plies"),
        _ => format!("{} {noun}s", grouped(number)),
    }
}

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// What a clock shows: `4:59`.
pub fn clock(left: Duration) -> String {
    let seconds = left.as_secs();
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// `12.3M nodes/s`.
pub fn speed(nodes: u64, elapsed: Duration) -> String {
    match nodes as f64 / elapsed.as_secs_f64().max(1e-9) {
        rate @ 1e6.. => format!("{:.1}M nodes/s", rate / 1e6),
        rate => format!("{:.0}k nodes/s", rate / 1e3),
    }
}

/// `1,234 nodes in 0.002 s (617k nodes/s)`.
pub fn effort(nodes: u64, elapsed: Duration) -> String {
    format!(
        "{} in {:.3} s ({})",
        count(nodes, "node"),
        elapsed.as_secs_f64(),
        speed(nodes, elapsed)
    )
}

/// What an analysis's values measure. A classic engine's are in its own units.
pub fn unit(position: &Position, analysis: &Analysis) -> Unit {
    let is_classic = analysis.lines.iter().any(|line| line.nodes.is_some());
    if is_classic { Unit::Engine } else { position.game().unit() }
}

/// A number with its sign, which a zero does not get.
pub fn signed(value: f64, decimals: usize) -> String {
    let size = format!("{:.decimals$}", value.abs());
    match value {
        _ if size.chars().all(|it| "0.".contains(it)) => size,
        ..0.0 => format!("-{size}"),
        _ => format!("+{size}"),
    }
}

/// `the value is -3 to +5`.
pub fn range(bounds: Bounds) -> String {
    let [lower, upper] = [bounds.lower, bounds.upper].map(|it| signed(it.into(), 0));
    format!("the value is {lower} to {upper}")
}

/// What a verdict says of the side to move: `wins in 3 plies (value +18)`.
pub fn verdict(verdict: Verdict, unit: Unit) -> String {
    let verb = match verdict.outcome() {
        Some(Outcome::Win) => "wins",
        Some(Outcome::Loss) => "loses",
        Some(Outcome::Draw) => return "draws".to_owned(),
        None => return estimate(verdict, unit),
    };
    let is_exact = matches!(verdict, Verdict::Exact { .. });
    let value = verdict.value();
    match (unit, verdict.plies().map(|plies| (plies, count(plies.into(), "ply")))) {
        (Unit::Margin(noun), _) => {
            let hedge = if is_exact { "" } else { "at least " };
            format!("{verb} by {hedge}{}", count(value.abs() as u64, noun))
        }
        (_, Some((_, length))) if is_exact => format!("{verb} in {length} (value {value:+})"),
        // Nothing shorter is ever overlooked up to three plies.
        (_, Some((..=3, length))) => format!("{verb} in {length}"),
        (_, Some((_, length))) => format!("{verb} in at most {length}"),
        (_, None) => verb.to_owned(),
    }
}

fn estimate(verdict: Verdict, unit: Unit) -> String {
    if let Some(verb) = likely(verdict) {
        return format!("{verb}, which is not proven");
    }
    let noun = if let Unit::Margin(noun) = unit { format!(" {noun}s") } else { String::new() };
    format!("stands at about {}{noun}, with {} chances", figure(verdict, unit), chances(verdict))
}

/// The words for an estimate whose value only marks a win found with some defences untried.
fn likely(estimate: Verdict) -> Option<&'static str> {
    let verb = if estimate.value() > 0.0 { "probably wins" } else { "probably loses" };
    (estimate.value().abs() > MAX_ESTIMATE).then_some(verb)
}

/// An estimate's value, with the decimals that its unit calls for.
fn figure(estimate: Verdict, unit: Unit) -> String {
    let decimals = match unit {
        Unit::Engine => 0,
        Unit::Margin(_) => 1,
        _ => 2,
    };
    signed(estimate.value(), decimals)
}

/// A verdict for a narrow column: `wins by 4 discs`, `+3.8 (54%)`.
pub fn brief(known: Verdict, unit: Unit) -> String {
    match (known.outcome(), likely(known)) {
        (Some(_), _) => verdict(known, unit),
        (None, Some(verb)) => verb.to_owned(),
        (None, None) => format!("{} ({})", figure(known, unit), chances(known)),
    }
}

/// A verdict in three characters or so: `W12`, `L4` and `D` are proofs; `+3` and `54%` are not.
pub fn badge(verdict: Verdict, unit: Unit) -> String {
    let is_margin = matches!(unit, Unit::Margin(_));
    let size = if is_margin { Some(verdict.value().abs() as u32) } else { verdict.plies() };
    let size = size.filter(|&it| it < 100).map(|it| it.to_string()).unwrap_or_default();
    match verdict.outcome() {
        Some(Outcome::Win) => format!("W{size}"),
        Some(Outcome::Loss) => format!("L{size}"),
        Some(Outcome::Draw) => "D".to_owned(),
        None if is_margin => signed(verdict.value().clamp(-99.0, 99.0), 0),
        None => chances(verdict),
    }
}

/// As [`badge`], where there is room for a decimal: `+3.5`.
pub fn label(verdict: Verdict, unit: Unit) -> String {
    let is_margin = matches!(unit, Unit::Margin(_)) && verdict.outcome().is_none();
    if is_margin { figure(verdict, unit) } else { badge(verdict, unit) }
}

/// An estimate must never read as a certainty.
fn chances(estimate: Verdict) -> String {
    format!("{:.0}%", (estimate.win_chance() * 100.0).clamp(1.0, 99.0))
}

/// The verdict on a position as a sentence, with any bounds that say more.
pub fn assessment(position: &Position, analysis: &Analysis) -> String {
    if position.result().is_some() {
        return status(position);
    }
    let side = position.side(position.viewpoint());
    let said = format!("{side} {}", verdict(analysis.verdict, unit(position, analysis)));
    if analysis.verdict.outcome().is_some() {
        return said;
    }
    let selective = |sure: f64| format!("searched to the end at {:.0}% confidence", sure * 100.0);
    let notes = [analysis.confidence.map(selective), analysis.bounds.map(range)];
    let notes: String = notes.into_iter().flatten().map(|note| format!("; {note}")).collect();
    match notes.strip_prefix("; ") {
        // Its words already say that it is not proven.
        Some(notes) if likely(analysis.verdict).is_some() => format!("{said} ({notes})"),
        None if likely(analysis.verdict).is_some() => said,
        _ => format!("{said} (not proven{notes})"),
    }
}

/// `It allows a double three at h9 (g7 h9).` The reason is for a move from `position`.
pub fn reason(position: &Position, reason: &Reason) -> String {
    match reason.line.len() {
        2.. => format!("It {} ({}).", reason.text, turns::line(position, &reason.line)),
        _ => format!("It {}.", reason.text),
    }
}

/// `Black to move; discs 4-1`, or the result.
pub fn status(position: &Position) -> String {
    let state = match position.result() {
        None => format!("{} to move", position.side(position.viewpoint())),
        Some(GameResult::Win(winner)) => format!("{} has won", position.side(winner)),
        Some(GameResult::Draw) => "The game is drawn".to_owned(),
    };
    state + &score_clause(position)
}

/// `; discs 4-1`, or nothing in a game that counts nothing.
pub fn score_clause(position: &Position) -> String {
    let clause = |it: Tally| format!("; {} {}-{}", it.name, it.counts[0], it.counts[1]);
    position.score().map(clause).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zero_has_no_sign() {
        assert_eq!(
            [-0.04, 0.0, -0.06, 2.0].map(|it| signed(it, 1)),
            ["0.0", "0.0", "-0.1", "+2.0"]
        );
    }

    #[test]
    fn an_unproven_loss_is_not_given_as_a_figure() {
        let game: plyforge::Game = "gomoku".parse().unwrap();
        let mut options = plyforge::EngineOptions::default();
        (options.kind, options.hash_mb) = (plyforge::EngineKind::Classic, Some(1));
        let position = game.position("p1=f8,g8,h8,i8 p2=a1 turn=2").unwrap();
        let request = plyforge::Request::new(plyforge::Goal::BestMove);
        let analysis = plyforge::Engine::new(options).unwrap().run(&position, &request);
        assert_eq!(brief(analysis.verdict, Unit::Engine), "probably loses");
        assert_eq!(assessment(&position, &analysis), "White probably loses, which is not proven");
    }

    #[test]
    fn counts_agree_with_their_nouns() {
        assert_eq!(count(1, "ply"), "1 ply");
        assert_eq!(count(3, "ply"), "3 plies");
        assert_eq!(count(1_002_030, "node"), "1,002,030 nodes");
    }
}
