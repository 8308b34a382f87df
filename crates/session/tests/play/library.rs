//! Listing, deleting and restoring.

use std::time::Duration;

use plyforge_session::SavedKind::Game;
use plyforge_session::study::set_swapped;
use plyforge_session::{
    GameFolder, GameId, GameStore, Library, SavedSummary, Seat, StoreError, Timestamp,
};

use crate::harness::{Board, ENGINE, HUMANS, MemoryStore, at, game};

#[test]
fn a_deleted_game_comes_back_and_replaces_nothing() {
    let library = Library::new(|_| MemoryStore::default());
    let (games, id) = (library.store(Game), "one".parse::<GameId>().unwrap());
    let names = [b"first", b"other"].map(|bytes| {
        games.write(&id, bytes, None).unwrap();
        library.delete(Game, &id, at(0.0)).unwrap()
    });
    assert_eq!((games.list().unwrap().len(), library.list_deleted(at(0.0)).unwrap().len()), (0, 2));
    let read = |name| games.read(&library.restore(Game, &name, at(0.0)).unwrap()).unwrap();
    assert_eq!(names.map(read), [b"first", b"other"]);
    assert_eq!(library.restore(Game, &id, at(0.0)), Err(StoreError::Missing(id)));
}

#[test]
fn what_is_deleted_is_kept_for_thirty_days() {
    let home = tempfile::tempdir().unwrap();
    let library = GameFolder::new(home.path().join("games")).library();
    let (id, now) = ("one".parse().unwrap(), Timestamp::now());
    library.store(Game).write(&id, b"damaged", None).unwrap();
    library.delete(Game, &id, now).unwrap();
    let left = |days: u64| library.list_deleted(now + Duration::from_hours(24 * days)).unwrap();
    assert!(home.path().join("deleted/games/one.jsonl").exists());
    assert_eq!([left(29).len(), left(31).len(), left(0).len()], [1, 0, 0]);
}

#[test]
fn a_game_is_not_deleted_if_it_cannot_be_kept() {
    let home = tempfile::tempdir().unwrap();
    let library = GameFolder::new(home.path().join("games")).library();
    let id = "one".parse().unwrap();
    library.store(Game).write(&id, b"game", None).unwrap();
    std::fs::write(home.path().join("deleted"), "").unwrap();
    assert!(library.delete(Game, &id, at(0.0)).unwrap_err().to_string().contains("cannot write"));
    assert_eq!(library.list(Game).unwrap().len(), 1);
}

#[test]
fn a_list_says_who_won() {
    let standing = |seats, swapped, actions| {
        let (store, mut saved) = (MemoryStore::default(), game("connect4", "1 2 1 2 1 2", seats));
        set_swapped(&mut saved.record, swapped);
        SavedSummary::of_game(Board::new(&store, saved).act(actions).game()).standing
    };
    let against = [Seat::Human, ENGINE];
    assert_eq!(standing(against, false, "1"), "You won as Red");
    assert_eq!(standing(against, true, "resign"), "Plyforge level 10 won as Red by resignation");
    assert_eq!(standing(HUMANS, true, "1"), "Yellow won");
    assert_eq!(standing(HUMANS, false, "3"), "Yellow to move");
}
