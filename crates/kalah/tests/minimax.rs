//! The solver and the search, against plain minimax.

use plyforge_core::Valued;
use plyforge_core::view::Visible;
use plyforge_kalah::Kalah;
use plyforge_testkit::{
    check_search_against_minimax, check_solver_against_minimax, position, random_positions,
};

const VARIANTS: [&str; 4] =
    ["capture=standard", "capture=empty", "capture=none", "sowing=avalanche"];
/// Pits a side, stones a pit, and the most stones in play that minimax is quick with.
const SIZES: [(u32, u32, i32); 8] =
    [(1, 12, 24), (2, 9, 30), (3, 5, 15), (4, 3, 10), (6, 4, 8), (8, 2, 6), (9, 2, 5), (12, 1, 4)];

fn stones_in_play(position: &Kalah) -> i32 {
    let stored: u32 = position.score().unwrap().counts.iter().sum();
    position.value_ceiling() - stored as i32
}

fn endgames() -> impl Iterator<Item = Vec<Kalah>> {
    SIZES.into_iter().flat_map(|(pits, stones, most)| {
        VARIANTS.map(|variant| {
            let start = position(&format!("pits={pits},stones={stones},{variant}"), "start");
            random_positions(&start, 6, 1, |it| stones_in_play(it) <= most)
        })
    })
}

#[test]
fn the_solver_agrees_with_minimax() {
    endgames().for_each(|positions| check_solver_against_minimax(&positions));
}

#[test]
fn the_search_claims_nothing_false() {
    endgames().for_each(|positions| check_search_against_minimax(&positions));
}

#[test]
fn more_stones_than_a_byte_holds_are_solved() {
    for variant in VARIANTS {
        let setup = position::<Kalah>(&format!("pits=1,{variant}"), "270:0/18:0 1");
        check_solver_against_minimax(&[setup]);
    }
}
