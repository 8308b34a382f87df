//! The checks that every game must pass.

use plyforge_reversi::Reversi;
use plyforge_testkit::*;

#[test]
fn rules_notation_and_view_agree() {
    check_rules::<Reversi>("", 60);
}

#[test]
fn games_mirror_in_both_diagonals() {
    check_grid_symmetry::<Reversi>("", &[Mirror::Diagonal, Mirror::AntiDiagonal], 30);
}

#[test]
fn the_tree_follows_the_rules() {
    check_tree::<Reversi>("", 30);
}

#[test]
fn the_benchmark_is_playable() {
    check_bench::<Reversi>();
}
