//! Trees, searches and solvers, checked against the rules and against minimax.

use fastrand::Rng;
use plyforge_game::Outcome;
use plyforge_search::solve::Solver;
use plyforge_search::tree::Tree;
use plyforge_search::{Analysis, EvalWeights, Goal, Playable, SearchEngine, Unit, Verdict};

use crate::{Minimax, position, random_game, request};

/// Small enough that entries are replaced all the time.
const HASH_BYTES: usize = 1 << 16;

fn engine(threads: usize) -> SearchEngine {
    SearchEngine::new(HASH_BYTES, threads).expect("the table is tiny")
}

/// Checks along random games that a tree kept by make and undo agrees with a fresh one, and that
/// its candidates are legal.
pub fn check_tree<G: Playable>(keys: &str, games: u64) {
    let describe = |tree: &mut G::Tree, game: &G| {
        let decided = tree.terminal_score();
        assert!(decided.is_some() || game.result().is_none(), "{}", game.setup());
        assert_eq!(tree.mover(), game.mover(), "{}", game.setup());
        (decided, decided.is_none().then(|| tree.evaluate()))
    };
    for seed in 0..games {
        let mut game: G = position(keys, "start");
        let mut tree = G::Tree::new(&game, &EvalWeights::EMBEDDED);
        for mv in random_game(&game, 150, &mut Rng::with_seed(seed)) {
            let before = (tree.key(), describe(&mut tree, &game));
            assert_eq!(
                before.1,
                describe(&mut G::Tree::new(&game, &EvalWeights::EMBEDDED), &game),
                "{}",
                game.setup()
            );
            let mut candidates = Vec::new();
            tree.candidates(&mut candidates);
            assert!(!candidates.is_empty(), "{}", game.setup());
            for candidate in candidates {
                let text = game.write_move(candidate.mv);
                assert_eq!(game.read_move(&text), Ok(candidate.mv), "{}", game.setup());
            }
            let undo = tree.make(mv);
            tree.undo(mv, undo);
            assert_eq!((tree.key(), describe(&mut tree, &game)), before, "{}", game.setup());
            tree.make(mv);
            game.make(mv);
        }
        describe(&mut tree, &game);
    }
}

/// Checks values, outcomes, thresholds, every move's value and the lines, on one thread and on several.
/// The positions must share one rule set and be small enough for minimax.
pub fn check_solver_against_minimax<G: Playable>(positions: &[G]) {
    let mut minimax = Minimax::default();
    for mut engine in [engine(1), engine(3)] {
        for position in positions {
            let at = position.setup();
            for (goal, lines) in [
                (Goal::Outcome, 1),
                (Goal::Value, 1),
                (Goal::Outcome, usize::MAX),
                (Goal::Value, usize::MAX),
            ] {
                let analysis = engine.run(position, &request(goal, lines, None, None), None);
                check_claims(position, &analysis, &mut minimax);
                assert_eq!(analysis.lines.len(), lines.min(position.moves().len()), "{at}");
                for verdict in analysis.lines.iter().map(|it| it.verdict).chain([analysis.verdict])
                {
                    let is_exact = matches!(verdict, Verdict::Exact { .. });
                    let is_enough = goal == Goal::Outcome || G::UNIT == Unit::Engine || is_exact;
                    assert!(verdict.outcome().is_some() && is_enough, "{at}: {verdict:?}");
                }
            }
            let truth = minimax.value(position);
            for value in [truth - 3, truth, truth + 1, truth + 4, i32::MIN, i32::MAX] {
                engine.forget();
                let asked = request(Goal::AtLeast(value), 1, None, None);
                let analysis = engine.run(position, &asked, None);
                check_claims(position, &analysis, &mut minimax);
                if G::Solver::new(position, &EvalWeights::EMBEDDED).is_some() {
                    assert_eq!(analysis.is_at_least(value), Some(truth >= value), "{at}: {value}");
                    let achieved = minimax.move_value(position, *analysis.best().expect("a move"));
                    assert!(truth < value || achieved >= value, "{at}: {value}");
                }
            }
        }
    }
}

