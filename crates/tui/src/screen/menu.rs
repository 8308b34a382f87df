//! Choosing a game, new or saved.

use plyforge::{EngineKind, Game, Level};
use plyforge_session::RatedGames;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::canvas::{Canvas, MAX_INPUT_BYTES, wrapped};
use super::theme::{StyleRole, Theme};
use crate::controller::{Controller, GameStart, PlayCommand, PlayOptions, Seating};

/// The rows below the list: the settings, the rating, two of detail, the prompt and the keys.
const FOOT_HEIGHT: u16 = 7;
const KEYS: [(&str, &str); 5] = [
    ("Up Down", "game"),
    ("Enter", "start"),
    ("Left Right", "level"),
    ("Tab", "players"),
    ("Esc", "quit"),
];

pub enum MenuOutcome {
    Game(Box<Controller>),
    Quit,
}

pub struct Menu {
    options: PlayOptions,
    theme: Theme,
    choices: Vec<GameStart>,
    rated_games: RatedGames,
    selected: usize,
    /// The choice on each row of the screen, as it was last drawn.
    rows: Vec<Option<usize>>,
    typed: String,
    error: Option<String>,
}

impl Menu {
    pub fn new(options: PlayOptions, theme: Theme) -> Self {
        let choices = GameStart::choices(&options.folder);
        Self {
            rated_games: RatedGames::read(&options.folder).unwrap_or_default(),
            options,
            theme,
            choices,
            selected: 0,
            rows: Vec::new(),
            typed: String::new(),
            error: None,
        }
    }

    pub fn handle(&mut self, event: &Event) -> Option<MenuOutcome> {
        let key = match *event {
            Event::Key(key) => key.code,
            Event::Mouse(MouseEvent {
                kind: MouseEventKind::Down(MouseButton::Left), row, ..
            }) => {
                self.selected = self.rows.get(usize::from(row)).copied()??;
                self.typed.clear();
                KeyCode::Enter
            }
            _ => return None,
        };
        self.error = None;
        let count = self.choices.len();
        match key {
            KeyCode::Up => self.selected = (self.selected + count - 1) % count,
            KeyCode::Down => self.selected = (self.selected + 1) % count,
            KeyCode::Left => self.change_level(-1),
            KeyCode::Right => self.change_level(1),
            KeyCode::Tab => self.change_seating(),
            KeyCode::Esc if self.typed.is_empty() => return Some(MenuOutcome::Quit),
            KeyCode::Esc => self.typed.clear(),
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Char(it) if !it.is_control() && self.typed.len() < MAX_INPUT_BYTES => {
                self.typed.push(it);
            }
            KeyCode::Enter if PlayCommand::read(&self.typed) == PlayCommand::Quit => {
                return Some(MenuOutcome::Quit);
            }
            KeyCode::Enter => match self.start() {
                Ok(controller) => return Some(MenuOutcome::Game(Box::new(controller))),
                Err(error) => self.error = Some(error),
            },
            _ => {}
        }
        None
    }

    fn start(&self) -> Result<Controller, String> {
        let start = match self.typed.trim() {
            "" => self.choices[self.selected].clone(),
            text => GameStart::New(text.parse::<Game>().map_err(|it| it.to_string())?.start()),
        };
        Controller::new(&self.options, start)
    }

    fn change_level(&mut self, step: i8) {
        if self.options.engine.kind == EngineKind::Main {
            let level = self.options.level.unwrap_or(Level::MAX);
            let stepped = level.number().checked_add_signed(step).and_then(Level::new);
            self.options.level = stepped.or(Some(level));
        }
    }

    fn change_seating(&mut self) {
        let against = |next| Seating::Against { is_human_next: Some(next), colour: None };
        self.options.seating = Some(match self.options.seating {
            Some(Seating::Against { is_human_next: Some(false), .. }) => Seating::Manual,
            Some(Seating::Manual) => Seating::Auto,
            Some(Seating::Auto) => against(true),
            _ => against(false),
        });
    }

    /// The level and the players, as they apply to the game that is selected.
    fn settings(&self) -> String {
        let is_saved = matches!(self.choices[self.selected], GameStart::Saved(..));
        let engine = match (self.options.engine.kind, self.options.level) {
            (EngineKind::Classic, _) => "The classic engine".to_owned(),
            (_, None) if is_saved => "The level as saved".to_owned(),
            (_, level) => format!("Level {}", level.unwrap_or(Level::MAX).number()),
        };
        let players = match &self.options.seating {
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
        match (&self.error, &self.choices[self.selected]) {
            (Some(error), _) => wrapped(error, width, self.theme.style(StyleRole::Error)),
            (None, GameStart::New(start)) if !start.game().keys().is_empty() => {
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
        let first_saved = self.choices.iter().position(|it| matches!(it, GameStart::Saved(..)));
        for (index, choice) in self.choices.iter().enumerate() {
            if index == 0 || Some(index) == first_saved {
                let heading = if index == 0 { "New game" } else { "Saved games" };
                rows.extend([(None, Line::default()), (None, heading.underlined().into())]);
            }
            let line = match index == self.selected {
                true => format!("{} {}", self.theme.glyph("▸", ">"), choice.label()).bold(),
                false => format!("  {}", choice.label()).into(),
            };
            rows.push((Some(index), line.into()));
        }
        let room = usize::from(area.height.saturating_sub(FOOT_HEIGHT).max(1));
        let selected = rows.iter().position(|row| row.0 == Some(self.selected)).unwrap_or(0);
        let shown = rows.into_iter().skip((selected + 1).saturating_sub(room)).take(room);
        let (choices, lines): (Vec<_>, Vec<_>) = shown.unzip();
        let below = lines.len() as u16 + 1;
        self.rows = choices;
        let mut canvas = Canvas::new(buffer, area);
        canvas.lines(0, lines);
        canvas.lines(below, [self.settings().into()]);
        if let GameStart::New(start) = &self.choices[self.selected] {
            let rating = self.rated_games.rating(start.game()).report();
            canvas.lines(below + 1, [rating.text.into()]);
        }
        canvas.lines(below + 2, self.detail(area.width).into_iter().take(2));
        canvas.keys(below + 5, &KEYS, self.theme);
        let remark = "or type a game, such as gomoku:size=infinite";
        canvas.prompt(below + 4, &self.typed, if self.typed.is_empty() { remark } else { "" })
    }
}
