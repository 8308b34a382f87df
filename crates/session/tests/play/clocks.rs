use std::time::Duration;

use plyforge::Player;
use plyforge_session::{Seat, wording};

use crate::harness::{BEFORE_A_PASS, Board, ENGINE, HUMANS, MemoryStore, at, timed};

/// As version 0.1 saved it: with no history, and no moment up to which it was charged.
const OLD: &str = r#"{"format":1,"game":"kalah:stones=4","moves":["3","6","2","1"],"tags":{"time_control":"60+2","time_left1":"50.25","time_left2":"40"}}"#;

#[test]
fn the_first_move_is_free_and_the_increment_comes_once_a_turn() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, timed("kalah:stones=4", "", HUMANS));
    assert_eq!(board.wait(30.0).game().running_clock(), None);
    assert_eq!(board.act("3").wait(10.0).left(), [50.0, 60.0]);
    assert_eq!(board.act("6").wait(5.5).act("2").left(), [52.0, 54.5]);
    assert_eq!(board.act("1").reopen().left(), [52.0, 56.5]);
    assert_eq!(board.game().running_clock(), Some(Player::First));
}

#[test]
fn time_runs_out_at_the_first_poll_after_it_and_the_loss_stands() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, timed("connect4", "", HUMANS));
    board.act("4").wait(0.5).act("4").wait(0.5).act("4").wait(61.25);
    assert_eq!(board.game().result(), None);
    let mut board = board.wait(0.25).reopen();
    assert_eq!(board.game().ending().unwrap(), "Red has won on time");
    assert_eq!(board.wait(3.0).left(), [61.5, 0.0]);
    assert_eq!(board.refusal("undo"), "a loss on time stands");
}

#[test]
fn an_action_that_comes_too_late_loses_instead() {
    for action in ["5", "undo", "resign"] {
        let store = MemoryStore::default();
        let mut board = Board::new(&store, timed("connect4", "", HUMANS));
        board.act("4").wait(59.0).now += 1.0;
        assert_eq!(board.act(action).reopen().game().ending().unwrap(), "Red has won on time");
        assert_eq!(board.moves(), "4");
    }
}

#[test]
fn an_engine_pays_for_its_search_alone() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, timed("connect4", "", [ENGINE, Seat::Human]));
    assert_eq!(board.act("4/9 4").wait(20.0).left(), [60.0, 62.0]);
    assert_eq!(board.act("4/1.5").wait(1.0).left(), [60.5, 61.0]);
    assert_eq!(board.act("4 4/60.5").game().ending().unwrap(), "Yellow has won on time");
    assert_eq!(board.moves(), "4 4 4 4");
}

#[test]
fn a_forced_pass_takes_no_time() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, timed("reversi", BEFORE_A_PASS, HUMANS));
    assert_eq!(board.act("c1").wait(3.0).left(), [60.0, 60.0]);
}

#[test]
fn two_boards_charge_each_second_once() {
    let store = MemoryStore::default();
    let mut one = Board::new(&store, timed("connect4", "", HUMANS));
    let mut other = one.act("4").reopen();
    for _ in 0..40 {
        one.wait(0.25);
        other.wait(0.25);
    }
    assert_eq!([one.left(), other.left()], [[60.0, 50.0]; 2]);
    assert_eq!(store.writes.get(), 11, "the move, and a heartbeat a second");
    // This board read the time just before the other saved.
    one.now -= 0.5;
    one.act("4").now += 1.5;
    assert_eq!(one.left(), [59.0, 52.0]);
}

#[test]
fn a_reload_gives_no_time_back_and_a_closed_game_uses_none() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, timed("connect4", "", HUMANS));
    board.act("4").wait(10.75);
    board.session.close(&store, at(board.now));
    for (away, left) in [(5.0, 44.25), (5.25, 49.25), (86_400.0, 49.25), (-3600.0, 49.25)] {
        let copy = MemoryStore::default();
        let mut again = Board::load(&copy, &board.text());
        again.now = board.now + away;
        assert_eq!(again.poll().wait(2.0).left(), [60.0, left - 2.0], "{away}");
    }
}

#[test]
fn take_back_and_redo_put_both_clocks_back() {
    let store = MemoryStore::default();
    let mut board = Board::new(&store, timed("connect4", "", [Seat::Human, ENGINE]));
    board.act("4 4/1").wait(0.5).act("5 5/0.5").wait(3.0);
    assert_eq!(board.left(), [58.5, 62.5]);
    let mut board = board.reopen();
    assert_eq!(board.act("undo").left(), [60.0, 61.0]);
    assert_eq!(board.act("undo").left(), [60.0, 60.0]);
    assert_eq!(board.act("redo redo").left(), [58.5, 62.5]);
    assert_eq!(board.act("resign undo").left(), [58.5, 62.5]);
    assert!(board.act("undo undo 1").text().contains(r#""time_history":"0:60/60 1:62/60""#));
}

#[test]
fn a_game_without_a_history_loses_the_increments_that_are_taken_back() {
    let store = MemoryStore::default();
    let mut board = Board::load(&store, OLD);
    assert_eq!(board.poll().wait(1.0).left(), [49.25, 40.0]);
    assert!(!board.text().contains("time_history"));
    assert_eq!(board.act("undo").left(), [49.25, 38.0]);
    assert_eq!(board.act("undo").left(), [47.25, 38.0]);
    for (left, after) in [("3", 2.0), ("0.5", 0.5)] {
        let store = MemoryStore::default();
        let mut board = Board::load(&store, &OLD.replace("40", left));
        assert_eq!(board.act("undo").left()[1], after);
    }
}

#[test]
fn a_clock_shows_minutes_and_whole_seconds() {
    let shown = [0, 1_999, 60_000, 3_725_000].map(|it| wording::clock(Duration::from_millis(it)));
    assert_eq!(shown, ["0:00", "0:01", "1:00", "62:05"]);
}
