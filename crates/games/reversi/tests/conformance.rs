//! The checks that every game must pass.

mod common;

use plyforge_reversi::Reversi;
use plyforge_testkit::{
    Mirror, check_bench, check_grid_symmetry, check_limits, check_rules, check_tree,
};

use common::with_empties;

#[test]
fn rules_notation_and_view_conform() {
    check_rules::<Reversi>("", 60);
}

#[test]
fn the_rules_are_symmetric() {
    check_grid_symmetry::<Reversi>("", &[Mirror::Diagonal, Mirror::AntiDiagonal], 30);
}

#[test]
fn the_tree_follows_the_rules() {
    check_tree::<Reversi>("", 30);
}

#[test]
fn searches_keep_their_limits() {
    for empties in [60, 30, 20, 12, 2] {
        check_limits(&with_empties(empties, 1)[0]);
    }
}

#[test]
fn the_benchmark_is_playable() {
    check_bench::<Reversi>();
}
