//! The solver and the search against plain minimax. Pairing, dead stones and the shortcuts for four
//! in a row must hold on odd and even boards, in one word or two, with lines of every length.

use plyforge_connect4::Connect4;
use plyforge_game::Game;
use plyforge_search::{Goal, Request, SearchEngine};
use plyforge_testkit::{
    Minimax, check_search_against_minimax, check_solver_against_minimax, position,
};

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

/// How many replies to `mv` keep the opponent's outcome.
fn right_answers(position: &Connect4, mv: u8, minimax: &mut Minimax) -> usize {
    let child = position.after(mv);
    let outcome = minimax.value(&child).signum();
    let answers = child.moves().into_iter();
    answers.filter(|&answer| minimax.move_value(&child, answer).signum() == outcome).count()
}

#[test]
fn play_is_perfect_and_leaves_the_fewest_right_answers() {
    let (mut engine, mut minimax) = (SearchEngine::new(1 << 20, 1).unwrap(), Minimax::default());
    let mut real_choices = 0;
    for position in late_positions(BOARDS[0], 60) {
        let best = *engine.run(&position, &Request::new(Goal::BestMove), None).best().unwrap();
        let value = minimax.value(&position);
        let mut equals = position.moves();
        equals.retain(|&mv| minimax.move_value(&position, mv) == value);
        assert!(equals.contains(&best), "{position:?}");
        if value <= 0 {
            let mut count = |mv| right_answers(&position, mv, &mut minimax);
            let counts: Vec<_> = equals.into_iter().map(&mut count).collect();
            assert_eq!(Some(&count(best)), counts.iter().min());
            real_choices += usize::from(counts.iter().min() != counts.iter().max());
        }
    }
    assert!(real_choices >= 3, "{real_choices}");
}
