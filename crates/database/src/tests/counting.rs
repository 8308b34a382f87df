//! The index against a replay of every game.

use plyforge::record::Node;
use plyforge::{Canonical, Outcome};
use plyforge_explorer::{MemoryGames, ResultTally, SAMPLES};

use super::*;

type Wanted = fn(&Record) -> bool;

fn has_a(record: &Record, seat: usize) -> bool {
    PLAYERS[..2].contains(&record.players[seat].as_deref().unwrap())
}

fn filters() -> [(Filter, Wanted); 6] {
    let filter = |[player, colour, event, years, result]: [&str; 5]| {
        let [player, colour, event, years, result] =
            [player, colour, event, years, result].map(str::to_owned);
        Filter { player, colour, event, years, result }
    };
    [
        (Filter::default(), |_| true),
        (filter(["", "", "", "2000-", "draw"]), |it| {
            it.date.as_deref() == Some("2001-02-03") && it.result() == Some(GameResult::Draw)
        }),
        (filter(["engine a", "2", "", "", ""]), |it| has_a(it, 1)),
        (
            filter(["engine a", "", "", "", "loss"]),
            |it| matches!(it.result(), Some(GameResult::Win(winner)) if has_a(it, winner.other().index())),
        ),
        (filter(["B gin", "", "", "-1999", ""]), |it| {
            it.players.contains(&Some("Engine AB".to_owned())) && it.date.as_deref() == Some("1999")
        }),
        (filter(["", "", "CUP 1", "", ""]), |it| it.tags["event"] == "Cup 1"),
    ]
}

/// Each position of a main line, with the next move in canonical form.
fn visits(record: &Record) -> Vec<(u64, Option<String>)> {
    let (mut position, mut visits) = (record.position(Node::START), Vec::new());
    for mv in record.moves() {
        let canonical = position.canonical();
        visits.push((canonical.key(), canonical.canonical_move(mv).ok()));
        position.play(mv).unwrap();
    }
    visits.push((position.canonical().key(), None));
    visits
}

fn tally<'a>(records: impl Iterator<Item = &'a Record>, side: Player) -> ResultTally {
    let outcomes: Vec<_> = records.map(|it| it.result().map(|it| it.outcome_for(side))).collect();
    let count = |wanted| outcomes.iter().filter(|&&it| it == Some(wanted)).count() as u32;
    let [wins, draws, losses] = [Outcome::Win, Outcome::Draw, Outcome::Loss].map(count);
    ResultTally { games: outcomes.len() as u32, wins, draws, losses }
}

