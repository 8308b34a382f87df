//! Positions, as a programmer reads them.

use plyforge::view::{Cell, Change};
use plyforge::{Game, Player, Position};

fn position(game: &str, text: &str) -> Position {
    game.parse::<Game>().unwrap().position(text).unwrap()
}

#[test]
fn every_move_is_named_by_the_cell_that_it_fills() {
    for game in ["connect4:width=12", "reversi", "gomoku:size=infinite", "pente:opening=free"] {
        let mut position = position(game, "start");
        for mv in position.nearby_moves() {
            position.play(&mv).unwrap();
            let Some(Change::Place { cell, .. }) = position.last_change() else { panic!("{mv}") };
            let grid = position.grid().unwrap();
            assert_eq!(grid.name(cell).as_ref(), Some(&mv));
            assert_eq!(grid.cell(&mv.to_lowercase()), Some(cell));
            assert_eq!(grid.at(cell), Some(Player::First));
            position.undo();
        }
    }
}

#[test]
fn what_is_off_the_board_has_no_cell_and_no_name() {
    let grid = position("reversi", "start").grid().unwrap();
    assert_eq!(["i1", "a9", "", "é1"].map(|name| grid.cell(name)), [None; 4]);
    for (x, y) in [(8, 0), (0, -1)] {
        assert_eq!((grid.name(Cell { x, y }), grid.at(Cell { x, y })), (None, None));
    }
}

#[test]
fn a_board_is_a_grid_or_pits() {
    let kalah = position("kalah:pits=2,stones=2", "1");
    assert_eq!((kalah.grid(), kalah.pits().unwrap().stores), (None, [1, 0]));
    assert_eq!(position("pente", "start").pits(), None);
}

#[test]
fn only_a_player_with_no_move_passes() {
    let mut stuck = position("reversi", &format!("XO{} O", "-".repeat(62)));
    stuck.pass().unwrap();
    assert_eq!((stuck.moves(), stuck.last_change()), (vec!["pass".into()], Some(Change::Pass)));
    for name in Game::names() {
        let mut start = position(name, "start");
        assert_eq!(start.pass().unwrap_err().text, "pass");
        assert_eq!(start, position(name, "start"));
    }
}
