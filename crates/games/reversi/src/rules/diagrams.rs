//! The diagrams of the rules page.

use plyforge_game::view::{Diagram, Effect};

const TWO_LINES: &str = "-------------------X-------OO-----XOO--------------------------- X";

pub(super) fn diagrams([first, second]: [&str; 2]) -> Vec<Diagram> {
    vec![
        Diagram::new(
            0,
            ["", TWO_LINES, "f5"],
            Effect::Flips(3),
            format!(
                "{first} encloses two lines at once, across and diagonally, and flips 3 discs."
            ),
        ),
        Diagram::new(
            0,
            ["", "start", "c3"],
            Effect::Refused("flips nothing"),
            format!("{first} may not play here: with no disc beyond {second}'s, it flips nothing."),
        ),
        Diagram::new(
            1,
            ["", "d3c3b3b2f5a3a1c1", "pass"],
            Effect::Passes,
            format!("{first} can enclose no disc of {second}'s, and must pass."),
        ),
    ]
}
