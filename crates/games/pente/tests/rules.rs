//! Captures, the two ways to win, and the opening rules.

use plyforge_game::text::{Notation, read_position};
use plyforge_game::{Game, GameResult, Player};
use plyforge_pente::Pente;
use plyforge_testkit::position;

#[test]
fn each_opening_rule_leaves_its_number_of_moves() {
    for (opening, counts) in [
        ("tournament", [1, 360, 336, 358, 357]),
        ("g", [1, 360, 328, 358, 357]),
        ("centre", [1, 360, 359, 358, 357]),
        ("free", [361, 360, 359, 358, 357]),
    ] {
        let lines = ["start", "K10", "K10 L11", "K10 L11 A1", "K10 L11 A1 A2"];
        let games = lines.map(|line| position::<Pente>(&format!("opening={opening}"), line));
        assert_eq!(games.each_ref().map(|game| game.moves().len()), counts, "{opening}");
        assert_eq!(games.map(|game| game.count_moves(&mut Vec::new())), counts, "{opening}");
    }
    let game: Pente = position("opening=g", "K10 L11");
    let allowed = ["M12", "N10", "K14", "E10", "N11"].map(|point| game.read_move(point).is_ok());
    assert_eq!(allowed, [false, false, false, true, true]);
}

/// Player 2's stones, and the counts of captures, after player 1 plays K10.
fn after_k10(variant: &str, stones: &str) -> String {
    let game: Pente =
        position(&format!("variant={variant}"), &format!("{stones} turn=1 moves K10"));
    game.setup().split_once(" p2=").unwrap().1.replace(" turn=2", "")
}

#[test]
fn a_stone_captures_the_rows_that_it_encloses_in_all_eight_directions() {
    let stones = "p1=G7,G10,G13,K7,K13,N7,N10,N13 \
                  p2=H8,J9,H10,J10,H12,J11,K8,K9,K11,K12,L9,M8,L10,M10,L11,M12";
    let game: Pente = position("", &format!("{stones} turn=1 moves K10"));
    assert_eq!(game.result(), Some(GameResult::Win(Player::First)));
    assert_eq!(after_k10("pente", stones), " captured=16,0");
}

#[test]
fn only_pairs_are_captured_and_under_keryo_threes() {
    for (stones, pente, keryo) in [
        ("p1=M10 p2=L10", "L10 captured=0,0", "L10 captured=0,0"),
        ("p1=N10 p2=L10,M10", " captured=2,0", " captured=2,0"),
        ("p1=O10 p2=L10,M10", "L10,M10 captured=0,0", "L10,M10 captured=0,0"),
        ("p1=O10 p2=L10,M10,N10", "L10,M10,N10 captured=0,0", " captured=3,0"),
        (
            "p1=P10 p2=L10,M10,N10,O10",
            "L10,M10,N10,O10 captured=0,0",
            "L10,M10,N10,O10 captured=0,0",
        ),
        ("p1=L10 p2=J10,M10", "J10,M10 captured=0,0", "J10,M10 captured=0,0"),
    ] {
        assert_eq!(["pente", "keryo"].map(|it| after_k10(it, stones)), [pente, keryo], "{stones}");
    }
}

#[test]
fn five_or_more_in_a_row_win_and_so_do_enough_captures() {
    for (keys, text, wins) in [
        ("", "p1= p2=A1,B1,C1 turn=2 moves D1", false),
        ("", "p1= p2=A1,B1,C1,E1 turn=2 moves D1", true),
        ("", "p1= p2=A1,B1,C1,E1,F1 turn=2 moves D1", true),
        ("", "p1=K10 p2=A1,B1,C1,D1,E1 turn=1", true),
        ("", "p1=B1,C1 p2=A1 turn=2 captured=8,6 moves D1", false),
        ("", "p1=B1,C1 p2=A1 turn=2 captured=0,8 moves D1", true),
        ("", "p1= p2= turn=1 captured=0,10", true),
        ("variant=keryo", "p1=B1,C1 p2=A1 turn=2 captured=0,12 moves D1", false),
        ("variant=keryo", "p1=B1,C1 p2=A1 turn=2 captured=0,13 moves D1", true),
    ] {
        let expected = wins.then_some(GameResult::Win(Player::Second));
        assert_eq!(position::<Pente>(keys, text).result(), expected, "{text}");
    }
    let both = "p1=A1,B1,C1,D1,E1 p2= turn=1 captured=0,10";
    assert!(read_position(&position::<Pente>("", "start"), both).is_err());
}

#[test]
fn a_full_board_is_drawn() {
    let mut stones = [Vec::new(), Vec::new()];
    for (x, column) in "ABCDEFGHJKLMNOPQRST".chars().enumerate() {
        // Columns change hands every third stone, and no other line holds more than two in a row.
        (0..19).for_each(|y| stones[(x + y / 3) % 2].push(format!("{column}{}", y + 1)));
    }
    let [first, second] = stones.map(|it| it.join(","));
    let result = |text: String| position::<Pente>("", &text).result();
    assert_eq!(result(format!("p1={first} p2={second} turn=2")), Some(GameResult::Draw));
    let first = first.replace("K10,", "");
    assert_eq!(result(format!("p1={first} p2={second} turn=1")), None);
    assert_eq!(result(format!("p1={first} p2={second} turn=1 moves K10")), Some(GameResult::Draw));
}

#[test]
fn the_key_tells_apart_the_mover_and_all_counts_of_captures() {
    let mut keys = std::collections::HashSet::new();
    for (turn, first, second) in
        (0..2 * 13 * 13).map(|it| (1 + it % 2, 2 + it / 2 % 13, 2 + it / 26))
    {
        let setup = format!("p1=K10 p2=L11 turn={turn} captured={first},{second}");
        assert!(keys.insert(position::<Pente>("variant=keryo", &setup).key()), "{setup}");
    }
}

#[test]
fn the_opening_rule_leaves_the_key_once_it_has_passed() {
    let key = |text| position::<Pente>("", text).key();
    assert_ne!(key("K10 L11"), key("p1=K10 p2=L11 turn=1"));
    assert_eq!(key("K10 L11 A1"), key("p1=A1,K10 p2=L11 turn=2"));
}
