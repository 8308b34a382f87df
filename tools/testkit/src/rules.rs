//! Rules, notation and view, checked along random games.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;

use fastrand::Rng;
use plyforge_game::observation::Observable;
use plyforge_game::text::{Notation, read_position};
use plyforge_game::view::Visible;

use crate::observation::check_observation;
use crate::rules_page::check_objections;
use crate::view::{check_animation, check_card, check_editor};
use crate::{position, random_game};

const MAX_PLIES: usize = 400;
/// How far a position and its setup are played on together, to find state that shows only later.
const PLIES_COMPARED: usize = 3;

/// Checks, along `games` random games under `keys`, that undo restores, text round-trips, keys
/// follow positions, the view and observations follow moves, and mangled text is refused without a panic.
pub fn check_rules<G: Notation + Visible + Observable>(keys: &str, games: u64) {
    let start: G = position(keys, "start");
    check_card::<G>();
    let mut setups_by_key = HashMap::new();
    for seed in 0..games {
        let mut rng = Rng::with_seed(seed);
        let moves = random_game(&start, MAX_PLIES, &mut rng);
        let mut position = start.clone();
        let mut trail = Vec::new();
        for (ply, &mv) in moves.iter().enumerate() {
            check_setup(&start, &position, &moves[ply..], &mut setups_by_key);
            check_move(&position, mv);
            check_editor(&start, &position);
            if ply < PLIES_COMPARED || ply % 8 == 0 {
                check_objections(&position);
                check_observation(&position);
            }
            trail.push((snapshot(&position), position.make(mv)));
            assert_eq!(position.moves().is_empty(), position.result().is_some());
        }
        check_setup(&start, &position, &[], &mut setups_by_key);
        check_observation(&position);
        let list: Vec<String> = moves.iter().map(|&mv| start.write_move(mv)).collect();
        for text in
            [list.join(" "), list.join(",").to_uppercase(), format!("[{}].", list.join(", "))]
        {
            let replay = read_position(&start, &text).unwrap_or_else(|e| panic!("{text}: {e}"));
            assert_eq!(snapshot(&replay.position), snapshot(&position), "{keys}: {text}");
        }
        check_mangled(&start, &list.join(" "), &mut rng);
        check_mangled(&start, &start.setup(), &mut rng);
        check_mangled(&start, &position.setup(), &mut rng);
        for (&mv, (before, undo)) in moves.iter().zip(trail).rev() {
            position.undo(mv, undo);
            assert_eq!(snapshot(&position), before, "{keys}: undoing {mv:?}");
        }
    }
}

fn sorted_moves<G: Notation>(position: &G) -> Vec<String> {
    let mut moves: Vec<_> =
        position.moves().into_iter().map(|mv| position.write_move(mv)).collect();
    moves.sort();
    moves
}

/// All that can be seen of a position.
fn snapshot<G: Notation + Visible>(position: &G) -> impl Debug + PartialEq + use<G> {
    let fouls: HashSet<G::Move> = position.forbidden().into_iter().collect();
    let moves: HashSet<G::Move> = position.moves().into_iter().collect();
    let state = (position.mover(), position.result(), position.score(), position.key());
    (position.setup(), state, fouls, moves)
}

fn check_move<G: Notation + Visible>(position: &G, mv: G::Move) {
    let at = position.setup();
    let moves = sorted_moves(position);
    assert!(moves.is_sorted_by(|one, other| one < other), "{at}: a move is listed twice");
    assert_eq!(position.count_moves(&mut Vec::new()), moves.len(), "{at}");
    assert_eq!(position.read_move(&position.write_move(mv)), Ok(mv), "{at}");
    assert!(position.forbidden().iter().all(|&foul| !moves.contains(&position.write_move(foul))));
    check_animation(position, mv);
}

/// The setup of `position` must be the same position, now and after the moves that come `next`.
fn check_setup<G: Notation + Visible>(
    start: &G,
    position: &G,
    next: &[G::Move],
    seen: &mut HashMap<u64, String>,
) {
    let setup = position.setup();
    assert!(G::is_setup(&setup), "{setup}");
    let read = read_position(start, &setup).unwrap_or_else(|error| panic!("{setup}: {error}"));
    let (mut read, mut played) = (read.position, position.clone());
    assert_eq!(snapshot(&read), snapshot(&played));
    for &mv in next.iter().take(PLIES_COMPARED) {
        read.make(mv);
        played.make(mv);
        assert_eq!(read.key(), played.key(), "{setup}, up to {mv:?}");
        assert_eq!(read.moves(), played.moves(), "{setup}, up to {mv:?}");
    }
    if position.result().is_none() {
        let earlier = seen.entry(position.key()).or_insert_with(|| setup.clone());
        assert_eq!(*earlier, setup, "two positions share a key");
    }
}

/// Whatever is read from damaged text must be a position that can be written and read again.
fn check_mangled<G: Notation + Visible>(start: &G, text: &str, rng: &mut Rng) {
    const JUNK: [&str; 14] = [
        "",
        " ",
        ",",
        "/",
        ":",
        "=",
        "-",
        "0",
        "9",
        "x",
        "é",
        "\0",
        "99999999999999999999",
        " moves ",
    ];
    for _ in 0..20 {
        let mut parts: Vec<&str> = text.split_inclusive(|_| true).collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..=parts.len());
            let end = (at + rng.usize(..3)).min(parts.len());
            parts.splice(at..end, [JUNK[rng.usize(..JUNK.len())]]);
        }
        let text = parts.concat();
        match read_position(start, &text) {
            Ok(replay) => check_setup(start, &replay.position, &[], &mut HashMap::new()),
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
}
