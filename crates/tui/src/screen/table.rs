//! A game on the screen: what the keys and the mouse do, and the pace of play.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{
    Event as Input, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::board::{self, BoardView};
use super::canvas::MOST_TYPED;
use super::theme::Theme;
use crate::sitting::{Command, Event, LISTINGS, Purpose, Sitting};

/// A move that nobody typed waits this long after the one before, so that each can be seen.
pub const PAUSE: Duration = Duration::from_millis(450);
/// The cells that an arrow key jumps with Shift.
const LEAP: i32 = 5;
/// The rows that PageUp and PageDown scroll.
const PAGE: isize = 5;
const MOST_NEWS: usize = 50;

pub struct News {
    pub text: String,
    pub is_fault: bool,
}

pub struct Table {
    pub sitting: Sitting,
    pub theme: Theme,
    pub board: Box<dyn BoardView>,
    /// What is being typed.
    pub entry: String,
    /// Moves that were typed before their turn.
    pub typed_ahead: VecDeque<String>,
    /// What has happened, the latest last.
    pub news: VecDeque<News>,
    /// How far the help is scrolled, while it is open.
    pub help: Option<usize>,
    /// How far the panel's list is scrolled from its best or latest entry.
    pub scroll: usize,
    pub warnings: Vec<String>,
    pub is_done: bool,
    /// Whether the board has changed since time was last taken.
    has_changed: bool,
    /// When the next move may be made.
    pause_end: Option<Instant>,
}

impl Table {
    pub fn new(sitting: Sitting, theme: Theme) -> Self {
        let mut table = Self {
            board: board::view(&sitting),
            sitting,
            theme,
            entry: String::new(),
            typed_ahead: VecDeque::new(),
            news: VecDeque::new(),
            help: None,
            scroll: 0,
            warnings: Vec::new(),
            is_done: false,
            has_changed: false,
            pause_end: None,
        };
        table.tell(table.sitting.introduction(), false);
        table.tell_ending();
        table.listen();
        table
    }

    /// Lets the engine think, and makes the move that is due at this time.
    pub fn advance(&mut self, now: Instant) -> Result<(), String> {
        self.sitting.work(Duration::ZERO)?;
        if !self.has_changed && self.pause_end.is_none_or(|end| now >= end) {
            self.sitting.step()?;
        }
        self.listen();
        if self.sitting.result().is_some() {
            self.typed_ahead.clear();
        } else if self.sitting.is_human_turn()
            && self.sitting.position().forced_pass().is_none()
            && let Some(text) = self.typed_ahead.pop_front()
        {
            self.obey(&Command::Move(text));
        }
        if std::mem::take(&mut self.has_changed) {
            self.pause_end = Some(now + PAUSE);
        }
        Ok(())
    }

    pub fn warn(&mut self, warning: String) {
        self.tell(format!("Warning: {warning}"), true);
        self.warnings.push(warning);
    }

    fn tell(&mut self, text: String, is_fault: bool) {
        if self.news.len() == MOST_NEWS {
            self.news.pop_front();
        }
        self.news.push_back(News { text, is_fault });
    }

    fn tell_ending(&mut self) {
        if let Some(ending) = self.sitting.ending() {
            self.tell(format!("{ending}. Type new for another game."), false);
        }
    }

