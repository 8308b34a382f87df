use plyforge::Level;
use plyforge_session::{
    ActionError, GameAction, GameId, GameSession, GameStore, SavedGame, Seat, StoreError, Version,
    is_bookkeeping,
};

use crate::harness::{Board, ENGINE, HUMANS, MemoryStore, at, game, timed};

#[test]
fn nothing_is_saved_until_somebody_chooses_a_move() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, game("pente", "", HUMANS));
    board.session.apply(&store, &GameAction::SetSeats([ENGINE, Seat::Human]), at(0.0)).unwrap();
    board.act("forced").wait(2.0).session.close(&store, at(2.0));
    assert_eq!(store.writes.get(), 0);
    for _ in 0..2 {
        board.session.ensure_saved(&store, at(0.0));
        assert_eq!(store.writes.get(), 1);
    }
    assert!(board.id().to_string().starts_with("2023-11-14-"));
    assert_eq!(board.game().record().date.as_deref(), Some("2023-11-14"));
    board.session.apply(&store, &GameAction::SetSeats(HUMANS), at(0.0)).unwrap();
    assert_eq!(board.reopen().game().saved().seats, HUMANS);
}

#[test]
fn an_action_on_a_game_that_has_gone_on_is_refused_and_a_fork_keeps_both() {
    let store = MemoryStore::default();
    let mut one = Board::new(&store, game("connect4", "", HUMANS));
    let mut other = one.act("4").reopen();
    one.act("1");
    assert_eq!((other.try_act("7"), other.moves()), (Err(ActionError::Stale), "4".into()));
    Board { session: other.session.fork(), ..other.clone() }.act("7");
    assert_eq!(store.lines(), ["4 1", "4 7"]);
    assert_eq!(other.poll().moves(), "4 1");
}

#[test]
fn a_save_between_reading_and_writing_is_not_overwritten() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, game("connect4", "", HUMANS));
    let text = board.act("4").text();
    store.racing.replace(Some(text.replacen('{', r#"{"comments":{"1":"centre"},"#, 1).into()));
    assert!(board.act("5").text().contains("centre"));
    store.racing.replace(Some(text.clone().into()));
    assert_eq!((board.try_act("6"), board.text()), (Err(ActionError::Stale), text));
}

#[test]
fn a_name_that_is_taken_is_not_used() {
    let store = MemoryStore::default();
    store.racing.replace(Some(game("connect4", "1", HUMANS).encode().unwrap()));
    Board::new(&store, game("connect4", "", HUMANS)).act("4");
    assert_eq!(store.lines(), ["1", "4"]);
}

#[test]
fn play_goes_on_while_the_store_is_down_and_is_saved_when_it_is_back() {
    for (elsewhere, lines) in [(None, &["4 5 6"][..]), (Some("1"), &["4 1", "4 5 6"])] {
        let store = MemoryStore::default();
        let mut board = Board::new(&store, game("connect4", "", HUMANS));
        let mut other = board.act("4").reopen();
        store.is_down.set(true);
        assert_eq!(board.act("5 6").session.save_error(), Some("it is down"));
        store.is_down.set(false);
        elsewhere.map(|mv| other.act(mv));
        assert_eq!(board.poll().session.save_error(), None);
        assert_eq!(store.lines(), lines);
    }
}

#[test]
fn a_deleted_game_comes_back_with_a_move_but_not_by_being_shown() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, timed("connect4", "", HUMANS));
    let id = board.act("4").id().clone();
    store.delete(&id, Version::of(&store.read(&id).unwrap())).unwrap();
    assert_eq!(board.session.poll(&store, at(2.0)), Err(StoreError::Missing(id.clone())));
    board.session.close(&store, at(2.0));
    assert!(store.lines().is_empty());
    assert_eq!((board.act("5").id(), store.lines()), (&id, vec!["4 5".into()]));
}

#[test]
fn a_damaged_game_says_what_is_wrong_and_is_never_overwritten() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, timed("reversi", "", [Seat::Human, ENGINE]));
    let good = board.act("f5").text();
    for (text, reason) in [
        (good[..40].to_owned(), "EOF"),
        (String::new(), "no game"),
        (good.repeat(2), "more than one game"),
        (good.replace("\"level 10", "\"level 11"), "`seat2`"),
        (good.replace("\"level 10", "\"classic depth 0"), "`seat2`"),
        (good.replace("time_left2", "other"), "a clock"),
        (good.replace("60+2", "60+-2"), "a clock"),
        (good.replace("60+2", "1e10+2"), "a clock"),
        (good.replace("2023-11-14T", "noon"), "`time_charged_until`"),
        (good.replace("1:60/60", "1:60"), "`time_history`"),
    ] {
        store.games.borrow_mut().insert(board.id().clone(), text.clone().into());
        let error = GameSession::open(&store, board.id()).unwrap_err().to_string();
        assert!(error.starts_with("slot 2023") && error.contains(reason), "{error}");
        assert_eq!((board.try_act("undo"), board.text()), (Err(ActionError::Stale), text));
    }
}

#[test]
fn seats_come_back_and_name_the_players_who_have_no_names() {
    let mut saved = game("reversi", "f5", HUMANS);
    saved.record.players[0] = Some("Classic".to_owned());
    for (seat, name) in [
        (Seat::Level(Level::new(3).unwrap()), "Plyforge level 3"),
        (Seat::Classic { depth: None }, "Plyforge classic"),
        (Seat::Human, "Human"),
        (Seat::Classic { depth: Some(4) }, "Plyforge classic depth 4"),
    ] {
        saved.seats[1] = seat;
        saved = SavedGame::decode(&saved.encode().unwrap()).unwrap();
        assert_eq!(saved.seats, [Seat::Human, seat]);
        assert_eq!(saved.record.players.clone().map(Option::unwrap), ["Classic", name]);
    }
}

#[test]
fn a_seat_may_be_typed_in_any_case_and_spacing() {
    let text = br#"{"format":1,"game":"reversi","moves":[],"tags":{"seat2":" Level  10"}}"#;
    assert_eq!(SavedGame::decode(text).unwrap().seats, [Seat::Human, ENGINE]);
}

#[test]
fn the_time_control_of_another_program_is_no_clock() {
    let text = br#"{"format":1,"game":"reversi","moves":[],"tags":{"time_control":"40/900"}}"#;
    let saved = SavedGame::decode(text).unwrap();
    assert!(saved.clock.is_none() && saved.to_record().tags["time_control"] == "40/900");
}

#[test]
fn of_a_sessions_tags_only_the_time_control_is_worth_showing() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, timed("connect4", "", HUMANS));
    let tags = board.act("4 resign").game().saved().to_record().tags;
    assert_eq!(Vec::from_iter(tags.keys().filter(|it| !is_bookkeeping(it))), ["time_control"]);
}

#[test]
fn a_name_is_never_a_path() {
    for text in ["", "..", "a/b", "a\\b", "a.jsonl", "A", &"a".repeat(65)] {
        assert!(text.parse::<GameId>().is_err(), "{text}");
    }
    assert!("a-0".repeat(21).parse::<GameId>().is_ok());
}
