use std::time::Duration;

use plyforge_session::{GameFolder, Library, Timestamp};
use tempfile::TempDir;

use super::games::OpenGames;
use crate::messages::{GameRef, GameSettings, GameState, PlayAction, PlayRequest};
use crate::refusal::Refusable;

const NOW: Timestamp = Timestamp::UNIX_EPOCH;

/// A page, with a server of its own.
struct Tab {
    library: Library<GameFolder>,
    games: OpenGames,
    game: GameRef,
    state: GameState,
}

impl Tab {
    fn open(home: &TempDir, game: GameRef) -> Refusable<Self> {
        let library = GameFolder::new(home.path().join("games")).library();
        let mut games = OpenGames::default();
        let look =
            PlayRequest { game: game.clone(), stamp: String::new(), action: PlayAction::Look };
        let state = games.play(&library, &look, None, NOW)?;
        Ok(Self { library, games, game, state })
    }

    fn new(home: &TempDir, game: &str, seats: [&str; 2]) -> Self {
        let (game, position, seats) = (game.into(), "start".into(), seats.map(String::from));
        let settings = GameSettings { game, position, seats, clock: None, swapped: false };
        Self::open(home, GameRef::New(settings)).unwrap()
    }

    fn request(&self, action: PlayAction) -> PlayRequest {
        PlayRequest { game: self.game.clone(), stamp: self.state.stamp.clone(), action }
    }

    fn act(&mut self, action: PlayAction, searched: Option<(String, Duration)>) -> Refusable<()> {
        self.state = self.games.play(&self.library, &self.request(action), searched, NOW)?;
        self.game = GameRef::Saved(self.state.id.clone().unwrap());
        Ok(())
    }

    fn play(&mut self, mv: &str) {
        self.act(PlayAction::Move { r#move: mv.into() }, None).unwrap();
    }

    fn moves(&self) -> Vec<&str> {
        self.state.steps.iter().map(|it| &*it.r#move).collect()
    }

    fn listed(&self) -> usize {
        self.games.list(&self.library, 0, NOW).unwrap().items.len()
    }
}

#[test]
fn a_game_is_on_disk_from_its_first_move() {
    let home = TempDir::new().unwrap();
    let mut tab = Tab::new(&home, "reversi", ["human"; 2]);
    assert_eq!(tab.listed(), 0);
    tab.play("F5");
    assert_eq!(Tab::open(&home, tab.game).unwrap().moves(), ["f5"]);
}

#[test]
fn a_move_that_is_sent_twice_is_played_once() {
    let home = TempDir::new().unwrap();
    let mut tab = Tab::new(&home, "connect4", ["human"; 2]);
    tab.play("1");
    let stamp = tab.state.stamp.clone();
    tab.play("4");
    assert!(!tab.state.is_stale);
    tab.state.stamp = stamp;
    tab.play("4");
    assert!(tab.state.is_stale && tab.moves() == ["1", "4"]);
}

#[test]
fn of_two_servers_that_move_at_once_only_one_is_acknowledged() {
    let home = TempDir::new().unwrap();
    for _ in 0..20 {
        let mut one = Tab::new(&home, "connect4", ["human"; 2]);
        one.play("4");
        let mut other = Tab::open(&home, one.game.clone()).unwrap();
        let start = std::sync::Barrier::new(2);
        std::thread::scope(|scope| {
            for (tab, mv) in [(&mut one, "1"), (&mut other, "7")] {
                let start = &start;
                scope.spawn(move || {
                    start.wait();
                    tab.play(mv);
                });
            }
        });
        assert_ne!(one.state.is_stale, other.state.is_stale);
        let winner = if one.state.is_stale { "7" } else { "1" };
        for tab in [&one, &other, &Tab::open(&home, one.game.clone()).unwrap()] {
            assert_eq!(tab.moves(), ["4", winner]);
        }
    }
}

#[test]
fn the_engine_is_asked_only_for_a_move_that_is_its_to_choose() {
    let home = TempDir::new().unwrap();
    let mut tab = Tab::new(&home, "pente", ["3", "3"]);
    let is_asked = |tab: &mut Tab, action| {
        tab.games.search_for(&tab.library, &tab.request(action), NOW).unwrap().is_some()
    };
    assert!(!is_asked(&mut tab, PlayAction::Advance), "the first move is forced");
    tab.act(PlayAction::Advance, None).unwrap();
    assert!(is_asked(&mut tab, PlayAction::Advance) && !is_asked(&mut tab, PlayAction::Look));
    tab.act(PlayAction::Advance, Some(("L11".into(), Duration::ZERO))).unwrap();
    assert_eq!(tab.moves(), ["K10", "L11"]);
    assert!(!is_asked(&mut Tab::new(&home, "reversi", ["human", "3"]), PlayAction::Advance));
}

#[test]
fn play_goes_on_with_a_warning_while_the_folder_cannot_be_written() {
    let home = TempDir::new().unwrap();
    let (mut tab, obstacle) = (Tab::new(&home, "gomoku", ["human"; 2]), home.path().join("games"));
    std::fs::write(&obstacle, "").unwrap();
    tab.play("h8");
    tab.play("h9");
    assert!(tab.state.warning.as_ref().unwrap().contains("cannot write"));
    assert_eq!(tab.listed(), 1);
    std::fs::remove_file(obstacle).unwrap();
    tab.play("h10");
    assert_eq!((tab.moves().len(), &tab.state.warning, tab.listed()), (3, &None, 1));
}

#[test]
fn a_path_names_no_game() {
    let refusal = Tab::open(&TempDir::new().unwrap(), GameRef::Saved("../other".into())).err();
    assert!(refusal.unwrap().contains("a-z, 0-9 and -"));
}
