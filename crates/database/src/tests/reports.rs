//! A player's report, and a drill against a player.

use plyforge::record::Node;
use plyforge_explorer::{Drill, DrillState, LineTally, MemoryGames};

use super::*;

fn games() -> MemoryGames {
    let [red, yellow] = Player::BOTH.map(Some);
    [
        ("4 4 4 4 3", ["Engine A", "Engine B"], red),
        ("4 4 4 4 5 1", ["Engine A", "Engine C"], yellow),
        ("4 3 1", ["Engine A", "Engine B"], red),
        ("4 4 2", ["Engine B", "Engine A"], yellow),
        ("4 4 4 4 4", ["Engine B", "Engine C"], None),
    ]
    .into_iter()
    .map(|(moves, players, winner)| record("connect4", moves, players, winner))
    .collect()
}

fn of_player(name: &str) -> Filter {
    Filter { player: name.to_owned(), ..Filter::default() }
}

#[test]
fn a_report_has_results_by_colour_and_opening_and_the_moves_that_leave_the_book() {
    let games = games();
    let report = |name| Explorer::new(vec![&games]).report(None, &of_player(name), &|_| Ok(None));
    let found = report("a ENGINE").unwrap();
    assert_eq!((&*found.player, found.tally.games, found.tally.wins), ("Engine A", 4, 3));
    let [red, yellow] = &found.variants[0].colours;
    let lines = |lines: &[LineTally]| -> Vec<_> {
        lines
            .iter()
            .map(|it| format!("{}: {}/{}", it.position, it.tally.wins, it.tally.games))
            .collect()
    };
    assert_eq!(lines(&red.openings), ["4 4 4 4: 1/2", "4 3 1: 1/1"]);
    assert_eq!(lines(&red.departures), ["4 4 4 4 3: 1/2"]);
    assert_eq!((red.left_book, red.left_book_at, yellow.left_book), (2, Some(5), 0));
    assert!(report("engine").unwrap_err().to_string().contains("3 players: Engine A; Engine B"));
    assert!(report("nobody").is_err());
}

#[test]
fn a_drill_takes_the_repertoire_s_moves_and_replies_as_the_opponent_does() {
    let mut repertoire = Record::new(&position("connect4", "4 4 4 4 3"));
    let games = games();
    let step = |repertoire: &Record, opponent, moves, tried, seed| {
        let drill = Drill::new(repertoire, Player::First, of_player(opponent));
        let (explorer, rng) = (Explorer::new(vec![&games]), &mut Rng::with_seed(seed));
        let step = drill.step(&explorer, &position("connect4", moves), tried, rng).unwrap();
        (step.state, step.moves.join(" "), step.expected.join(" "))
    };
    let replies = |repertoire: &Record, opponent| {
        let mut all: Vec<_> =
            (0..20).map(|seed| step(repertoire, opponent, "", Some("4"), seed)).collect();
        all.sort_by(|one, other| one.1.cmp(&other.1));
        all.dedup();
        all
    };
    let asks = (DrillState::Asking, "4 4".to_owned(), "4".to_owned());
    assert_eq!(replies(&repertoire, "engine c"), std::slice::from_ref(&asks));
    let gap = (DrillState::Unprepared, "4 3".to_owned(), String::new());
    assert_eq!(replies(&repertoire, "engine b"), [gap, asks]);
    assert_eq!(
        step(&repertoire, "", "", Some("1"), 0),
        (DrillState::Wrong, String::new(), "4".to_owned())
    );
    assert_eq!(step(&repertoire, "", "4444", Some("5"), 0).0, DrillState::Complete);
    assert_eq!(step(&repertoire, "engine a", "44", Some("4"), 0).0, DrillState::Unplayed);

    ["4", "5", "6"].iter().fold(Node::START, |node, mv| repertoire.play(node, mv).unwrap());
    assert_eq!(
        replies(&repertoire, "engine b")[0],
        (DrillState::Asking, "4 3".to_owned(), "2".to_owned())
    );
}
