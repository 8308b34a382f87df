//! The kernels against each other and against a walk along each ray.

use fastrand::Rng;
use plyforge_game::dispatch;
use plyforge_game::simd::Scalar;

use super::*;

fn walk_flips(discs: Discs, square: u32) -> u64 {
    let mut flips = 0;
    for (right, down) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
        let (mut column, mut row, mut run) = (square as i32 % 8, square as i32 / 8, 0);
        while (0..8).contains(&(column + right)) && (0..8).contains(&(row + down)) {
            (column, row) = (column + right, row + down);
            let bit = 1 << (8 * row + column);
            if discs.enemy & bit == 0 {
                flips |= if discs.own & bit == 0 { 0 } else { run };
                break;
            }
            run |= bit;
        }
    }
    flips
}

/// Boards from sparse to nearly full, and from level to lopsided, which makes long runs.
fn boards() -> impl Iterator<Item = Discs> {
    let mut rng = Rng::with_seed(1);
    let mut sparse = move |halvings| (0..halvings).fold(u64::MAX, |set, _| set & rng.u64(..));
    (0..20_000).map(move |n| {
        let (occupied, own) = (!sparse(1 + n % 4), sparse(1 + n / 4 % 3));
        Discs { own: occupied & own, enemy: occupied & !own }
    })
}

fn check_against_walk(isa: impl BitboardKernels) {
    for discs in boards() {
        let mut moves = 0;
        for square in Squares(discs.empty()) {
            let flips = walk_flips(discs, square);
            assert_eq!(isa.enter(|| isa.flips(discs, square)), flips, "{discs:x?} {square}");
            moves |= u64::from(flips != 0) << square;
        }
        assert_eq!(isa.enter(|| isa.moves(discs)), moves, "{discs:x?}");
    }
}

#[test]
fn moves_and_flips_match_a_ray_walk() {
    check_against_walk(Scalar);
    dispatch!(isa => check_against_walk(isa));
}

#[test]
fn simd_and_scalar_find_the_same_stable_discs() {
    for discs in boards().flat_map(|discs| [discs, discs.passed()]) {
        assert_eq!(dispatch!(isa => isa.enter(|| isa.stable(discs))), Scalar.stable(discs));
    }
}

#[test]
fn stable_discs_survive_any_filling_of_the_board() {
    let mut rng = Rng::with_seed(2);
    let mut seen = 0;
    for mut discs in boards().map(Discs::passed) {
        let stable = Scalar.stable(discs);
        seen |= stable;
        let mut squares: Vec<u32> = Squares(discs.empty()).collect();
        rng.shuffle(&mut squares);
        for square in squares {
            discs = if rng.bool() { discs } else { discs.passed() };
            let flips = walk_flips(discs, square);
            assert_eq!(flips & stable, 0, "{discs:x?} {square}");
            discs = discs.played(square, flips);
        }
    }
    assert_eq!(seen, u64::MAX);
}

#[test]
fn the_last_flip_count_matches_a_ray_walk() {
    for (discs, square) in boards().zip((0..64).cycle()) {
        let others = !(1 << square);
        let discs = Discs { own: discs.own & others, enemy: !discs.own & others };
        assert_eq!(last_flip_count(discs.own, square), count(walk_flips(discs, square)));
    }
}
