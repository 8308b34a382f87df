use plyforge::Position;

use crate::{Shown, after, explore, passed, says};

/// Each corner, with its X-square and its C-squares.
const CORNERS: [[&str; 4]; 4] = [
    ["a1", "b2", "a2", "b1"],
    ["h1", "g2", "h2", "g1"],
    ["a8", "b7", "a7", "b8"],
    ["h8", "g7", "h7", "g8"],
];

fn squares(position: &Position) -> Vec<String> {
    position.legal_moves().unwrap().into_iter().filter(|it| it != "pass").collect()
}

fn is_corner(square: &str) -> bool {
    CORNERS.iter().any(|it| it[0] == square)
}

fn check(shown: &Shown<'_>, kind: &str, text: &str) -> bool {
    let (start, end, plies) = (&shown.positions[0], shown.end(), shown.moves.len());
    let names = |corner: &str| is_corner(corner) && says(text, &format!("corner {corner}"));
    let is_empty = |square| end.grid().is_some_and(|it| it.at(it.cell(square).unwrap()).is_none());
    let is_beside = |range: std::ops::Range<usize>| {
        let mut open = CORNERS.iter().filter(|it| names(it[0]) && is_empty(it[0]));
        open.any(|it| it[range.clone()].contains(&shown.last()))
    };
    let stuck = if end.viewpoint() == start.viewpoint() { "the player" } else { "the opponent" };
    let is_stuck = end.forced_pass().is_some() && says(text, stuck);
    match (kind, plies) {
        ("corner" | "allows_corner", _) => shown.ends_with(kind == "corner") && names(shown.last()),
        ("x_square", 1) => is_beside(1..2),
        ("c_square", 1) => is_beside(2..4),
        ("pass", 1) | ("allows_pass", 2) => is_stuck,
        ("denies_corner", 1) => {
            let open = squares(&passed(start, ['X', 'O']));
            open.iter().any(|it| names(it) && it != shown.last())
                && !squares(end).iter().any(|it| is_corner(it))
        }
        ("mobility", 1) => {
            let left = squares(end).len();
            let mut others = squares(start).into_iter().filter(|it| it != shown.last());
            says(text, &left.to_string())
                && others.all(|it| squares(&after(start, &it)).len() > left)
        }
        _ => false,
    }
}

/// Whether the text gives the number of moves after each line, and the best has the better of it.
pub fn is_contrast(start: &Position, played: &[String], best: &[String], text: &str) -> bool {
    let count = |line: &[String]| {
        squares(&line[..played.len()].iter().fold(start.clone(), |it, mv| after(&it, mv))).len()
    };
    let numbers: Vec<usize> = text.split(' ').filter_map(|it| it.parse().ok()).collect();
    numbers == [count(played), count(best)] && (numbers[0] > numbers[1]) == (played.len() == 1)
}

#[test]
fn reasons_hold() {
    assert_eq!(
        explore(check, &["reversi"], 60),
        "allows_corner allows_pass allows_win c_square corner denies_corner mobility pass win \
         worse_mobility worse_opponent_mobility x_square"
    );
}
