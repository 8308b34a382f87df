//! The checks that every game must pass, over small, odd and extreme boards.

use plyforge_connect4::Connect4;
use plyforge_testkit::{
    Mirror, check_bench, check_grid_symmetry, check_limits, check_rules, check_tree, position,
};

/// Rule sets, each with the number of games to play under it.
const RULES: [(&str, u64); 9] = [
    ("", 20),
    ("width=4,height=4,connect=3", 20),
    ("width=4,height=4,connect=8", 5),
    ("width=9,height=5,connect=5", 10),
    ("width=10,height=7,connect=6", 4),
    ("width=64,height=4", 2),
    ("width=4,height=64,connect=7", 2),
    ("width=64,height=63", 1),
    ("width=64,height=64,connect=8", 1),
];

#[test]
fn rules_notation_and_view_conform() {
    for (keys, games) in RULES {
        check_rules::<Connect4>(keys, games);
    }
}

#[test]
fn the_rules_are_symmetric() {
    for (keys, games) in RULES {
        check_grid_symmetry::<Connect4>(keys, &[Mirror::Sideways], games);
    }
}

#[test]
fn the_tree_follows_the_rules() {
    for (keys, games) in RULES {
        check_tree::<Connect4>(keys, games);
    }
}

#[test]
fn searches_keep_their_limits() {
    for (keys, _) in RULES {
        check_limits::<Connect4>(&position(keys, "1 2"));
    }
}

#[test]
fn the_benchmark_is_playable() {
    check_bench::<Connect4>();
}
