//! A game on the screen: what the keys and the mouse do, and the pace of play.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use plyforge::view::Board;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::board::BoardView;
use super::canvas::MAX_INPUT_BYTES;
use super::grid::GridView;
use super::pits::PitsView;
use super::theme::Theme;
use crate::controller::{COMMANDS, Controller, ControllerEvent, PlayCommand, SearchPurpose};

/// A move that nobody typed waits this long after the one before, so that each can be seen.
pub const PAUSE: Duration = Duration::from_millis(450);
/// The cells that an arrow key jumps with Shift.
const SHIFT_STEP: i32 = 5;
/// The rows that PageUp and PageDown scroll.
const PAGE: isize = 5;
const MAX_MESSAGES: usize = 50;

pub struct Message {
    pub text: String,
    pub is_error: bool,
}

pub struct GameScreen {
    pub controller: Controller,
    pub theme: Theme,
    pub board: Box<dyn BoardView>,
    /// What is being typed.
    pub typed: String,
    /// Moves that were typed before their turn.
    pub typed_ahead: VecDeque<String>,
    /// What has happened, the latest last.
    pub messages: VecDeque<Message>,
    /// How far the help is scrolled, while it is open.
    pub help: Option<usize>,
    /// Whether the help is the rules, and not the keys.
    pub shows_rules: bool,
    /// How far the panel's list is scrolled from its best or latest entry.
    pub scroll: usize,
    pub warnings: Vec<String>,
    pub is_done: bool,
    /// Whether the board has changed since time was last taken.
    has_changed: bool,
    /// When the next move may be made.
    pause_end: Option<Instant>,
}

fn board_view(controller: &Controller) -> Box<dyn BoardView> {
    let mut view: Box<dyn BoardView> = match controller.position().board() {
        Board::Grid(grid) => Box::new(GridView::new(grid)),
        Board::Pits(pits) => Box::new(PitsView::new(pits)),
        _ => unreachable!("every game is played on a grid or on pits"),
    };
    view.follow(controller);
    view
}

impl GameScreen {
    pub fn new(controller: Controller, theme: Theme) -> Self {
        let mut view = Self {
            board: board_view(&controller),
            controller,
            theme,
            typed: String::new(),
            typed_ahead: VecDeque::new(),
            messages: VecDeque::new(),
            help: None,
            shows_rules: false,
            scroll: 0,
            warnings: Vec::new(),
            is_done: false,
            has_changed: false,
            pause_end: None,
        };
        view.show_message(view.controller.introduction(), false);
        view.show_ending();
        view.take_events();
        view
    }

    /// Lets the engine think, and makes the move that is due at this time.
    pub fn advance(&mut self, now: Instant) -> Result<(), String> {
        self.controller.poll();
        self.controller.work(Duration::ZERO)?;
        if !self.has_changed && self.pause_end.is_none_or(|end| now >= end) {
            self.controller.step()?;
        }
        self.take_events();
        if self.controller.result().is_some() {
            self.typed_ahead.clear();
        } else if self.controller.is_human_turn()
            && self.controller.position().forced_pass().is_none()
            && let Some(text) = self.typed_ahead.pop_front()
        {
            self.execute(&PlayCommand::Move(text));
        }
        if std::mem::take(&mut self.has_changed) {
            self.pause_end = Some(now + PAUSE);
        }
        Ok(())
    }

    pub fn warn(&mut self, warning: String) {
        self.show_message(format!("Warning: {warning}"), true);
        self.warnings.push(warning);
    }

    fn show_message(&mut self, text: String, is_error: bool) {
        if self.messages.len() == MAX_MESSAGES {
            self.messages.pop_front();
        }
        self.messages.push_back(Message { text, is_error });
    }

    fn show_ending(&mut self) {
        if let Some(ending) = self.controller.game().ending() {
            self.show_message(format!("{ending}. Type new for another game."), false);
        }
    }

