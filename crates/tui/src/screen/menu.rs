//! Choosing a game, new or saved.

use plyforge::{EngineKind, Game, Level};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::canvas::{Canvas, MOST_TYPED, wrapped};
use super::theme::{Role, Theme};
use crate::sitting::{Command, Plan, Seating, Sitting, Start};

/// The rows below the list: the settings, two of detail, the prompt and the keys.
const FOOT_HEIGHT: u16 = 6;
const KEYS: [(&str, &str); 5] = [
    ("Up Down", "game"),
    ("Enter", "start"),
    ("Left Right", "level"),
    ("Tab", "players"),
    ("Esc", "quit"),
];

pub enum Pick {
    Game(Box<Sitting>),
    Quit,
}

pub struct Menu {
    plan: Plan,
    theme: Theme,
    offers: Vec<Start>,
    selected: usize,
    /// The offer on each row of the screen, as it was last drawn.
    rows: Vec<Option<usize>>,
    entry: String,
    fault: Option<String>,
}

impl Menu {
    pub fn new(plan: Plan, theme: Theme) -> Self {
        let offers = Start::offers(plan.shelf.as_ref());
        Self {
            plan,
            theme,
            offers,
            selected: 0,
            rows: Vec::new(),
            entry: String::new(),
            fault: None,
        }
    }

    pub fn handle(&mut self, event: &Event) -> Option<Pick> {
        let key = match *event {
            Event::Key(key) => key.code,
            Event::Mouse(MouseEvent {
                kind: MouseEventKind::Down(MouseButton::Left), row, ..
            }) => {
                self.selected = self.rows.get(usize::from(row)).copied()??;
                self.entry.clear();
                KeyCode::Enter
            }
            _ => return None,
        };
        self.fault = None;
        let count = self.offers.len();
        match key {
            KeyCode::Up => self.selected = (self.selected + count - 1) % count,
            KeyCode::Down => self.selected = (self.selected + 1) % count,
            KeyCode::Left => self.change_level(-1),
            KeyCode::Right => self.change_level(1),
            KeyCode::Tab => self.change_seating(),
            KeyCode::Esc if self.entry.is_empty() => return Some(Pick::Quit),
            KeyCode::Esc => self.entry.clear(),
            KeyCode::Backspace => drop(self.entry.pop()),
            KeyCode::Char(it) if !it.is_control() && self.entry.len() < MOST_TYPED => {
                self.entry.push(it);
            }
            KeyCode::Enter if Command::read(&self.entry) == Command::Quit => {
                return Some(Pick::Quit);
            }
            KeyCode::Enter => match self.start() {
                Ok(sitting) => return Some(Pick::Game(Box::new(sitting))),
                Err(fault) => self.fault = Some(fault),
            },
            _ => {}
        }
        None
    }

    fn start(&self) -> Result<Sitting, String> {
        let start = match self.entry.trim() {
            "" => self.offers[self.selected].clone(),
            text => Start::New(text.parse::<Game>().map_err(|it| it.to_string())?.start()),
        };
        Sitting::new(&self.plan, start)
    }

    fn change_level(&mut self, step: i8) {
        if self.plan.options.kind == EngineKind::Main {
            let level = self.plan.level.unwrap_or(Level::MAX);
            let stepped = level.number().checked_add_signed(step).and_then(Level::new);
            self.plan.level = stepped.or(Some(level));
        }
    }

    fn change_seating(&mut self) {
        let against = |next| Seating::Against { is_human_next: Some(next), colour: None };
        self.plan.seating = Some(match self.plan.seating {
            Some(Seating::Against { is_human_next: Some(false), .. }) => Seating::Manual,
            Some(Seating::Manual) => Seating::Auto,
            Some(Seating::Auto) => against(true),
            _ => against(false),
        });
    }

    /// The level and the players, as they apply to the game that is selected.
    fn settings(&self) -> String {
        let is_saved = matches!(self.offers[self.selected], Start::Saved(..));
        let engine = match (self.plan.options.kind, self.plan.level) {
            (EngineKind::Classic, _) => "The classic engine".to_owned(),
            (_, None) if is_saved => "The level as saved".to_owned(),
            (_, level) => format!("Level {}", level.unwrap_or(Level::MAX).number()),
        };
        let players = match &self.plan.seating {
            None if is_saved => "the players as saved".to_owned(),
            Some(Seating::Manual) => "two people play".to_owned(),
            Some(Seating::Auto) => "the engine plays itself".to_owned(),
            Some(Seating::Against { colour: Some(colour), .. }) => format!("you play {colour:?}"),
            Some(Seating::Against { is_human_next: Some(false), .. }) => {
                "the engine moves first".to_owned()
            }
            _ => "you move first".to_owned(),
        };
        format!("{engine}; {players}")
    }

    /// Why a game was refused, or else how to vary the one that is selected.
    fn detail(&self, width: u16) -> Vec<Line<'static>> {
        match (&self.fault, &self.offers[self.selected]) {
            (Some(fault), _) => wrapped(fault, width, self.theme.style(Role::Fault)),
            (None, Start::New(start)) if !start.game().keys().is_empty() => {
                let keys = start.game().keys().iter().map(|it| format!("{}={}", it.name, it.value));
                let spelling =
                    format!("{}:{}", start.game().name(), Vec::from_iter(keys).join(","));
                wrapped(&format!("These rules are {spelling}"), width, Style::new().dim())
            }
            _ => Vec::new(),
        }
    }

    /// Draws the whole screen, and returns the place of the text cursor.
    pub fn draw(&mut self, buffer: &mut Buffer) -> Option<Position> {
        let area = buffer.area;
        let mut rows = vec![(None, Line::from("Plyforge".bold()))];
        let first_saved = self.offers.iter().position(|it| matches!(it, Start::Saved(..)));
        for (index, offer) in self.offers.iter().enumerate() {
            if index == 0 || Some(index) == first_saved {
                let heading = if index == 0 { "New game" } else { "Saved games" };
                rows.extend([(None, Line::default()), (None, heading.underlined().into())]);
            }
            let line = match index == self.selected {
                true => format!("{} {}", self.theme.glyph("▸", ">"), offer.label()).bold(),
                false => format!("  {}", offer.label()).into(),
            };
            rows.push((Some(index), line.into()));
        }
        let room = usize::from(area.height.saturating_sub(FOOT_HEIGHT).max(1));
        let selected = rows.iter().position(|row| row.0 == Some(self.selected)).unwrap_or(0);
        let shown = rows.into_iter().skip((selected + 1).saturating_sub(room)).take(room);
        let (offers, lines): (Vec<_>, Vec<_>) = shown.unzip();
        let below = lines.len() as u16 + 1;
        self.rows = offers;
        let mut canvas = Canvas::new(buffer, area);
        canvas.lines(0, lines);
        canvas.lines(below, [self.settings().into()]);
        canvas.lines(below + 1, self.detail(area.width).into_iter().take(2));
        canvas.keys(below + 4, &KEYS, self.theme);
        let remark = "or type a game, such as gomoku:size=infinite";
        canvas.prompt(below + 3, &self.entry, if self.entry.is_empty() { remark } else { "" })
    }
}
