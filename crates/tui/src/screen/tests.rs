//! The screen, driven by keys and clicks. Snapshots have two people or a classic engine at the
//! board, so that they outlast any change to the main engines.

use std::time::{Duration, Instant};

use insta::assert_snapshot;
use plyforge::{EngineKind, Game, Level, Player};
use plyforge_session::{Concession, SavedGame, Seat, Shelf};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use tempfile::TempDir;

use super::menu::{Menu, Pick};
use super::table::{PAUSE, Table};
use super::theme::Theme;
use crate::sitting::{Plan, Seating, Sitting, Start};

const RICH: Theme = Theme { has_unicode: true, has_colour: true };
const BARE: Theme = Theme { has_unicode: false, has_colour: false };

fn plan(home: &TempDir) -> Plan {
    let mut plan = Plan { shelf: Some(Shelf::new(home.path())), ..Plan::default() };
    (plan.options.threads, plan.options.hash_mb, plan.options.seed) = (1, Some(1), Some(1));
    (plan.options.tables, plan.limits.nodes) = (None, Some(2000));
    plan
}

fn keys(text: &str) -> impl Iterator<Item = Event> {
    let code = |character| match character {
        '\n' => KeyCode::Enter,
        '\t' => KeyCode::Tab,
        '←' => KeyCode::Left,
        '→' => KeyCode::Right,
        '↑' => KeyCode::Up,
        '↓' => KeyCode::Down,
        '⇞' => KeyCode::PageUp,
        '⇟' => KeyCode::PageDown,
        '⎋' => KeyCode::Esc,
        _ => KeyCode::Char(character),
    };
    text.chars().map(move |it| Event::Key(code(it).into()))
}

fn click(column: u16, row: u16) -> Event {
    let kind = MouseEventKind::Down(MouseButton::Left);
    Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
}

fn text(buffer: &Buffer) -> String {
    let rows = buffer.content.chunks(buffer.area.width.max(1).into());
    let rows = rows.map(|row| row.iter().map(|it| it.symbol()).collect::<String>());
    rows.map(|row| row.trim_end().to_owned() + "\n").collect()
}

struct Trial {
    table: Table,
    size: (u16, u16),
    now: Instant,
    home: TempDir,
}

impl Trial {
    fn with(game: &str, position: &str, change: impl FnOnce(&mut Plan)) -> Self {
        let position = game.parse::<Game>().unwrap().position(position).unwrap();
        Self::of(tempfile::tempdir().unwrap(), Start::New(position), change)
    }

    fn of(home: TempDir, start: Start, change: impl FnOnce(&mut Plan)) -> Self {
        let mut plan = plan(&home);
        change(&mut plan);
        let table = Table::new(Sitting::new(&plan, start).unwrap(), RICH);
        Self { table, size: (80, 24), now: Instant::now(), home }
    }

    fn manual(game: &str, position: &str) -> Self {
        Self::with(game, position, |plan| plan.seating = Some(Seating::Manual))
    }

    fn buffer(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        self.table.draw(&mut buffer);
        buffer
    }

    fn screen(&mut self) -> String {
        text(&self.buffer())
    }

    /// Presses keys without waiting for what they set off.
    fn hasten(&mut self, typed: &str) -> &mut Self {
        for key in keys(typed) {
            self.buffer();
            self.table.handle(&key);
        }
        self
    }

    fn settle(&mut self) -> &mut Self {
        loop {
            self.now += PAUSE;
            self.table.advance(self.now).unwrap();
            if !self.table.sitting.is_busy() {
                return self;
            }
            self.table.sitting.work(Duration::from_millis(50)).unwrap();
        }
    }

    fn press(&mut self, typed: &str) -> &mut Self {
        typed.chars().fold(self.settle(), |trial, key| trial.hasten(&key.to_string()).settle())
    }

    fn moves(&self) -> String {
        self.table.sitting.position().moves().join(" ")
    }

    fn saved(&self) -> Vec<SavedGame> {
        Shelf::new(self.home.path()).list().unwrap().map(|it| it.game.unwrap()).collect()
    }

    #[track_caller]
    fn shows(&mut self, phrase: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(phrase), "no {phrase:?} in\n{screen}");
        self
    }
}

#[test]
fn connect_four() {
    assert_snapshot!(Trial::manual("connect4", "4453").press("→→\n").screen());
}

#[test]
fn kalah() {
    let mut trial = Trial::manual("kalah:stones=4", "");
    assert_snapshot!(trial.press("3 6\n1\n1\n").screen());
}

