use plyforge::Position;
use plyforge::view::Change;

use crate::{Shown, after, explore, passed, says};

/// What the move that led to a position captured, and whether it earned another.
fn sown(position: &Position) -> (u32, bool) {
    let Some(Change::Sow { captured, again, .. }) = position.last_change() else { panic!() };
    (captured, again)
}

/// Each move, with what it would capture.
fn captures(position: &Position) -> Vec<(String, u32)> {
    let pits = position.legal_moves().unwrap().into_iter();
    pits.map(|pit| (pit.clone(), sown(&after(position, &pit)).0)).collect()
}

fn check(shown: &Shown<'_>, kind: &str, text: &str) -> bool {
    let (plies, (stones, _)) = (shown.moves.len(), sown(shown.end()));
    let turns = 1 + (1..plies).filter(|&it| shown.is_own(it) != shown.is_own(it - 1)).count();
    let extra_moves = shown.positions[1..].iter().rev().take_while(|it| sown(it).1).count();
    let pit = shown.last();
    let earns = match extra_moves {
        1 => says(text, "an extra move"),
        count => says(text, &format!("{count} extra moves")),
    };
    match kind {
        "capture" if plies == 1 => text == format!("captures {stones}"),
        "capture" => {
            matches!(turns, 1 | 3) && says(text, &format!("pit {pit} to capture {stones}"))
        }
        "allows_capture" => turns == 2 && says(text, &format!("lets pit {pit} capture {stones}")),
        "extra_move" => turns == 1 && earns,
        "allows_extra_move" => {
            turns == 2 && earns && (extra_moves > 1 || says(text, &format!("pit {pit}")))
        }
        "stops_capture" if plies == 1 && !shown.is_own(1) && shown.end().result().is_none() => {
            let left = captures(shown.end()).into_iter().map(|it| it.1).max().unwrap();
            captures(&passed(&shown.positions[0], ['1', '2'])).into_iter().any(|(pit, stones)| {
                says(text, &format!("pit {pit} from capturing {stones}")) && 2 * left <= stones
            })
        }
        _ => false,
    }
}

#[test]
fn reasons_hold() {
    let games = ["kalah", "kalah:pits=4,stones=3,capture=empty", "kalah:sowing=avalanche"];
    assert_eq!(
        explore(check, &games, 30),
        "allows_capture allows_extra_move allows_win capture extra_move loss stops_capture win"
    );
}
