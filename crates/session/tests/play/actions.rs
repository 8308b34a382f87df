use plyforge::{GameResult, Player};
use plyforge_session::{Forfeit, GameAction, LiveGame, Seat};

use crate::harness::{BEFORE_A_PASS, Board, ENGINE, HUMANS, MemoryStore, at, game};

#[test]
fn each_side_moves_only_in_its_turn() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, game("reversi", "", [Seat::Human, ENGINE]));
    assert_eq!(board.game().humans(), [Player::First]);
    assert!(!board.game().is_automatic());
    assert_eq!(board.refusal("f5/0"), "it is not the engine's turn");
    assert_eq!(board.refusal("forced"), "no move is forced");
    assert!(board.refusal("a1").contains("flips nothing"));
    assert!(board.act("F5").game().is_automatic());
    assert_eq!(board.refusal("d6"), "it is the engine's turn");
    assert_eq!(board.act("d6/0").moves(), "f5 d6");
}

#[test]
fn a_pass_needs_nobody_and_is_taken_back_and_redone_with_the_move_before_it() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, game("reversi", BEFORE_A_PASS, HUMANS));
    assert!(board.act("c1").game().is_automatic());
    assert_eq!(board.game().forced_move().as_deref(), Some("pass"));
    assert_eq!(board.act("forced undo").moves(), BEFORE_A_PASS);
    assert_eq!(board.act("redo").moves(), format!("{BEFORE_A_PASS} c1 pass"));
}

#[test]
fn an_only_move_is_no_turn_to_go_back_to() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, game("pente", "", HUMANS));
    assert!(!board.game().is_automatic() && !board.act("forced").game().can_take_back());
    assert_eq!(board.refusal("undo"), "you have no move to take back");
    assert!(board.act("L11").game().can_take_back());
}

#[test]
fn take_back_and_redo_go_a_persons_whole_turn_at_a_time() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, game("kalah:stones=4", "", [Seat::Human, ENGINE]));
    board.act("3 6 2/0 1/0 2 3/0");
    assert!(!board.game().can_redo());
    assert_eq!(board.act("undo").moves(), "3 6 2 1");
    assert_eq!(board.act("undo").moves(), "");
    let mut board = board.reopen();
    assert!(board.game().can_redo());
    assert_eq!(board.act("redo").moves(), "3 6 2 1");
    assert_eq!(board.act("redo").moves(), "3 6 2 1 2 3");
    assert_eq!(board.refusal("redo"), "there is nothing to redo");
}

#[test]
fn between_two_people_or_two_engines_one_turn_is_taken_back() {
    for (seats, moves) in [(HUMANS, "4 5 6"), ([ENGINE; 2], "4/0 5/0 6/0")] {
        let store = MemoryStore::default();
        let mut board = Board::new(&store, game("connect4", "", seats));
        assert_eq!(board.act(moves).act("undo undo").moves(), "4");
        assert_eq!(board.act("redo").moves(), "4 5");
    }
}

#[test]
fn redo_neither_follows_a_new_move_nor_moves_for_the_engine() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, game("connect4", "", [Seat::Human, ENGINE]));
    assert!(!board.act("4 5/0 undo 4").game().can_redo());
    assert!(!board.act("undo 1 1/0").game().can_redo());
    assert_eq!(board.act("undo redo").moves(), "1 1");
}

#[test]
fn the_person_resigns_even_while_the_engine_thinks() {
    for (seats, ending) in [
        (HUMANS, "Red has won by resignation"),
        ([Seat::Human, ENGINE], "Yellow has won by resignation"),
    ] {
        let store = MemoryStore::default();
        let mut board = Board::new(&store, game("connect4", "4", seats));
        assert_eq!(board.game().ending(), None);
        assert_eq!(board.act("resign").reopen().game().ending().unwrap(), ending);
        assert_eq!([board.refusal("4"), board.refusal("resign")], ["the game is over"; 2]);
    }
    let store = MemoryStore::default();
    let mut board = Board::new(&store, game("connect4", "4", [ENGINE; 2]));
    assert_eq!(board.refusal("resign"), "engines do not resign");
}

#[test]
fn taking_back_a_resignation_withdraws_it_alone_and_the_finished_game_stays() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, game("connect4", "45", HUMANS));
    let finished = board.act("resign").clone();
    assert_eq!(board.act("undo").moves(), "4 5");
    assert_eq!((board.game().result(), Forfeit::of(board.game().record())), (None, None));
    assert_eq!(finished.reopen().game().result(), Some(GameResult::Win(Player::Second)));
    board.act("6");
    assert_eq!(store.lines(), ["4 5", "4 5 6"]);
}

#[test]
fn a_game_that_was_played_out_is_taken_back_into_a_new_one() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, game("connect4", "121212", HUMANS));
    assert_eq!(board.act("1").game().ending().unwrap(), "Red has won");
    let finished = board.text();
    board.session.apply(&store, &GameAction::SetSeats([ENGINE; 2]), at(0.0)).unwrap();
    assert_eq!(board.text(), finished);
    board.act("undo");
    assert_eq!(store.lines(), ["1 2 1 2 1 2", "1 2 1 2 1 2 1"]);
}

#[test]
fn a_foul_or_a_stated_result_ends_the_game_until_it_is_taken_back() {
    let moves = r#""g8","a1","i8","a3","h7","a5","h9","a7""#;
    for (rest, ending) in [
        (r#","h8"]"#, "White has won by the record"),
        (r#"],"result":"draw""#, "The game is drawn"),
    ] {
        let store = MemoryStore::default();
        let text = format!(r#"{{"format":1,"game":"gomoku:rule=renju","moves":[{moves}{rest}}}"#);
        let mut board = Board::load(&store, &text);
        assert_eq!(board.game().ending().unwrap(), ending);
        assert_eq!(board.act("undo").moves(), "g8 a1 i8 a3 h7 a5 h9 a7");
        assert!(board.game().result().is_none() && !board.game().can_redo());
    }
}

#[test]
fn no_sequence_of_actions_loses_anything_that_the_file_held() {
    let text = r#"{"format":1,"game":"connect4","moves":["4","4","5"],"mine":[7],
        "tags":{"event":"club"},"comments":{"0":"before","3":"last"},"variations":[
        {"line":0,"after":1,"moves":["3","3"],"comments":{"2":"aside"}},
        {"line":0,"after":2,"moves":["9","1"],"comments":{"2":"unplayable"}}]}"#;
    let kept = [r#""mine":[7]"#, "club", "before", "last", "aside", r#""9","1""#, "unplayable"];
    for seed in 0..10 {
        let (store, mut rng) = (MemoryStore::default(), fastrand::Rng::with_seed(seed));
        let mut board = Board::load(&store, &text.replace('\n', ""));
        for _ in 0..20 {
            let action = rng.choice(["undo", "undo", "redo", "resign", "3", "4", "5"]).unwrap();
            let _ = board.try_act(action);
            assert_eq!(board.reopen().moves(), board.moves());
            board = board.reopen();
            assert!(kept.iter().all(|it| board.text().contains(it)), "{}", board.text());
        }
    }
}

#[test]
fn the_stamp_changes_with_the_moves_the_result_and_the_seats() {
    let mut game = LiveGame::new(game("connect4", "", HUMANS));
    let mut stamps = vec![game.stamp()];
    let seats = GameAction::SetSeats([Seat::Human, ENGINE]);
    for action in [GameAction::Move("4".into()), seats, GameAction::Resign] {
        game.apply(&action, at(0.0)).unwrap();
        assert!(!stamps.contains(&game.stamp()), "{action:?}");
        stamps.push(game.stamp());
    }
}