fn check(found: &Exploration, canonical: &Canonical, games: &[(&Record, Option<String>)]) {
    let side = canonical.position().viewpoint();
    assert_eq!(found.tally, tally(games.iter().map(|it| it.0), side), "{}", found.position);
    assert_eq!(found.samples.len(), games.len().min(SAMPLES));
    let going_on = games.iter().filter(|it| it.1.is_some()).count() as u32;
    assert_eq!(found.moves.iter().map(|it| it.tally.games).sum::<u32>(), going_on);
    for listed in &found.moves {
        let alike = listed.equivalents.iter().chain([&listed.r#move]);
        let alike: Vec<_> = alike.map(|it| canonical.canonical_move(it).ok()).collect();
        let played = games.iter().filter(|it| alike.contains(&it.1));
        assert_eq!(listed.tally, tally(played.map(|it| it.0), side), "{}", found.position);
    }
}

#[test]
fn every_count_is_that_of_a_replay_in_the_file_and_in_memory() {
    let (database, mut rng) = (Database::empty().unwrap(), Rng::with_seed(1));
    let sizes = [
        ("reversi", 2600, 9),
        ("connect4", 200, 20),
        ("kalah:pits=3,stones=2", 200, 30),
        ("gomoku:size=7", 200, 12),
        ("gomoku:size=infinite", 200, 8),
        ("pente", 100, 10),
    ];
    let all = sizes.map(|(game, count, plies)| random_games(game, count, plies, &mut rng));
    all.iter().for_each(|records| _ = import(&database, &records[0].game().to_string(), records));
    assert!(rows(&database, "segments") > 1 && rows(&database, "counts") > 1);
    let snapshot = database.snapshot().unwrap();
    let memory: MemoryGames = all.iter().flatten().cloned().collect();
    let [stored, held] = [Explorer::new(vec![&snapshot]), Explorer::new(vec![&memory])];
    for records in &all {
        let lines: Vec<_> = records.iter().map(visits).collect();
        for trial in 0..25 {
            let mut position = rng.choice(records).map(|it| it.position(it.end())).unwrap();
            // The empty infinite board has a test of its own.
            let plies = trial / 3 + usize::from(position.legal_moves().is_none());
            while position.ply() > plies {
                position.undo();
            }
            let canonical = position.canonical();
            for (filter, is_wanted) in filters() {
                let wanted = records.iter().zip(&lines).filter(|it| is_wanted(it.0));
                let games = wanted.filter_map(|(record, line)| {
                    Some((record, line.iter().find(|it| it.0 == canonical.key())?.1.clone()))
                });
                let (games, found): (Vec<_>, _) =
                    (games.collect(), stored.explore(&position, &filter).unwrap());
                check(&found, &canonical, &games);
                assert_eq!(found, held.explore(&position, &filter).unwrap());
                assert_eq!(stored.games_through(&position, &filter).unwrap().len(), games.len());
            }
        }
        for (filter, is_wanted) in filters() {
            let games = stored.games(Some(records[0].game()), &filter).unwrap();
            assert_eq!(games.len(), records.iter().filter(|it| is_wanted(it)).count());
        }
    }
}

fn moves(found: &Exploration) -> Vec<(&str, u32)> {
    found.moves.iter().map(|it| (&*it.r#move, it.tally.games)).collect()
}

fn of_lines(game: &str, lines: &[&str]) -> Database {
    let database = Database::empty().unwrap();
    let records: Vec<_> = lines.iter().map(|it| record(game, it, ["A", "B"], None)).collect();
    import(&database, "lines", &records);
    database
}

#[test]
fn moves_are_turned_as_the_question_is_and_named_as_they_are_played() {
    let database = of_lines("reversi", &["f5d6c3", "f5d6c5", "f5f6", "d3c5"]);
    assert_eq!(moves(&explore(&database, "reversi", "start")), [("f5", 4)]);
    assert_eq!(moves(&explore(&database, "reversi", "c4")), [("e3", 3), ("c3", 1)]);
}

#[test]
fn transpositions_and_translations_count_together() {
    let game = "gomoku:size=infinite";
    let database = of_lines(game, &["0:0 1:0 0:3 5:5", "100:53 101:50 100:50 105:55"]);
    assert_eq!(moves(&explore(&database, game, "start")), [("0:0", 2)]);
    let found = explore(&database, game, "-7:-7 -7:-6 -4:-7");
    assert_eq!((moves(&found), found.samples[0].ply), (vec![("-2:-2", 2)], Some(3)));
    let other = explore(&database, "gomoku", "start");
    assert_eq!((other.tally.games, other.other_rules), (0, vec![game.to_owned()]));
}

#[test]
fn a_game_that_two_sources_have_counts_once() {
    let database = of_lines("connect4", &["44", "45"]);
    let own: MemoryGames =
        ["45", "46"].iter().map(|it| record("connect4", it, ["A", "B"], None)).collect();
    let snapshot = database.snapshot().unwrap();
    let (both, all) = (Explorer::new(vec![&snapshot, &own]), Filter::default());
    let found = both.explore(&position("connect4", "4"), &all).unwrap();
    assert_eq!(moves(&found), [("4", 1), ("5", 1), ("6", 1)]);
    assert_eq!(both.games(None, &all).unwrap().len(), 3);
}
