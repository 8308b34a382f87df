//! What an empty point is worth, and how soon it is tried, by the shapes that meet on it.

use std::sync::OnceLock;

use plyforge_lines::grade::{Formula, Grades, Weights};
use plyforge_lines::shape::LineRule;

/// What the move is worth, beyond the mover's greater share of each point.
pub const TEMPO: i32 = 10;

const FORMULA: Formula = Formula {
    // Dead, one, three twos, three threes, two fours, five and foul.
    alone: [0, 0, 1, 2, 3, 7, 16, 22, 20, 50, 100, 0],
    crossed: [0, 0, 1, 4, 5, 6, 13, 15, 17, 17, 0, 0],
    shares: [
        Weights { value: [0, 0], priority: [0, 0] }, // none
        Weights { value: [115, 100], priority: [900, 600] }, // quiet
        Weights { value: [140, 100], priority: [900, 600] }, // three
        Weights { value: [300, 100], priority: [1200, 700] }, // double three
        Weights { value: [110, 100], priority: [300, 400] }, // four
        Weights { value: [140, 100], priority: [600, 500] }, // four plus
        Weights { value: [200, 100], priority: [1400, 800] }, // four-three
        Weights { value: [200, 100], priority: [3000, 1000] }, // double four
        Weights { value: [100, 100], priority: [5000, 3000] }, // five
        Weights { value: [-20, -40], priority: [500, 0] }, // suspect
    ],
};

/// The grades for a player who wins by `rule`.
pub fn grades(rule: LineRule) -> &'static Grades {
    static TABLES: [OnceLock<Grades>; 2] = [const { OnceLock::new() }; 2];
    let has_fouls = rule == LineRule::RenjuBlack;
    TABLES[usize::from(has_fouls)]
        .get_or_init(|| Grades::new(has_fouls, |shapes, threat| FORMULA.weigh(shapes, threat)))
}
