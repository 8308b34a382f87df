//! The checks that every game must pass.

use plyforge_game::perft;
use plyforge_testkit::{check_bench, check_rules, check_tree, position};
use plyforge_tictactoe::TicTacToe;

#[test]
fn rules_notation_view_and_tree_conform() {
    for keys in ["", "opening=swap", "opening=offer"] {
        check_rules::<TicTacToe>(keys, 50);
        check_tree::<TicTacToe>(keys, 10);
    }
    check_bench::<TicTacToe>();
}

#[test]
fn perft_counts_the_games_that_fill_the_board() {
    assert_eq!(perft(&position::<TicTacToe>("", "start"), 9), Some(127_872));
}