    /// Takes in what has happened in the sitting.
    fn listen(&mut self) {
        let (mut is_changed, mut warnings) = (false, Vec::new());
        for event in self.sitting.events() {
            match event {
                Event::Changed(_, news) => {
                    is_changed = true;
                    self.tell(news, false);
                }
                Event::Thought(Purpose::Hint, thought) => {
                    self.board.point_at(self.sitting.hint().unwrap_or_default());
                    self.tell(thought.hint(), false);
                }
                Event::Thought(..) => {}
                Event::Note(note) => self.tell(note, false),
                Event::Warning(warning) => warnings.push(warning),
            }
        }
        if is_changed {
            (self.has_changed, self.scroll) = (true, 0);
            self.board.follow(&self.sitting);
            self.tell_ending();
        }
        warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    fn obey(&mut self, command: &Command) {
        self.news.retain(|news| !news.is_fault);
        match command {
            Command::Quit => self.is_done = true,
            Command::Help => self.help = Some(0),
            Command::Last => self.board.point_at_last(),
            Command::Now => self.pause_end = None,
            Command::Undo | Command::New | Command::Auto => self.typed_ahead.clear(),
            _ => {}
        }
        match (self.sitting.obey(command), command) {
            (Err(refusal), _) => {
                self.typed_ahead.clear();
                self.tell(command.refused(&refusal), true);
            }
            (_, Command::Auto) => self.board.follow(&self.sitting),
            (_, Command::Move(_) | Command::PlayForMe) => self.news.clear(),
            (_, Command::Undo | Command::Redo | Command::New) => self.news.clear(),
            _ => {}
        }
        self.listen();
    }

    pub fn handle(&mut self, input: &Input) {
        match (input, self.help) {
            (Input::Key(key), Some(scroll)) => {
                self.help = match key.code {
                    KeyCode::Down | KeyCode::PageDown => Some(scroll + 1),
                    KeyCode::Up | KeyCode::PageUp => Some(scroll.saturating_sub(1)),
                    _ => None,
                };
            }
            (Input::Key(key), None) => self.press(key),
            (Input::Mouse(mouse), None) => self.point(mouse),
            (Input::Mouse(MouseEvent { kind: MouseEventKind::Down(_), .. }), _) => self.help = None,
            _ => {}
        }
    }

    fn press(&mut self, key: &KeyEvent) {
        let step = if key.modifiers.intersects(KeyModifiers::SHIFT) { LEAP } else { 1 };
        match key.code {
            KeyCode::Left => self.shift(-step, 0),
            KeyCode::Right => self.shift(step, 0),
            KeyCode::Up => self.shift(0, step),
            KeyCode::Down => self.shift(0, -step),
            KeyCode::PageUp | KeyCode::PageDown => {
                // A table starts at its top, and the moves at their end.
                let has_table = self.sitting.values().or(self.sitting.report()).is_some();
                let is_onward = has_table == (key.code == KeyCode::PageDown);
                self.scroll =
                    self.scroll.saturating_add_signed(if is_onward { PAGE } else { -PAGE });
            }
            KeyCode::Home => self.obey(&Command::Last),
            KeyCode::Tab => self.obey(&Command::Hint),
            KeyCode::Enter => self.enter(),
            KeyCode::Backspace => {
                self.entry.pop();
                self.board.point_at(&self.entry);
            }
            KeyCode::Esc if !self.entry.is_empty() => self.entry.clear(),
            KeyCode::Esc if !self.typed_ahead.is_empty() => self.typed_ahead.clear(),
            KeyCode::Esc => self.obey(&Command::Quit),
            KeyCode::Char(character) => self.write(character),
            _ => {}
        }
    }

    fn shift(&mut self, right: i32, up: i32) {
        // Enter is to play what the cursor is on.
        self.entry.clear();
        self.board.shift(right, up);
    }

    fn write(&mut self, character: char) {
        let key = match character {
            ' ' => "Space".to_owned(),
            // It starts a move on the infinite board. There, Enter after it makes it the command.
            '-' if self.board.least_size().is_none() => String::new(),
            _ => character.to_string(),
        };
        let is_key = self.entry.is_empty() && !key.is_empty();
        if let Some(listing) = LISTINGS.iter().find(|it| is_key && it.key == key) {
            self.obey(&listing.command);
        } else if !character.is_control() && self.entry.len() < MOST_TYPED {
            self.entry.push(character);
            self.board.point_at(&self.entry);
        }
    }

    fn enter(&mut self) {
        let entry = std::mem::take(&mut self.entry);
        let is_early = self.sitting.result().is_none()
            && !self.sitting.is_auto()
            && (!self.sitting.is_human_turn() || self.sitting.position().forced_pass().is_some());
        match Command::read(&entry) {
            Command::Move(text) if text.is_empty() => {
                self.obey(&Command::Move(self.board.selected()));
            }
            Command::Move(text) if is_early => self.typed_ahead.push_back(text),
            command => self.obey(&command),
        }
    }

    fn point(&mut self, mouse: &MouseEvent) {
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                if let Some(mv) = self.board.move_at(Position::new(mouse.column, mouse.row)) {
                    self.entry.clear();
                    self.board.point_at(&mv);
                    self.obey(&Command::Move(mv));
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
