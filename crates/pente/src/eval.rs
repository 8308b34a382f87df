//! What shapes, captures and open pairs are worth, and how soon a move is tried.

use std::sync::OnceLock;

use plyforge_core::Player;
use plyforge_lines::field::Point;
use plyforge_lines::grade::{Formula, Grades, Weights};

use crate::board::Board;

/// What the move is worth, beyond the mover's greater share of each point.
const TEMPO: i32 = 20;
/// What a captured stone is worth, by the fifths of the target already taken.
const STONE_WORTH: [i32; 5] = [55, 65, 90, 140, 220];
/// The hundredths of its worth that the mover's best capture counts for before it is made.
const OWN_CAPTURE_SHARE: i32 = 70;
/// The same for the opponent's best capture, which the mover may yet prevent.
const ENEMY_CAPTURE_SHARE: i32 = 20;
/// The same for further captures of either player.
const SPARE_CAPTURE_SHARE: i32 = 45;
/// The same for each end from which an open pair can be attacked.
const AIM_SHARE: i32 = 14;

/// The priority of a move, in hundredths of the worth of the stones that it captures.
const CAPTURE_PRIORITY: i32 = 400;
/// The same for the stones that it saves.
const RESCUE_PRIORITY: i32 = 200;
/// The same for the stones that it attacks.
const AIM_PRIORITY: i32 = 90;
/// The same, taken off, for a pair that it offers to the opponent.
const EXPOSURE_PRIORITY: i32 = 100;

const FORMULA: Formula = Formula {
    // Dead, one, three twos, three threes, two fours, five and foul.
    alone: [0, 0, 1, 2, 3, 7, 16, 20, 24, 50, 100, 0],
    crossed: [0, 0, 1, 4, 5, 6, 12, 13, 16, 16, 0, 0],
    shares: [
        Weights { value: [0, 0], priority: [0, 0] }, // none
        Weights { value: [115, 100], priority: [900, 600] }, // quiet
        Weights { value: [140, 100], priority: [900, 600] }, // three
        Weights { value: [250, 100], priority: [1200, 700] }, // double three
        Weights { value: [110, 100], priority: [400, 400] }, // four
        Weights { value: [140, 100], priority: [600, 500] }, // four plus
        Weights { value: [200, 100], priority: [1400, 800] }, // four-three
        Weights { value: [250, 100], priority: [3000, 1000] }, // double four
        Weights { value: [100, 100], priority: [5000, 1000] }, // five
        Weights { value: [0, 0], priority: [0, 0] }, // suspect
    ],
};

/// The grades for both players.
pub fn grades() -> &'static Grades {
    static TABLE: OnceLock<Grades> = OnceLock::new();
    TABLE.get_or_init(|| Grades::new(false, |shapes, threat| FORMULA.weigh(shapes, threat)))
}

/// What the next stone that `player` captures is worth.
fn stone_worth(board: &Board, player: Player) -> i32 {
    let fifths = board.captured[player.index()] / board.variant.longest_capture() as u32;
    STONE_WORTH[(fifths as usize).min(STONE_WORTH.len() - 1)]
}

/// The worth of the stones that `player` has captured and may soon capture.
fn capture_value(board: &Board, player: Player, best_share: i32) -> i32 {
    let fifth = board.variant.longest_capture();
    let captured = board.captured[player.index()] as i32;
    let in_hand =
        (0..).zip(STONE_WORTH).map(|(at, it)| it * (captured - at * fifth).clamp(0, fifth));
    let takes = board.pairs.takes(player);
    let best = takes.most() as i32;
    let hundredths = best * best_share
        + (takes.total() - best) * SPARE_CAPTURE_SHARE
        + board.pairs.aims(player).total() * AIM_SHARE;
    in_hand.sum::<i32>() + stone_worth(board, player) * hundredths / 100
}

/// The worth of the position to the mover.
pub fn estimate(board: &Board) -> i32 {
    board.field.value(board.mover) + TEMPO + capture_value(board, board.mover, OWN_CAPTURE_SHARE)
        - capture_value(board, board.mover.other(), ENEMY_CAPTURE_SHARE)
}

/// How soon a move should be tried.
#[inline]
pub fn priority(board: &Board, point: Point) -> i32 {
    let (mover, enemy, pairs) = (board.mover, board.mover.other(), &board.pairs);
    let gains = pairs.takes(mover).at(point) as i32 * CAPTURE_PRIORITY
        + pairs.aims(mover).at(point) as i32 * AIM_PRIORITY;
    let savings = pairs.takes(enemy).at(point) as i32 * RESCUE_PRIORITY
        - 2 * i32::from(board.exposes(point, mover)) * EXPOSURE_PRIORITY;
    board.field.priority(point, mover)
        + (gains * stone_worth(board, mover) + savings * stone_worth(board, enemy)) / 100
}
