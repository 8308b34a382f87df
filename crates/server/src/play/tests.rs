use plyforge_session::Shelf;
use tempfile::TempDir;

use super::*;

struct Page {
    folder: TempDir,
    store: Store,
    which: Which,
    table: Table,
}

impl Page {
    fn new(game: &str, seats: [&str; 2], clock: Option<[f64; 2]>) -> Self {
        let folder = TempDir::new().unwrap();
        let mut store = Store::new(Some(Shelf::new(folder.path().join("games"))));
        let (game, position, seats) = (game.into(), "start".into(), seats.map(String::from));
        let which = Which::Fresh(Terms { game, position, seats, clock, swapped: false });
        let look = Turn { which: which.clone(), stamp: String::new(), action: Action::Look };
        let table = take(&mut store, &look, None).unwrap();
        Self { folder, store, which, table }
    }

    fn act(&mut self, action: Action, choice: Option<Choice>) -> Refusable<()> {
        let turn = Turn { which: self.which.clone(), stamp: self.table.stamp.clone(), action };
        self.table = take(&mut self.store, &turn, choice)?;
        self.which = Which::Saved(self.table.id.clone().unwrap());
        Ok(())
    }

    fn play(&mut self, mv: &str, seconds: f64) -> Refusable<()> {
        self.act(Action::Move { r#move: mv.into(), seconds }, None)
    }

    fn moves(&self) -> Vec<&str> {
        self.table.steps.iter().map(|it| &*it.r#move).collect()
    }
}

#[test]
fn a_game_is_on_disk_from_its_first_move() {
    let mut page = Page::new("reversi", ["human"; 2], None);
    assert!(page.store.list(0).unwrap().games.is_empty());
    page.play("F5", 0.0).unwrap();
    let id = page.table.id.unwrap().parse().unwrap();
    let saved = Shelf::new(page.folder.path().join("games")).load(&id).unwrap();
    assert_eq!(saved.record.moves(), ["f5"]);
}

#[test]
fn a_move_that_is_sent_twice_is_played_once() {
    let mut page = Page::new("connect4", ["human"; 2], None);
    page.play("1", 0.0).unwrap();
    let stamp = page.table.stamp.clone();
    page.play("4", 0.0).unwrap();
    page.table.stamp = stamp;
    page.play("4", 0.0).unwrap();
    assert_eq!(page.moves(), ["1", "4"]);
}

#[test]
fn taking_back_returns_to_the_humans_last_choice() {
    let mut page = Page::new("connect4", ["human", "3"], None);
    page.play("4", 0.0).unwrap();
    assert_eq!(page.play("4", 0.0).unwrap_err(), "it is the engine's turn");
    page.act(Action::Advance, Some(Choice("5".into(), Duration::ZERO))).unwrap();
    page.act(Action::Resign, None).unwrap();
    assert_eq!(page.table.ending.as_ref().unwrap().winner, Some(1));
    page.act(Action::TakeBack, None).unwrap();
    assert!(page.table.ending.is_none() && page.moves() == ["4", "5"]);
    assert_eq!(page.store.list(0).unwrap().games.len(), 2, "the finished game is kept");
    page.act(Action::TakeBack, None).unwrap();
    assert!(page.moves().is_empty() && !page.table.revocable);
}

#[test]
fn the_increment_comes_with_the_turn_and_a_late_move_loses() {
    let mut page = Page::new("kalah:stones=4", ["human"; 2], Some([60.0, 2.0]));
    page.play("3", 30.0).unwrap();
    page.play("6", 10.0).unwrap();
    page.play("2", 5.0).unwrap();
    assert_eq!(page.table.left, Some([52.0, 55.0]));
    page.play("1", 56.0).unwrap();
    assert_eq!((page.moves().len(), page.table.ending.as_ref().unwrap().winner), (3, Some(0)));
    assert!(page.act(Action::TakeBack, None).is_err());
}

#[test]
fn play_goes_on_with_a_warning_while_the_folder_cannot_be_written() {
    let mut page = Page::new("gomoku", ["human"; 2], None);
    let obstacle = page.folder.path().join("games");
    std::fs::write(&obstacle, "").unwrap();
    page.play("h8", 0.0).unwrap();
    page.play("h9", 0.0).unwrap();
    assert!(page.table.warning.as_ref().unwrap().contains("cannot write"));
    assert_eq!(page.store.list(0).unwrap().games.len(), 1);
    std::fs::remove_file(obstacle).unwrap();
    page.play("h10", 0.0).unwrap();
    assert_eq!((page.moves().len(), &page.table.warning), (3, &None));
}

#[test]
fn a_path_names_no_game() {
    let refusal = Sitting::open(&Store::new(None), &Which::Saved("../other".into())).err();
    assert!(refusal.unwrap().contains("a-z, 0-9 and -"));
}
