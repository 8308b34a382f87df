//! Values, results and moves in words.

use std::time::Duration;

use plyforge::{
    Analysis, Bounds, Engine, EngineKind, EngineOptions, Game, Goal, Limits, Outcome, Position,
    Request, Unit, Verdict,
};
use plyforge_session::{moves, turns, wording};

const DISCS: Unit = Unit::Margin("disc");

fn position(game: &str, moves: &str) -> Position {
    game.parse::<Game>().unwrap().position(moves).unwrap()
}

fn search(kind: EngineKind, position: &Position) -> Analysis {
    let mut options = EngineOptions::default();
    (options.kind, options.threads, options.hash_mb) = (kind, 1, Some(1));
    let request = Request::new(Goal::BestMove).with_limits(Limits::default().with_depth(1));
    Engine::new(options).unwrap().run(position, &request)
}

/// Only an engine makes verdicts, so these alter one of the right kind.
fn exact(new_value: i32, length: Option<u32>) -> Verdict {
    let mut verdict = search(EngineKind::Main, &position("connect4", "1212121")).verdict;
    let Verdict::Exact { value, plies, .. } = &mut verdict else { panic!("{verdict:?}") };
    (*value, *plies) = (new_value, length);
    verdict
}

fn proven(new_value: i32, length: Option<u32>) -> Verdict {
    let won = position("gomoku", "a1 h8 a2 h9 a3 h10 a4 h11 a5");
    let mut verdict = search(EngineKind::Main, &won).verdict;
    let Verdict::Proven { outcome, value, plies, .. } = &mut verdict else { panic!("{verdict:?}") };
    *outcome = if new_value > 0 { Outcome::Win } else { Outcome::Loss };
    (*value, *plies) = (new_value, length);
    verdict
}

fn estimate(new_value: f64, chance: f64) -> Verdict {
    let mut verdict = search(EngineKind::Classic, &position("reversi", "")).verdict;
    let Verdict::Estimate { value, win_chance, .. } = &mut verdict else { panic!("{verdict:?}") };
    (*value, *win_chance) = (new_value, chance);
    verdict
}

#[test]
fn a_proof_says_how_much_of_it_is_certain() {
    for (verdict, unit, words, badge) in [
        (exact(4, None), DISCS, "wins by 4 discs", "W4"),
        (exact(-1, None), DISCS, "loses by 1 disc", "L1"),
        (exact(0, None), DISCS, "draws", "D"),
        (proven(2, None), DISCS, "wins by at least 2 discs", "W2"),
        (exact(18, Some(5)), Unit::Speed, "wins in 5 plies (value +18)", "W5"),
        (proven(9, Some(3)), Unit::Engine, "wins in 3 plies", "W3"),
        (proven(-9, Some(100)), Unit::Engine, "loses in at most 100 plies", "L"),
        (proven(9, None), Unit::Engine, "wins", "W"),
    ] {
        assert_eq!([wording::verdict(verdict, unit), wording::brief(verdict, unit)], [words; 2]);
        assert_eq!(wording::badge(verdict, unit), badge);
    }
}

#[test]
fn an_estimate_never_reads_as_a_certainty() {
    for (verdict, unit, brief, badge) in [
        (estimate(3.84, 0.54), DISCS, "+3.8 (54%)", "+4"),
        (estimate(-120.0, 0.0), DISCS, "-120.0 (1%)", "-99"),
        (estimate(0.5, 0.6), Unit::Speed, "+0.50 (60%)", "60%"),
        (estimate(29_000.0, 1.0), Unit::Engine, "+29000 (99%)", "99%"),
        (estimate(29_001.0, 1.0), Unit::Engine, "probably wins", "99%"),
    ] {
        assert_eq!([wording::brief(verdict, unit), wording::badge(verdict, unit)], [brief, badge]);
    }
}

#[test]
fn an_assessment_names_the_mover_and_what_else_is_known() {
    let position = position("reversi", "f5");
    assert_eq!(wording::unit(&position, &search(EngineKind::Classic, &position)), Unit::Engine);
    let mut analysis = search(EngineKind::Main, &position);
    (analysis.verdict, analysis.confidence) = (estimate(2.0, 0.6), Some(0.95));
    analysis.bounds = Some(Bounds { lower: -3, upper: 5 });
    assert_eq!(
        wording::assessment(&position, &analysis),
        "White stands at about +2.0 discs, with 60% chances \
         (not proven; searched to the end at 95% confidence; the value is -3 to +5)"
    );
    analysis.verdict = exact(2, None);
    assert_eq!(wording::assessment(&position, &analysis), "White wins by 2 discs");
}

#[test]
fn a_status_has_the_mover_or_the_result_and_any_score() {
    assert_eq!(wording::status(&position("reversi", "f5")), "White to move; discs 4-1");
    assert_eq!(wording::status(&position("connect4", "1212121")), "Red has won");
}

#[test]
fn effort_is_given_in_nodes_and_their_rate() {
    let second = Duration::from_secs(1);
    assert_eq!(wording::effort(1_234_000, 2 * second), "1,234,000 nodes in 2.000 s (617k nodes/s)");
    assert_eq!(wording::speed(12_300_000, second), "12.3M nodes/s");
}

#[test]
fn a_move_is_announced_with_what_it_did() {
    for (game, line, announced) in [
        ("connect4", "4", "Red plays 4"),
        ("reversi", "f5", "Black plays f5, flipping 1 disc (e5)"),
        ("reversi", "d3 c3 b3 b2 f5 a3 a1 c1 pass", "Black has no move and passes"),
        ("pente", "K10 L10 K13 M10 N10", "White plays N10, capturing 2 stones (M10 L10)"),
        ("kalah:stones=4", "3", "South plays 3, sowing 4 stones, earning another move"),
        ("kalah:pits=3,stones=1", "3 2", "South plays 2, sowing 1 stone, capturing 2 stones"),
    ] {
        assert_eq!(moves::announcement(&position(game, line)).unwrap(), announced);
    }
    assert_eq!(moves::announcement(&position("reversi", "")), None);
}

#[test]
fn the_first_turn_of_a_line_has_its_extra_moves() {
    let line = ["3", "6", "2"].map(String::from);
    assert_eq!(turns::first(&position("kalah:stones=4", ""), &line).unwrap(), "3-6");
}
