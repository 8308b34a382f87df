//! The solver and the search against plain minimax. Pairing, dead stones and the shortcuts for four
//! in a row must hold on odd and even boards, in one word or two, with lines of every length.

use plyforge_connect4::Connect4;
use plyforge_core::Game;
use plyforge_testkit::{check_search_against_minimax, check_solver_against_minimax, position};

/// Width, height, line length, and the empty cells that minimax can afford.
const BOARDS: [(usize, usize, usize, usize); 16] = [
    (7, 6, 4, 13),
    (4, 4, 3, 12),
    (5, 5, 3, 11),
    (4, 5, 4, 14),
    (5, 4, 4, 13),
    (5, 5, 4, 13),
    (6, 5, 4, 13),
    (8, 7, 4, 12),
    (9, 7, 4, 11),
    (7, 6, 5, 12),
    (9, 5, 5, 11),
    (10, 7, 6, 11),
    (12, 9, 7, 10),
    (25, 4, 8, 9),
    (4, 31, 4, 16),
    (16, 7, 5, 10),
];

/// Positions with `empty` cells left, from games in which nobody wins or lets the other win.
fn late_positions(board: (usize, usize, usize, usize), count: usize) -> Vec<Connect4> {
    let (width, height, connect, empty) = board;
    let keys = format!("width={width},height={height},connect={connect}");
    let start: Connect4 = position(&keys, "start");
    let mut rng = fastrand::Rng::with_seed(1);
    let goes_on = |position: &Connect4, mv: u8| position.after(mv).result().is_none();
    let play = |game: usize| {
        let mut position = start.clone();
        for _ in 0..width * height - empty + game % 2 {
            let mut moves = position.moves();
            rng.shuffle(&mut moves);
            let quiet = moves.into_iter().find(|&mv| {
                let child = position.after(mv);
                child.result().is_none() && child.moves().into_iter().all(|it| goes_on(&child, it))
            });
            position.make(quiet?);
        }
        Some(position)
    };
    let positions: Vec<_> = (0..100_000).filter_map(play).take(count).collect();
    assert_eq!(positions.len(), count, "{keys}");
    positions
}

#[test]
fn the_solver_agrees_with_minimax() {
    for board in BOARDS {
        check_solver_against_minimax(&late_positions(board, 30));
    }
}

#[test]
fn the_search_claims_nothing_false() {
    for board in BOARDS {
        check_search_against_minimax(&late_positions(board, 4));
    }
}

#[test]
fn wins_and_losses_at_once_are_solved() {
    let texts =
        ["1 2 1 2", "1 2 1 2 4", "2 2 3"].map(|text| position("width=4,height=4,connect=3", text));
    check_solver_against_minimax::<Connect4>(&texts);
}