/// Checks that nothing claimed by a search or by an interrupted solve is false.
/// The positions must share one rule set and be small enough for minimax.
pub fn check_search_against_minimax<G: Playable>(positions: &[G]) {
    let (mut engine, mut minimax) = (engine(1), Minimax::default());
    for position in positions {
        for lines in [1, 2, usize::MAX] {
            let by_depth = [1, 2, 3, 5, 8].map(|it| request(Goal::BestMove, lines, Some(it), None));
            let by_nodes =
                [0, 3, 20, 150, 900].map(|it| request(Goal::Value, lines, None, Some(it)));
            for request in by_depth.iter().chain(&by_nodes) {
                check_claims(position, &engine.run(position, request, None), &mut minimax);
            }
        }
    }
}

fn check_claims<G: Playable>(position: &G, analysis: &Analysis<G::Move>, minimax: &mut Minimax) {
    let context = format!("{}: {analysis:?}", position.setup());
    let check = |verdict: Verdict, truth: i32| match verdict {
        Verdict::Exact { value, .. } => assert_eq!(value, truth, "{context}"),
        Verdict::Proven { outcome, value, .. } => {
            assert_eq!(outcome, Outcome::of_value(truth), "{context}");
            assert!(G::UNIT == Unit::Engine || value.abs() <= truth.abs(), "{context}");
        }
        _ => {}
    };
    let truth = minimax.value(position);
    check(analysis.verdict, truth);
    assert!(analysis.bounds.is_none_or(|it| (it.lower..=it.upper).contains(&truth)), "{context}");
    check(analysis.verdict, minimax.move_value(position, *analysis.best().expect("a best move")));
    for line in &analysis.lines {
        let truth = minimax.move_value(position, line.pv[0]);
        check(line.verdict, truth);
        let end = play_line(position, &line.pv);
        if let Verdict::Exact { .. } = line.verdict {
            let sign = if end.mover() == position.mover() { 1 } else { -1 };
            assert_eq!(sign * minimax.value(&end), truth, "{context}");
        }
    }
}

fn play_line<G: Playable>(position: &G, line: &[G::Move]) -> G {
    line.iter().fold(position.clone(), |position, &mv| {
        assert!(position.result().is_none(), "a line goes on after {}", position.setup());
        assert_eq!(position.read_move(&position.write_move(mv)), Ok(mv), "{}", position.setup());
        position.after(mv)
    })
}

/// Checks that a search of an unfinished position names legal moves however soon it is stopped,
/// keeps near its node limit, repeats itself on one thread, and runs on several.
pub fn check_limits<G: Playable>(position: &G) {
    /// A solver may finish a small subtree before it looks at the limit.
    const SLACK_NODES: u64 = 5_000;
    let mut reused = engine(1);
    let stopped = request(Goal::Value, 1, None, None);
    stopped.stop.raise();
    let limited = [0, 1, 50, 5_000].map(|nodes| request(Goal::BestMove, 2, None, Some(nodes)));
    for request in limited.iter().chain([&stopped, &request(Goal::BestMove, 1, Some(3), None)]) {
        let first = reused.run(position, request, None);
        let threaded = engine(3).run(position, request, None);
        for analysis in [&first, &threaded] {
            assert!(analysis.best().is_some(), "{}", position.setup());
            analysis.lines.iter().for_each(|line| drop(play_line(position, &line.pv)));
        }
        assert!(request.limits.nodes.is_none_or(|limit| first.nodes <= limit + SLACK_NODES));
        if !request.stop.is_raised() {
            let again = engine(1).run(position, request, None);
            assert_eq!((first.lines, first.nodes), (again.lines, again.nodes));
        }
    }
}

/// Checks that the benchmark's positions can be read and are unfinished.
pub fn check_bench<G: Playable>() {
    assert!(!G::BENCH.is_empty());
    for case in G::BENCH {
        assert_eq!(position::<G>(case.keys, case.position).result(), None, "{}", case.position);
    }
}