    /// Takes in what has happened in the controller.
    fn take_events(&mut self) {
        let (mut is_changed, mut warnings) = (false, Vec::new());
        for event in self.controller.events() {
            match event {
                ControllerEvent::Changed(_, sentence) => {
                    is_changed = true;
                    self.show_message(sentence, false);
                }
                ControllerEvent::Searched(SearchPurpose::Hint, output) => {
                    self.board.move_cursor_to(self.controller.hint().unwrap_or_default());
                    self.show_message(output.hint(), false);
                }
                ControllerEvent::Searched(..) => {}
                ControllerEvent::Note(note) => self.show_message(note, false),
                ControllerEvent::Warning(warning) => warnings.push(warning),
            }
        }
        if is_changed {
            (self.has_changed, self.scroll) = (true, 0);
            self.board.follow(&self.controller);
            self.show_ending();
        }
        warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    fn execute(&mut self, command: &PlayCommand) {
        self.messages.retain(|message| !message.is_error);
        match command {
            PlayCommand::Quit => self.is_done = true,
            PlayCommand::Help | PlayCommand::Rules => {
                (self.help, self.shows_rules) = (Some(0), *command == PlayCommand::Rules);
            }
            PlayCommand::Last => self.board.move_cursor_to_last(),
            PlayCommand::Now => self.pause_end = None,
            PlayCommand::Undo | PlayCommand::New | PlayCommand::Auto => self.typed_ahead.clear(),
            _ => {}
        }
        match (self.controller.execute(command), command) {
            (Err(refusal), _) => {
                self.typed_ahead.clear();
                self.show_message(command.refused(&refusal), true);
            }
            (_, PlayCommand::Auto) => self.board.follow(&self.controller),
            (_, PlayCommand::Move(_) | PlayCommand::PlayForMe) => self.messages.clear(),
            (_, PlayCommand::Undo | PlayCommand::Redo | PlayCommand::New) => self.messages.clear(),
            _ => {}
        }
        self.take_events();
    }

    pub fn handle(&mut self, input: &Event) {
        match (input, self.help) {
            (Event::Key(key), Some(scroll)) => {
                self.help = match key.code {
                    KeyCode::Down => Some(scroll + 1),
                    KeyCode::Up => Some(scroll.saturating_sub(1)),
                    KeyCode::PageDown => Some(scroll.saturating_add_signed(PAGE)),
                    KeyCode::PageUp => Some(scroll.saturating_add_signed(-PAGE)),
                    _ => None,
                };
            }
            (Event::Key(key), None) => self.press(key),
            (Event::Mouse(mouse), None) => self.point(mouse),
            (Event::Mouse(MouseEvent { kind: MouseEventKind::Down(_), .. }), _) => self.help = None,
            _ => {}
        }
    }

    fn press(&mut self, key: &KeyEvent) {
        let step = if key.modifiers.intersects(KeyModifiers::SHIFT) { SHIFT_STEP } else { 1 };
        match key.code {
            KeyCode::Left => self.shift(-step, 0),
            KeyCode::Right => self.shift(step, 0),
            KeyCode::Up => self.shift(0, step),
            KeyCode::Down => self.shift(0, -step),
            KeyCode::PageUp | KeyCode::PageDown => {
                // A table starts at its top, and the moves at their end.
                let has_table = self.controller.values().or(self.controller.report()).is_some();
                let is_onward = has_table == (key.code == KeyCode::PageDown);
                self.scroll =
                    self.scroll.saturating_add_signed(if is_onward { PAGE } else { -PAGE });
            }
            KeyCode::Home => self.execute(&PlayCommand::Last),
            KeyCode::Tab => self.execute(&PlayCommand::Hint),
            KeyCode::Enter => self.enter(),
            KeyCode::Backspace => {
                self.typed.pop();
                self.board.move_cursor_to(&self.typed);
            }
            KeyCode::Esc if !self.typed.is_empty() => self.typed.clear(),
            KeyCode::Esc if !self.typed_ahead.is_empty() => self.typed_ahead.clear(),
            KeyCode::Esc => self.execute(&PlayCommand::Quit),
            KeyCode::Char(character) => self.write(character),
            _ => {}
        }
    }

    fn shift(&mut self, right: i32, up: i32) {
        // Enter is to play what the cursor is on.
        self.typed.clear();
        self.board.shift(right, up);
    }

    fn write(&mut self, character: char) {
        let key = match character {
            ' ' => "Space".to_owned(),
            // It starts a move on the infinite board. There, Enter after it makes it the command.
            '-' if self.board.min_size().is_none() => String::new(),
            _ => character.to_string(),
        };
        let is_key = self.typed.is_empty() && !key.is_empty();
        if let Some(help) = COMMANDS.iter().find(|it| is_key && it.key == key) {
            self.execute(&help.command);
        } else if !character.is_control() && self.typed.len() < MAX_INPUT_BYTES {
            self.typed.push(character);
            self.board.move_cursor_to(&self.typed);
        }
    }

    fn enter(&mut self) {
        let typed = std::mem::take(&mut self.typed);
        let is_early = self.controller.result().is_none()
            && !self.controller.is_auto()
            && (!self.controller.is_human_turn()
                || self.controller.position().forced_pass().is_some());
        match PlayCommand::read(&typed) {
            PlayCommand::Move(text) if text.is_empty() => {
                self.execute(&PlayCommand::Move(self.board.selected()));
            }
            PlayCommand::Move(text) if is_early => self.typed_ahead.push_back(text),
            command => self.execute(&command),
        }
    }

    fn point(&mut self, mouse: &MouseEvent) {
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                if let Some(mv) = self.board.move_at(Position::new(mouse.column, mouse.row)) {
                    self.typed.clear();
                    self.board.move_cursor_to(&mv);
                    self.execute(&PlayCommand::Move(mv));
                }
            }
            MouseEventKind::ScrollUp => self.shift(0, 1),
            MouseEventKind::ScrollDown => self.shift(0, -1),
            MouseEventKind::ScrollLeft => self.shift(-1, 0),
            MouseEventKind::ScrollRight => self.shift(1, 0),
            _ => {}
        }
    }
}
