//! The selective search: what it reports, and that it never passes for proof.

mod common;

use plyforge_game::Game;
use plyforge_game::text::Notation;
use plyforge_reversi::Reversi;
use plyforge_search::{Analysis, Goal, Request, SearchEngine, Valued, Verdict};
use plyforge_testkit::{position, request};

use common::with_empties;

type ReversiAnalysis = Analysis<<Reversi as Game>::Move>;

fn engine() -> SearchEngine {
    SearchEngine::new(1 << 22, 1).unwrap()
}

fn within(lines: usize, depth: Option<u32>, nodes: Option<u64>) -> Request {
    request(Goal::BestMove, lines, depth, nodes)
}

/// Every report, the answer last.
fn reports(game: &Reversi, request: &Request) -> Vec<ReversiAnalysis> {
    let mut reports = Vec::new();
    let answer = engine().run(game, request, Some(&mut |report| reports.push(report)));
    reports.push(answer);
    reports
}

#[test]
fn the_search_passes_from_depths_through_selective_estimates_to_proof() {
    for game in with_empties(17, 3) {
        let reports = reports(&game, &within(1, None, None));
        let stage =
            |it: &ReversiAnalysis| (it.verdict.outcome().is_some(), it.confidence.is_some());
        let mut stages: Vec<_> = reports.iter().map(stage).collect();
        stages.dedup();
        assert_eq!(stages, [(false, false), (false, true), (true, false)], "{}", game.setup());
        assert!(matches!(reports[reports.len() - 1].verdict, Verdict::Exact { .. }));
    }
}

#[test]
fn wrong_selective_values_left_in_the_table_never_reach_a_proof() {
    let mut wrong = 0;
    for game in with_empties(17, 3) {
        let reports = reports(&game, &within(usize::MAX, None, None));
        let selective = reports.iter().find(|it| it.confidence.is_some()).unwrap();
        for line in &reports[reports.len() - 1].lines {
            // With so few squares a solve runs no selective search.
            let alone = engine().run(&game.after(line.pv[0]), &Request::new(Goal::Value), None);
            assert_eq!(line.verdict.value(), -alone.verdict.value(), "{}", game.setup());
            let guessed = selective.lines.iter().find(|it| it.pv[0] == line.pv[0]).unwrap();
            wrong += u32::from(guessed.verdict.value() != line.verdict.value());
        }
    }
    assert!(wrong > 0, "no selective value was wrong, so nothing was tested");
}

#[test]
fn a_stop_at_any_stage_claims_nothing_false() {
    for game in with_empties(17, 2) {
        let truth = engine().run(&game, &Request::new(Goal::Value), None).verdict;
        for nodes in (0..9).map(|power| 3_u64.pow(power) * 40) {
            let answer = engine().run(&game, &within(2, None, Some(nodes)), None);
            let value = truth.value() as i32;
            assert!(answer.bounds.is_none_or(|it| (it.lower..=it.upper).contains(&value)));
            assert!(answer.verdict.outcome().is_none_or(|it| Some(it) == truth.outcome()));
            assert!(answer.verdict.value().abs() <= game.value_ceiling().into());
        }
    }
}

#[test]
fn every_move_is_valued_best_first_at_any_limit() {
    for game in [with_empties(50, 2), with_empties(24, 2), with_empties(14, 2)].concat() {
        for (depth, nodes) in
            [(Some(1), None), (Some(6), None), (None, Some(0)), (None, Some(9_000))]
        {
            let answer = engine().run(&game, &within(usize::MAX, depth, nodes), None);
            let moves = game.moves();
            assert_eq!(answer.lines.len(), moves.len(), "{}", game.setup());
            assert!(moves.iter().all(|mv| answer.lines.iter().any(|line| line.pv[0] == *mv)));
            assert!(
                answer
                    .lines
                    .is_sorted_by(|one, other| one.verdict.value() >= other.verdict.value())
            );
            assert!(depth.is_none_or(|depth| answer.depth == depth));
        }
    }
}

#[test]
fn a_wipe_out_in_the_opening_is_found_and_proven() {
    let game: Reversi = position("", "d3c3b3d2e1d6d7e3");
    let answer = engine().run(&game, &within(1, None, Some(2_000_000)), None);
    assert!(matches!(answer.verdict, Verdict::Exact { value: 64, .. }), "{answer:?}");
}

#[test]
fn the_static_evaluation_sees_that_a_move_would_lose_every_disc() {
    let game: Reversi = position("", "d3c3b3d2e1d6d7");
    let answer = engine().run(&game, &within(usize::MAX, Some(1), None), None);
    let worst = &answer.lines[answer.lines.len() - 1];
    assert_eq!((game.write_move(worst.pv[0]).as_str(), worst.verdict.value()), ("e3", -64.0));
}

#[test]
fn the_built_in_network_is_within_a_few_discs_of_exact_values() {
    let games = with_empties(13, 100);
    let error = |game: &Reversi| {
        let value = |request: Request| engine().run(game, &request, None).verdict.value();
        (value(within(1, Some(1), None)) - value(Request::new(Goal::Value))).abs()
    };
    let mean = games.iter().map(error).sum::<f64>() / games.len() as f64;
    assert!(mean < 7.0, "{mean}");
}
