//! Puzzles: which mistakes become one, when they come back, and two boards at one folder.

use std::fs;

use plyforge::record::Record;
use plyforge::review::Review;
use plyforge::{Engine, EngineOptions, Game, Limits, Player, Stop};
use plyforge_session::puzzle::PuzzleSet;
use plyforge_session::study::people;
use plyforge_session::{GameFolder, GameId, GameStore, SavedGame, Seat, Timestamp};
use tempfile::{TempDir, tempdir};

const HOUR: i64 = 3600;
const GAME: &str = "connect4:width=5,height=4";
/// Each side throws the game away.
const MOVES: &str = "3 3 2 3 4 1 5";

fn at(seconds: i64) -> Timestamp {
    Timestamp::from_second(1_800_000_000 + seconds).unwrap()
}

fn reviewed(game: &str, moves: &str) -> (Record, Review) {
    let position = game.parse::<Game>().unwrap().position(moves).unwrap();
    let record = SavedGame::new(&position, [Seat::FULL_STRENGTH, Seat::Human], at(0)).to_record();
    let mut options = EngineOptions::default();
    (options.threads, options.hash_mb) = (1, Some(1));
    let limits = Limits::default().with_nodes(100_000);
    let review = Engine::new(options).unwrap().review(&record, limits, &Stop::new(), |_| {});
    (record, review)
}

/// A folder with the person's puzzles of the usual game, and the first one's name.
fn folder() -> (TempDir, GameFolder, GameId) {
    let home = tempdir().unwrap();
    let (folder, (record, review)) =
        (GameFolder::new(home.path().join("puzzles")), reviewed(GAME, MOVES));
    PuzzleSet(&folder).add(&record, &review, &people(&record).unwrap(), at(0)).unwrap();
    let id = PuzzleSet(&folder).queue(at(0)).unwrap().due.remove(0).0;
    (home, folder, id)
}

#[test]
fn only_the_person_s_mistakes_are_added_and_each_position_once() {
    let (_home, folder, _) = folder();
    let (set, (record, review)) = (PuzzleSet(&folder), reviewed(GAME, MOVES));
    let marked =
        |player| review.moves.iter().filter(|it| it.mark.is_some() && it.player == player).count();
    let due = set.queue(at(0)).unwrap().due;
    assert!(marked(Player::First) > 0 && !due.is_empty() && due.len() == marked(Player::Second));
    for (_, puzzle) in &due {
        assert_eq!(puzzle.position().unwrap().to_move(), Some(Player::Second));
        let accepts = |mv: &str| puzzle.attempt(mv).by_review().unwrap().unwrap().accepted;
        assert!(accepts(&puzzle.best_line[0]) && !accepts(&puzzle.played));
    }
    for (record, review) in [(record, review.clone()), reviewed(GAME, "3 3 4 3 2 5 1")] {
        let note = set.add(&record, &review, &people(&record).unwrap(), at(1)).unwrap();
        assert!(note.starts_with("Already"), "{note}");
    }
    assert_eq!(set.queue(at(1)).unwrap().total, due.len());
}

#[test]
fn the_same_discs_under_other_rules_are_another_puzzle() {
    let home = tempdir().unwrap();
    let folder = GameFolder::new(home.path().join("puzzles"));
    for game in ["connect4:width=4,height=4", "connect4:width=4,height=5"] {
        let (record, review) = reviewed(game, "1 2 1 2 1 2 3");
        let note = PuzzleSet(&folder).add(&record, &review, &[Player::First], at(0)).unwrap();
        assert!(note.starts_with("Added"), "{note}");
    }
}

#[test]
fn a_puzzle_comes_back_later_each_time_and_soon_after_a_wrong_answer() {
    let (_home, folder, id) = folder();
    let set = PuzzleSet(&folder);
    let is_due = |now| set.queue(at(now)).unwrap().due.iter().any(|it| it.0 == id);
    let mut now = 0;
    for days in [1, 3, 7, 16, 35, 80, 180, 180] {
        let note = set.grade(&id, true, at(now)).unwrap();
        assert!(note.starts_with(&format!("It comes back in {days} day")), "{note}");
        now += days * 24 * HOUR;
        assert!(!is_due(now - 5 * HOUR) && is_due(now - HOUR));
    }
    assert_eq!(set.grade(&id, false, at(now)).unwrap(), "It comes back in 10 minutes.");
    assert_eq!(set.grade(&id, true, at(now + 60)).unwrap(), "It comes back in 9 minutes.");
    assert_eq!(set.grade(&id, true, at(now + 600)).unwrap(), "It comes back in 1 day.");
}

#[test]
fn boards_that_answer_at_once_count_as_one() {
    let (_home, folder, id) = folder();
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| {
                let note = PuzzleSet(&folder.clone()).grade(&id, true, at(0)).unwrap();
                assert_eq!(note, "It comes back in 1 day.");
            });
        }
    });
    PuzzleSet(&folder).remove(&id).unwrap();
    PuzzleSet(&folder).grade(&id, true, at(99 * HOUR)).unwrap();
    assert!(folder.read(&id).is_err(), "an answer does not bring a removed puzzle back");
}

#[test]
fn what_cannot_be_read_is_named_and_kept_and_so_are_unknown_fields() {
    let (_home, folder, id) = folder();
    let (set, path) = (PuzzleSet(&folder), folder.location(&id));
    let (sound, total) = (fs::read_to_string(&path).unwrap(), set.queue(at(0)).unwrap().total);
    for (text, fault) in [
        (sound.replace("\"puzzle_format\":1", "\"puzzle_format\":2"), "later version"),
        (sound[..40].to_owned(), "not JSON"),
        (sound.replace("\"best_line\":[", "\"best_line\":[\"9\","), "(9)"),
    ] {
        fs::write(&path, &text).unwrap();
        let queue = set.queue(at(0)).unwrap();
        assert!(queue.total == total - 1 && queue.faults[0].contains(fault), "{queue:?}");
        assert!(set.grade(&id, true, at(0)).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    fs::write(&path, format!("\u{feff}{{\"mine\":[7],\r\n{}", &sound[1..])).unwrap();
    set.grade(&id, true, at(0)).unwrap();
    assert!(fs::read_to_string(&path).unwrap().contains("\"mine\":[7]"));
}
