//! The rules against published counts and against a plain grid.

use std::collections::HashMap;

use fastrand::Rng;
use plyforge_connect4::Connect4;
use plyforge_game::{Game, GameResult, Player, perft};
use plyforge_search::Valued;
use plyforge_testkit::position;

#[test]
fn perft_matches_the_published_counts() {
    let counts = [1, 7, 49, 343, 2401, 16_807, 117_649, 823_536];
    for (depth, count) in (0..).zip(counts) {
        assert_eq!(perft(&position::<Connect4>("", "start"), depth), Some(count));
    }
}

fn longest_line(grid: &HashMap<(i32, i32), Player>, (x, y): (i32, i32)) -> usize {
    let run = |across: i32, up: i32| {
        let is_own = |at: &i32| grid.get(&(x + at * across, y + at * up)) == grid.get(&(x, y));
        (1..).take_while(is_own).count()
    };
    let lengths = [(0, 1), (1, 0), (1, 1), (1, -1)].map(|(x, y)| 1 + run(x, y) + run(-x, -y));
    lengths.into_iter().fold(0, usize::max)
}

#[test]
fn moves_results_and_values_match_a_plain_grid() {
    let (mut rng, mut draws) = (Rng::with_seed(1), 0);
    for (width, height, connect) in [(7, 6, 4), (4, 4, 4), (5, 4, 3), (64, 5, 5), (9, 64, 6)] {
        let keys = format!("width={width},height={height},connect={connect}");
        for _ in 0..20 {
            let (mut game, mut grid) = (position::<Connect4>(&keys, "start"), HashMap::new());
            while game.result().is_none() {
                let open = (0..width).filter(|&x| !grid.contains_key(&(x, height - 1)));
                assert_eq!(game.moves(), open.map(|x| x as u8).collect::<Vec<_>>(), "{keys}");
                let (column, mover) =
                    (rng.choice(game.moves()).unwrap(), Player::BOTH[grid.len() % 2]);
                let mut cells = (0..height).map(|y| (i32::from(column), y));
                let cell = cells.find(|cell| !grid.contains_key(cell)).unwrap();
                grid.insert(cell, mover);
                game.make(column);

                let empty = width * height - grid.len() as i32;
                if longest_line(&grid, cell) >= connect {
                    assert_eq!(game.result(), Some(GameResult::Win(mover)), "{keys}");
                    assert_eq!(-game.final_value(), 1 + empty / 2, "{keys}");
                } else {
                    assert_eq!(game.result(), (empty == 0).then_some(GameResult::Draw), "{keys}");
                    draws += u32::from(empty == 0);
                }
            }
        }
    }
    assert!(draws > 0);
}