#[test]
fn kalah_from_the_north_with_the_classic_report() {
    let mut trial = Trial::with("kalah", "", |plan| {
        plan.seating = Some(Seating::Against { is_human_next: Some(false), colour: None });
        (plan.options.kind, plan.limits.depth, plan.report) = (EngineKind::Classic, Some(2), true);
    });
    assert_snapshot!(trial.settle().screen());
}

#[test]
fn reversi() {
    assert_snapshot!(Trial::manual("reversi", "f5d6c3").press("d3\n").screen());
}

#[test]
fn gomoku_with_a_foul_point() {
    let mut trial = Trial::manual("gomoku:rule=renju", "g8 a1 i8 a3 h7 a5 h9");
    assert_snapshot!(trial.press("a7\nh8\n").screen());
}

#[test]
fn gomoku_on_the_infinite_board() {
    assert_snapshot!(Trial::manual("gomoku:size=infinite", "0:0 1:1").press("-40:7\n→").screen());
}

#[test]
fn pente_after_a_capture() {
    assert_snapshot!(Trial::manual("pente", "K10 L10 K13 M10").press("n10\n↑↑").screen());
}

#[test]
fn a_bare_terminal_gets_neither_colour_nor_unicode() {
    let mut trial = Trial::manual("reversi", "f5d6c3");
    (trial.table.theme, trial.size) = (BARE, (60, 14));
    assert_snapshot!(trial.press("d3\n").screen());
    for game in Game::names() {
        let mut trial = Trial::with(game, "", |_| {});
        trial.table.theme = BARE;
        for typed in ["!#\t", "?"] {
            assert!(trial.press(typed).buffer().content.iter().all(|it| {
                it.symbol().is_ascii() && (it.fg, it.bg) == (Color::Reset, Color::Reset)
            }));
        }
    }
}

#[test]
fn the_keys() {
    assert_snapshot!(Trial::manual("reversi", "").press("?").screen());
}

#[test]
fn the_menu() {
    let home = tempfile::tempdir().unwrap();
    let position = "reversi".parse::<Game>().unwrap().position("f5d6").unwrap();
    let saved = SavedGame::new(&position, [Seat::Human; 2]);
    Shelf::new(home.path()).save(&"sunday".parse().unwrap(), &saved).unwrap();
    let mut menu = Menu::new(plan(&home), RICH);
    assert!(keys("↓←←\t").all(|key| menu.handle(&key).is_none()));
    let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
    menu.draw(&mut buffer);
    assert_snapshot!(text(&buffer));
    let Some(Pick::Game(sitting)) = menu.handle(&click(5, 10)) else { panic!("no game") };
    assert_eq!(sitting.position().moves(), ["f5", "d6"]);
}

#[test]
fn flipped_discs_are_underlined() {
    let buffer = Trial::manual("reversi", "").press("f5\n").buffer();
    let discs = buffer.content.iter().filter(|it| it.symbol() == "●");
    assert_eq!(discs.filter(|it| it.modifier.contains(Modifier::UNDERLINED)).count(), 1);
}

#[test]
fn a_click_plays_what_is_drawn_there() {
    for (game, position, mv) in [
        ("connect4", "", "6"),
        ("connect4:width=64,height=64", "", "61"),
        ("kalah", "", "5"),
        ("kalah", "2", "5"),
        ("reversi", "", "f5"),
        ("gomoku:size=26", "", "y2"),
        ("gomoku:size=infinite", "", "-1000000000:999999999"),
        ("pente", "K10", "T1"),
    ] {
        let mut trial = Trial::manual(game, position);
        let buffer = trial.press(mv).press("⎋").buffer();
        let at = buffer.content.iter().position(|it| it.symbol() == "[").unwrap() as u16 + 1;
        trial.table.handle(&click(at % 80, at / 80));
        assert_eq!(trial.moves(), format!("{position} {mv}").trim(), "{game}");
    }
}

#[test]
fn the_board_scrolls_with_the_cursor_and_a_key_returns_to_the_last_move() {
    let mut trial = Trial::manual("gomoku:size=infinite", "3:4");
    trial.press(&"→".repeat(30)).shows("Enter plays 33:4").shows("1 stone out of view");
    assert!(!trial.press(".").shows("3:4 is taken").screen().contains("out of view"));
}

#[test]
fn a_wide_board_leaves_room_for_the_score() {
    Trial::manual("kalah:pits=12,stones=12", "").press("1 2\n").shows("South Human 2");
}

#[test]
fn the_cursor_skips_empty_pits() {
    let mut trial = Trial::manual("kalah", "1,0,0,2,0,0:0/1,1,1,1,1,1:0 1");
    trial.press("→").shows("Enter plays 4").press("→←").shows("Enter plays 1");
}

