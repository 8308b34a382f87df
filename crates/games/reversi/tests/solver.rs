//! The solver and the search against plain searches of the rules alone.

mod common;

use std::process::Command;

use fastrand::Rng;
use plyforge_game::simd::{self, Path};
use plyforge_game::text::Notation;
use plyforge_game::{Game, GameResult, Player};
use plyforge_reversi::Reversi;
use plyforge_search::{Goal, Request, SearchEngine, Valued};
use plyforge_testkit::{
    check_search_against_minimax, check_solver_against_minimax, position, request,
};

use common::with_empties;

fn solve(game: &Reversi, threads: usize) -> i32 {
    let mut engine = SearchEngine::new(1 << 20, threads).unwrap();
    let analysis = engine.run(game, &Request::new(Goal::Value), None);
    let end = analysis.lines[0].pv.iter().fold(*game, |game, &mv| game.after(mv));
    let sign = if end.mover() == game.mover() { 1 } else { -1 };
    assert!(end.result().is_some(), "{}", game.setup());
    assert_eq!(analysis.verdict.value(), f64::from(sign * end.final_value()), "{}", game.setup());
    sign * end.final_value()
}

fn alpha_beta(game: &Reversi, mut alpha: i32, beta: i32) -> i32 {
    let mut children: Vec<_> = game.moves().into_iter().map(|mv| game.after(mv)).collect();
    if children.is_empty() {
        return game.final_value();
    }
    children.sort_by_key(|child| child.count_moves(&mut Vec::new()));
    for child in children {
        if alpha < beta {
            alpha = alpha.max(-alpha_beta(&child, -beta, -alpha));
        }
    }
    alpha
}

#[test]
fn the_solver_agrees_with_minimax_at_every_small_size() {
    let games: Vec<_> = (1..=9).flat_map(|empties| with_empties(empties, 12)).collect();
    check_solver_against_minimax(&games);
}

/// Boards that one side nearly owns are full of passes, early ends and values of ±64.
#[test]
fn the_solver_agrees_with_minimax_on_lopsided_boards() {
    let mut rng = Rng::with_seed(3);
    let board = |number: usize| {
        let mut squares = ['X'; 64];
        squares[..2 + number % 9].fill('-');
        squares[60 - number % 5..].fill('O');
        rng.shuffle(&mut squares);
        let text = format!("{} {}", String::from_iter(squares), ['X', 'O'][number % 2]);
        position::<Reversi>("", &text)
    };
    let games: Vec<_> = (0..400).map(board).filter(|game| game.result().is_none()).collect();
    assert!(games.iter().any(|game| game.forced_pass().is_some()));
    check_solver_against_minimax(&games);
}

#[test]
fn the_solver_agrees_with_alpha_beta_where_it_uses_the_table_and_search_for_ordering() {
    for game in [with_empties(12, 10), with_empties(14, 5)].concat() {
        assert_eq!(solve(&game, 1), alpha_beta(&game, -65, 65), "{}", game.setup());
    }
}

#[test]
fn threads_agree_with_one_thread() {
    for game in with_empties(17, 6) {
        assert_eq!(solve(&game, 3), solve(&game, 1), "{}", game.setup());
    }
}

#[test]
fn a_setup_with_a_bare_centre_and_few_discs_is_solved() {
    assert_eq!(solve(&position("", &format!("{:-<64} X", "XO")), 1), 64);
}

#[test]
fn the_search_claims_nothing_false() {
    check_search_against_minimax(&[with_empties(3, 8), with_empties(8, 8)].concat());
}

/// The instruction set is chosen once in a process, so the test runs itself again for the other.
#[test]
fn the_scalar_kernels_visit_the_same_nodes() {
    let mut engine = SearchEngine::new(1 << 20, 1).unwrap();
    let mut nodes = |empties, depth| {
        let request = request(Goal::BestMove, 1, Some(depth), None);
        engine.run(&with_empties(empties, 1)[0], &request, None).nodes
    };
    let counts = format!("nodes {:?}", [nodes(16, 16), nodes(13, 13), nodes(36, 6)]);
    if Path::current() == Path::Scalar {
        println!("{counts}");
        return;
    }
    let scalar_run = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "the_scalar_kernels_visit_the_same_nodes", "--nocapture"])
        .env(simd::VARIABLE, "scalar")
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&scalar_run.stdout);
    assert!(printed.contains(&counts), "{counts}, but {printed}");
}

#[test]
fn the_evaluation_at_one_ply_beats_taking_the_most_discs() {
    let mut engine = SearchEngine::new(1 << 16, 1).unwrap();
    let request = request(Goal::BestMove, 1, Some(1), None);
    let mut wins = 0;
    for (mut game, side) in
        with_empties(54, 40).into_iter().zip([Player::First, Player::Second].into_iter().cycle())
    {
        while game.result().is_none() {
            let greediest = game.moves().into_iter().min_by_key(|&mv| game.after(mv).final_value());
            let best = engine.run(&game, &request, None).best().copied();
            game.make(if game.mover() == side { best } else { greediest }.unwrap());
        }
        wins += u32::from(game.result() == Some(GameResult::Win(side)));
    }
    assert!(wins >= 37, "{wins} of 40");
}
