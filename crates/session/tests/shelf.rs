//! Saving, listing and loading, on a real folder.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use plyforge::record::Reader;
use plyforge::{Game, GameResult, Level, Player};
use plyforge_session::{Concession, GameClock, GameId, SavedGame, Seat, Shelf, ShelfError};

fn reversi() -> SavedGame {
    let position = "reversi".parse::<Game>().unwrap().position("f5 d6").unwrap();
    SavedGame::new(&position, [Seat::Human, Seat::Level(Level::new(3).unwrap())])
}

fn shelf() -> (tempfile::TempDir, Shelf) {
    let home = tempfile::tempdir().unwrap();
    let shelf = Shelf::new(home.path().join("games"));
    (home, shelf)
}

#[test]
fn a_game_comes_back_whole_and_its_file_is_a_plain_record() {
    let ((_home, shelf), mut game) = (shelf(), reversi());
    let [initial, increment, left] = [300_000, 500, 12_345].map(Duration::from_millis);
    game.clock = Some(GameClock { initial, increment, left: [left, Duration::ZERO] });
    game.seats[0] = Seat::Classic { depth: Some(4) };
    game.concede(Player::Second, Concession::Time);
    let id = shelf.fresh_id();
    shelf.save(&id, &game).unwrap();

    let mut loaded = shelf.load(&id).unwrap();
    assert_eq!((loaded.seats, loaded.clock), (game.seats, game.clock));
    assert_eq!(loaded.concession(), Some((Player::Second, Concession::Time)));
    let record = Reader::open(shelf.path(&id), None).unwrap().next().unwrap().unwrap().record;
    assert_eq!(record.moves(), ["f5", "d6"]);
    assert_eq!(record.result(), Some(GameResult::Win(Player::First)));
    assert_eq!(record.tags["time_control"], "300+0.5");
    loaded.reopen();
    assert_eq!((loaded.concession(), loaded.record.result()), (None, None));
}

#[test]
fn names_follow_the_seats_unless_somebody_chose_them() {
    let mut game = SavedGame::from_record(reversi().to_record()).unwrap();
    game.record.players[0] = Some("Visitor".to_owned());
    game.seats[1] = Seat::Classic { depth: None };
    assert_eq!(game.to_record().players.map(Option::unwrap), ["Visitor", "Plyforge classic"]);
}

#[test]
fn the_list_is_newest_first_and_says_what_is_wrong_with_a_damaged_file() {
    let (_home, shelf) = shelf();
    assert_eq!(shelf.list().unwrap().count(), 0);
    let good = reversi().to_record().write("jsonl".parse().unwrap()).unwrap().text;
    let files = [
        ("good", good.clone(), ""),
        ("cut", good[..40].to_owned(), "not a record"),
        ("empty", String::new(), "no game"),
        ("twice", good.repeat(2), "more than one game"),
        ("seat", good.replace("\"level 3", "\"level 11"), "`seat2`"),
        ("clock", good.replace("\"seat1\"", "\"time_left1\""), "a clock"),
    ];
    fs::create_dir(shelf.folder()).unwrap();
    fs::write(shelf.folder().join("Notes.txt"), "").unwrap();
    for (age, (name, text, _)) in files.iter().enumerate() {
        let path = shelf.path(&name.parse().unwrap());
        fs::write(&path, text).unwrap();
        let modified = SystemTime::now() - Duration::from_secs(60 * age as u64);
        File::options().write(true).open(path).unwrap().set_modified(modified).unwrap();
    }
    let listed: Vec<_> = shelf.list().unwrap().collect();
    assert_eq!(listed.len(), files.len());
    for (listed, (name, _, fault)) in listed.into_iter().zip(files) {
        let error = listed.game.err().map(|it| it.to_string()).unwrap_or_default();
        assert_eq!(listed.id.to_string(), name);
        assert!(error.contains(fault) && error.is_empty() == fault.is_empty(), "{name}: {error}");
        shelf.delete(&listed.id).unwrap();
        assert!(matches!(shelf.load(&listed.id), Err(ShelfError::Missing(_))));
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let (_home, shelf) = shelf();
    fs::write(shelf.folder(), "").unwrap();
    let error = shelf.save(&shelf.fresh_id(), &reversi()).unwrap_err().to_string();
    assert!(error.starts_with("cannot write") && error.contains("games"), "{error}");
}

#[test]
fn a_name_is_never_a_path() {
    for text in ["", "..", "a/b", "a\\b", "a.jsonl", "A", &"a".repeat(65)] {
        assert!(text.parse::<GameId>().is_err(), "{text}");
    }
    let id = shelf().1.fresh_id();
    assert_eq!(id.to_string().parse(), Ok(id));
}