#[test]
fn a_game_that_cannot_be_saved_says_so_for_as_long_as_that_lasts() {
    let mut trial = Trial::manual("connect4", "");
    std::fs::remove_dir(trial.home.path()).unwrap();
    std::fs::write(trial.home.path(), "").unwrap();
    trial.press("4\n").shows("Warning").press("4\n").shows("Not being saved");
    std::fs::remove_file(trial.home.path()).unwrap();
    assert!(!trial.press("4\n").screen().contains("being saved"));
    assert_eq!(trial.saved()[0].record.moves().len(), 3);
}

#[test]
fn a_hint_is_shown_and_only_played_when_asked() {
    let mut trial = Trial::manual("connect4", "121212");
    trial.press("\t").shows("Hint: 1.").shows("[*]");
    trial.press("#").shows("[W1 ]").shows("1  wins in 1 ply");
    assert_eq!(trial.moves(), "1 2 1 2 1 2");
    assert!(!trial.press("!").shows("Red has won").press("<").screen().contains("has won"));
}

#[test]
fn keys_work_while_the_engine_thinks() {
    let mut trial = Trial::with("reversi", "", |plan| {
        (plan.limits.nodes, plan.limits.time) = (None, Some(Duration::from_secs(9999)));
    });
    trial.hasten("f5\n").table.advance(Instant::now()).unwrap();
    trial.shows("White is thinking").hasten("<").settle().shows("Your move");
    assert_eq!(trial.moves(), "", "the search that was called off plays nothing");
    trial.hasten("d3\n ").settle();
    assert_eq!(trial.table.sitting.position().ply(), 2);
}

#[test]
fn a_move_typed_early_waits_for_its_turn() {
    let mut trial = Trial::with("connect4", "", |_| {});
    trial.hasten("4\n1\n").shows("Waiting for your turn: 1").settle();
    assert_eq!(trial.table.sitting.position().moves()[2], "1");
}

#[test]
fn automatic_play_is_paced_and_gives_the_side_back() {
    let mut trial = Trial::with("connect4", "", |plan| plan.level = Level::new(1));
    trial.hasten("4\n@");
    while trial.table.sitting.thought().is_none() {
        trial.table.advance(trial.now).unwrap();
    }
    assert_eq!(trial.moves(), "4", "no time has passed");
    trial.hasten("@").settle().shows("Your move, Red").press("+").shows("Level 2");
    assert!(trial.press("@").table.sitting.result().is_some());
}

#[test]
fn a_finished_game_keeps_its_file_when_it_is_played_on_differently() {
    let home = tempfile::tempdir().unwrap();
    let position = "connect4".parse::<Game>().unwrap().position("445").unwrap();
    let mut saved = SavedGame::new(&position, [Seat::Human; 2]);
    saved.concede(Player::Second, Concession::Resignation);
    let (shelf, id) = (Shelf::new(home.path()), "given-up".parse().unwrap());
    shelf.save(&id, &saved).unwrap();
    let mut trial = Trial::of(home, Start::Saved(id.clone(), Box::new(saved)), |_| {});
    trial.press("1\n").shows("Red has won by resignation").shows("the game is over");
    trial.press("<>").shows("by resignation").press("<3\n").shows("Yellow to move");
    assert_eq!(shelf.load(&id).unwrap().record.moves(), ["4", "4", "5"]);
    let open: Vec<_> = trial.saved().into_iter().filter(|it| it.concession().is_none()).collect();
    assert_eq!(Vec::from_iter(open.iter().map(|it| it.record.moves())), [["4", "4", "3"]]);
}

#[test]
fn any_keys_at_any_size_leave_an_unfinished_game_as_it_is_saved() {
    let alphabet: Vec<char> = "\n\n\n\n←→↑↓←→↑↓⇞⇟\t!!!<>+-#%.? 1a:é漢\x1b".chars().collect();
    let variants = ["connect4:width=64,height=64", "kalah:pits=12", "gomoku:size=infinite"];
    for (seed, game) in (0..).zip(Game::names().chain(variants)) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut trial = Trial::with(game, "", |plan| plan.limits.nodes = Some(50));
        for _ in 0..150 {
            trial.size = (rng.u16(..100), rng.u16(..32));
            trial.press(&rng.choice(&alphabet).unwrap().to_string());
            trial.table.handle(&click(rng.u16(..60), rng.u16(..24)));
            trial.table.entry.truncate(if rng.bool() { 0 } else { usize::MAX });
        }
        let moves = trial.settle().moves();
        assert!(trial.saved().iter().any(|it| it.record.moves().join(" ") == moves), "{game}");
    }
}
