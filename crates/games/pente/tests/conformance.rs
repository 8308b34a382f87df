//! The checks that every game must pass.

use plyforge_pente::Pente;
use plyforge_testkit::{
    Mirror, check_bench, check_grid_symmetry, check_limits, check_rules, check_tree, position,
};

fn rule_sets() -> impl Iterator<Item = String> {
    ["pente", "keryo"].into_iter().flat_map(|variant| {
        ["tournament", "centre", "g", "free"].map(|it| format!("variant={variant},opening={it}"))
    })
}

#[test]
fn rules_notation_and_view_conform() {
    rule_sets().for_each(|keys| check_rules::<Pente>(&keys, 1));
}

#[test]
fn the_rules_are_symmetric() {
    let mirrors = [Mirror::Sideways, Mirror::Diagonal];
    check_grid_symmetry::<Pente>("", &mirrors, 1);
    check_grid_symmetry::<Pente>("variant=keryo,opening=g", &mirrors, 1);
}

#[test]
fn the_tree_follows_the_rules() {
    rule_sets().for_each(|keys| check_tree::<Pente>(&keys, 2));
}

#[test]
fn searches_keep_their_limits() {
    check_limits::<Pente>(&position("", "K10 L9"));
}

#[test]
fn the_benchmark_is_playable() {
    check_bench::<Pente>();
}
