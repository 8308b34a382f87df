//! The names that players have given to openings.

use std::collections::HashMap;
use std::sync::LazyLock;

use plyforge_game::Game;
use plyforge_game::symmetry::canonical;
use plyforge_game::text::{Notation, Options};

use crate::rules::Reversi;

const OPENINGS: &[(&str, &str)] = &[
    ("f5 d6", "Perpendicular"),
    ("f5 d6 c3 d3 c4", "Tiger"),
    ("f5 d6 c3 d3 c4 b3", "Aubrey"),
    ("f5 d6 c3 d3 c4 f4 c5 b3 c2", "Rose-Bill"),
    ("f5 d6 c3 d3 c4 f4 c5 b3 c2 e6", "Tamenori"),
    ("f5 d6 c3 d3 c4 f4 c5 b4 b5 c6 f3 e6 e3", "Ishii"),
    ("f5 d6 c3 d3 c4 f4 e3", "Brightwell"),
    ("f5 d6 c3 d3 c4 f4 e6", "Leader's Tiger"),
    ("f5 d6 c3 d3 c4 f4 f6", "Stephenson"),
    ("f5 d6 c3 d3 c4 f4 f6 b4", "Kung"),
    ("f5 d6 c3 d3 c4 f4 f6 f3", "Comp'Oth"),
    ("f5 d6 c3 d3 c4 f4 f6 g5", "No-Kung"),
    ("f5 d6 c3 g5", "Ganglion"),
    ("f5 d6 c4 d3 c5", "Cat"),
    ("f5 d6 c4 d3 c5 f4 e3 f3 c2 b4 b3", "Berner"),
    ("f5 d6 c4 d3 c5 f4 e3 f3 c2 c6", "Sakaguchi"),
    ("f5 d6 c4 d3 e6", "Italian"),
    ("f5 d6 c4 g5", "No-Cat"),
    ("f5 d6 c4 g5 c6", "Swallow"),
    ("f5 d6 c5 f4 d3", "Horse"),
    ("f5 d6 c5 f4 e3", "Rabbit"),
    ("f5 d6 c5 f4 e3 c6 d3 f3", "Ralle"),
    ("f5 d6 c5 f4 e3 c6 d3 f6 e6 d7", "Rose"),
    ("f5 d6 c5 f4 e3 c6 d3 f6 e6 d7 e7", "Greenberg"),
    ("f5 d6 c5 f4 e3 c6 d3 f6 e6 d7 g4", "Flat"),
    ("f5 d6 c5 f4 e3 c6 d7", "Bhagat"),
    ("f5 d6 c5 f4 e3 c6 e6", "Inoue"),
    ("f5 d6 c5 f4 e3 c6 e6 f6", "Iago"),
    ("f5 d6 c5 f4 e3 c6 f3", "Shaman"),
    ("f5 d6 c5 f4 e3 d3", "Mimura"),
    ("f5 f4", "Parallel"),
    ("f5 f6", "Diagonal"),
    ("f5 f6 c4 f4", "Semi-Wing"),
    ("f5 f6 d3 f4", "Wing"),
    ("f5 f6 e6 f4 c3", "Buffalo"),
    ("f5 f6 e6 f4 e3", "Cow"),
    ("f5 f6 e6 f4 e3 c5 c4", "Rose-v-Toth"),
    ("f5 f6 e6 f4 e3 c5 c4 d3 c3", "Landau"),
    ("f5 f6 e6 f4 e3 c5 c4 d3 f3 e2", "Maruoka"),
    ("f5 f6 e6 f4 e3 c5 c4 e7", "Tanida"),
    ("f5 f6 e6 f4 e3 c5 c4 e7 b5 e2", "Sailboat"),
    ("f5 f6 e6 f4 e3 c5 c4 e7 g4", "Aircraft"),
    ("f5 f6 e6 f4 e3 c5 g5", "Bat"),
    ("f5 f6 e6 f4 e3 d6", "Chimney"),
    ("f5 f6 e6 f4 g3 d6", "Lollipop"),
    ("f5 f6 e6 f4 g3 f3 g4", "Hamilton"),
    ("f5 f6 e6 f4 g4", "Raccoon Dog"),
    ("f5 f6 e6 f4 g5", "Heath"),
    ("f5 f6 e6 f4 g5 d6", "Heath-Chimney"),
    ("f5 f6 e6 f4 g5 e7 d7", "Iwasaki"),
    ("f5 f6 e6 f4 g5 e7 e3", "Heath-Bat"),
    ("f5 f6 e6 f4 g6", "Snake"),
    ("f5 f6 e6 f4 g7", "X-square"),
];

fn after(moves: &str) -> Reversi {
    let (start, _) = Options::apply::<Reversi>("").expect("no keys are valid");
    moves.split(' ').fold(start, |it, mv| it.after(it.read_move(mv).expect("the moves are legal")))
}

/// The name of this very position, in any orientation.
pub fn name(position: &Reversi) -> Option<&'static str> {
    static BY_KEY: LazyLock<HashMap<u64, &str>> = LazyLock::new(|| {
        OPENINGS.iter().map(|&(moves, name)| (canonical(&after(moves)).0.key(), name)).collect()
    });
    BY_KEY.get(&canonical(position).0.key()).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_opening_is_legal_and_has_one_name_in_any_orientation() {
        OPENINGS.iter().for_each(|&(moves, known)| assert_eq!(name(&after(moves)), Some(known)));
        assert_eq!(name(&after("c4 e3 f6 e6 f5")), Some("Tiger"));
        assert_eq!(name(&after("f5")), None);
    }
}
